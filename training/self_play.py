"""Games that the fair player plays in order to learn from them."""

import random
from collections import deque
from statistics import fmean
from typing import NamedTuple

from easthaven.player.choosing import chance_of, look_ahead
from easthaven.player.guessing import filled_in
from easthaven.player.lookahead import Lookahead
from easthaven.player.network import Network
from easthaven.rules.notation import DEAL
from easthaven.rules.options import Rules
from easthaven.rules.position import table_seen_in
from easthaven.rules.table import COLUMNS, Table
from easthaven.solver.encoding import move_names
from easthaven.solver.search import search

MOST_POSITIONS = 2000
SETTLED = 0.01  # a game that is this near to won or lost teaches little
LATE_STOCK = 10  # from here on, the network misjudges most


class Lesson(NamedTuple):
    """One choice. A way is a line to a new card, and the first is the one that was taken."""

    facts: list[tuple[int, bytes]]  # for each way
    wanted: float  # the chance that the first should have been given
    outcomes: list[float]  # for each way, the chance once the same new cards were seen
    weight: float  # of the differences between those, which are what a choice turns on


class View(NamedTuple):
    table: Table
    chance: float
    ahead: Lookahead | None = None  # None once the game is over


class Pupil(NamedTuple):
    rules: Rules
    network: Network
    effort: int
    trust_in_the_end: float  # TD's lambda: 1 learns from the result alone, 0 from the next step
    dice: random.Random

    def play(self, start: Table, near_miss: float) -> tuple[float, list[Lesson]]:
        """Gives the chance at the end. A loss earns up to `near_miss` for the cards it turned."""
        view, choices = self._view_of(start), []
        while view.ahead and (near_miss or not self._gives_up(view)):
            ways = self._ways_to_compare(view)
            lines = [move_names(view.ahead.line(way)) for way in ways]
            after = self._view_of(view.table.after(lines[0]))
            outcomes, draws = self._outcomes(view.table, lines, after.chance)
            # Where there were other draws, the luck of the real one can be taken out.
            luck = after.chance - outcomes[0]
            facts = [view.ahead.facts(way) for way in ways]
            choices.append((view.chance, luck, facts, outcomes, 3 * draws**0.7))
            view = after
        wanted = view.chance or near_miss * (1 - sum(view.table.hidden) / (2 * COLUMNS)) ** 2
        lessons = []
        for chance, luck, facts, outcomes, weight in reversed(choices):
            lessons.append(Lesson(facts, wanted - luck, outcomes, weight))
            wanted = chance + self.trust_in_the_end * (wanted - luck - chance)
        return view.chance, lessons

    def _view_of(self, table: Table) -> View:
        if not table.unseen:
            return View(table, search(table, self.rules, MOST_POSITIONS).solution is not None)
        seen = table_seen_in(table.position())
        ahead = look_ahead(seen, self.rules, self.network, self.effort, MOST_POSITIONS)
        way = ahead.best_way()
        return View(table, chance_of(ahead.log_odds(way)), ahead) if way else View(table, 0)

    def _gives_up(self, view: View) -> bool:
        return not SETTLED < view.chance < 1 - SETTLED and self.dice.random() < 0.3

    def _ways_to_compare(self, view: View) -> list[int]:
        """The best, and often some that a blurred judgement would take for it."""
        is_late = len(view.table.stock) <= LATE_STOCK
        has_rivals = self.dice.random() < (8 if is_late else 1.5) * view.chance * (1 - view.chance)
        return list(dict.fromkeys(map(view.ahead.best_way, range(6 if has_rivals else 1))))

    def _outcomes(
        self, table: Table, lines: list[list[str]], known: float
    ) -> tuple[list[float], int]:
        """The mean chance after each line, and over how many draws of the new cards."""
        draws = 2 if len(lines) > 1 and lines[0][-1] == DEAL else 1
        tables = [table, *(_with_other_cards(table, COLUMNS * n) for n in range(1, draws))]

        def chance_after(each: Table, line: list[str]) -> float:
            is_known = each is table and line is lines[0]
            return known if is_known else self._view_of(each.after(line)).chance

        return [fmean(chance_after(each, line) for each in tables) for line in lines], draws


def _with_other_cards(table: Table, shift: int) -> Table:
    """It looks the same, but its unseen cards have all moved so many places."""
    piles = zip(table.columns, table.hidden, strict=True)
    unseen = deque([*(card for cards, hidden in piles for card in cards[:hidden]), *table.stock])
    unseen.rotate(-shift)
    return filled_in(table_seen_in(table.position()), unseen)
