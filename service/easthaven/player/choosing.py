"""The line that looks best from a position, and the chance of a win after it."""

import math
from collections.abc import Callable, Iterator, Sequence

from easthaven.player.guessing import Guesses, Way, is_late
from easthaven.player.lookahead import Lookahead
from easthaven.player.network import Network
from easthaven.player.networks import network_for
from easthaven.rules.options import Rules
from easthaven.rules.table import Table
from easthaven.solver.cost import CHEAP_POSITIONS
from easthaven.solver.encoding import layout_of, line_of, move_names
from easthaven.solver.search import search
from easthaven.solver.shortcuts import ALWAYS, shortcuts_for_looking_ahead
from easthaven.solver.verdict import UNDECIDED, WINNABLE

EFFORT = 1000  # the positions searched, once some way to a new card is known
LEAST_CHANCE = 0.001  # of a game that is not surely lost

_MOST_POSITIONS = 60_000
_ENDGAME_BUDGET = 20_000
_CHEAP_SEARCHES = 3  # as much work as these may be done without a slot
_WORTH_OF_GUESSING = 0.06  # in log-odds; the networks learnt from games without it
_MOST_RIVALS = 16
_BLURS_FOR_RIVALS = 150


class Chooser:
    """Serves every position that can be reached from the first before a new card is seen."""

    def __init__(self, first: Table, rules: Rules, take_slot: Callable[[], object] | None) -> None:
        """`take_slot` is called once, before the work turns costly."""
        self.positions = 0  # in all its searches
        self.guesses = Guesses(first, rules, self._spend)
        self._rules, self._take_slot = rules, take_slot

    def best_way(self, seen: Table) -> Way:
        """Its line is empty if the player can see no way to a new card or to the win."""
        before = self.positions
        for limit in self._limits():
            self.positions = before  # A cheap try that failed must not change the advice.
            if way := self._judged(seen, limit) if seen.unseen else self._solved(seen, limit):
                return way
        return Way([], LEAST_CHANCE)

    def way_along(self, seen: Table, line: Sequence[str]) -> Way:
        """Takes a legal line whose last move shows a card."""
        ahead = look_ahead(seen, self._rules, network_for(self._rules), effort=1, limit=1)
        way = _way(seen, line, ahead.log_odds_after(line_of(line)))
        return Way(line, self.guesses.chance_of(seen, way))

    def _solved(self, seen: Table, limit: int) -> Way | None:
        verdict = search(seen, self._rules, min(limit, _ENDGAME_BUDGET))
        self._spend(verdict.positions)
        if verdict.verdict == UNDECIDED:
            return None
        return Way(verdict.solution or [], float(verdict.verdict == WINNABLE))

    def _judged(self, seen: Table, limit: int) -> Way | None:
        """Gives None if a higher limit might change the way."""
        ahead = look_ahead(seen, self._rules, network_for(self._rules), EFFORT, limit)
        self._spend(ahead.positions)
        if limit <= ahead.positions and limit < _MOST_POSITIONS:
            return None
        if (number := ahead.best_way()) is None:
            return Way([], 0.0) if ahead.saw_everything else None
        if self.guesses.are_of_use(seen, best := _way_in(ahead, seen, number)):
            return self.guesses.best_of(seen, _rivals_in(ahead, seen))
        return best

    def _limits(self) -> Iterator[int]:
        if self._take_slot:
            yield CHEAP_POSITIONS
            self._turn_costly()
        yield _MOST_POSITIONS

    def _spend(self, positions: int) -> None:
        self.positions += positions
        if self.positions > _CHEAP_SEARCHES * CHEAP_POSITIONS:
            self._turn_costly()

    def _turn_costly(self) -> None:
        if take_slot := self._take_slot:
            self._take_slot = None
            take_slot()


def look_ahead(seen: Table, rules: Rules, network: Network, effort: int, limit: int) -> Lookahead:
    # To one who cannot see the stock, the columns that miss the last deal are always alike.
    shortcuts = {**shortcuts_for_looking_ahead(rules), "undealt_column_order": ALWAYS}
    return Lookahead(layout_of(seen, rules), shortcuts, network, limit, effort)


def chance_of(log_odds: float) -> float:
    """Gives a rounded chance, since machines may differ in the last digit, and so in a choice."""
    return round((1 + math.tanh(log_odds / 2)) / 2, 9)


def _way(seen: Table, line: Sequence[str], log_odds: float) -> Way:
    return Way(line, chance_of(log_odds + (0 if is_late(seen) else _WORTH_OF_GUESSING)))


def _way_in(ahead: Lookahead, seen: Table, number: int) -> Way:
    return _way(seen, move_names(ahead.line(number)), ahead.log_odds(number))


def _rivals_in(ahead: Lookahead, seen: Table) -> list[Way]:
    """Gives the best line, and the lines that a blurred judgement takes for the best."""
    numbers = dict.fromkeys(filter(None, map(ahead.best_way, range(_BLURS_FOR_RIVALS))))
    return [_way_in(ahead, seen, number) for number in list(numbers)[:_MOST_RIVALS]]
