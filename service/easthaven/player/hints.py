"""The fair player's next line, and its odds."""

from collections.abc import Sequence
from contextlib import ExitStack
from typing import NamedTuple

from easthaven.player.choosing import LEAST_CHANCE, Chooser
from easthaven.player.guessing import Way
from easthaven.rules.cards import FITS_ON
from easthaven.rules.game import play
from easthaven.rules.notation import CARD_MOVES, FOUNDATION
from easthaven.rules.options import Rules
from easthaven.rules.position import table_seen_in
from easthaven.rules.table import Position, Table
from easthaven.solver.cost import TakeSlot

# Moves with any change to a hint or an ease. A change to the solver's solutions is one too.
PLAYER_VERSION = "4"
DIGITS_OF_ODDS = 3

_POSITIONS_TO_LOOK_FOR_A_CIRCLE = 200_000


class Advice(NamedTuple):
    moves: list[str]  # up to a new card or the win; none if the player can see no way to either
    odds: float  # that it goes on to win: 1 only if that is sure, and 0 only if no player could


class _Asked(NamedTuple):
    table: Table
    way: Way


def advise(position: Position, rules: Rules, take_slot: TakeSlot | None = None) -> Advice:
    seen = table_seen_in(position)
    with ExitStack() as held:
        chooser = Chooser(seen, rules, take_slot and (lambda: held.enter_context(take_slot())))
        way = _way_that_leads_on(chooser, seen, rules)
        is_a_guess = way.line and seen.unseen
        return Advice(list(way.line), _odds_of(chooser, seen, way) if is_a_guess else way.chance)


def hint(position: Position, rules: Rules) -> list[str]:
    """Gives the moves of `advise`, and spares the work on their odds."""
    seen = table_seen_in(position)
    return list(_way_that_leads_on(Chooser(seen, rules, None), seen, rules).line)


def odds_after(position: Position, rules: Rules, line: Sequence[str]) -> float:
    """Gives the odds after a legal line whose last move shows a card, before that card is seen."""
    seen = table_seen_in(position)
    chooser = Chooser(seen, rules, None)
    return _odds_of(chooser, seen, chooser.way_along(seen, line))


def _odds_of(chooser: Chooser, seen: Table, way: Way) -> float:
    chance = chooser.guesses.at_most_the_share_won(seen, way)
    return round(min(max(chance, LEAST_CHANCE), 1 - LEAST_CHANCE), DIGITS_OF_ODDS)


def _way_that_leads_on(chooser: Chooser, seen: Table, rules: Rules) -> Way:
    """Gives a way that gets somewhere, even for one who makes its first move and asks again.

    Each position has its own best way, so first moves alone can lead round in a circle. All the
    positions that lead into a circle then agree on the best of its ways, and those that lie along
    that way keep to it.
    """
    way, circle = _asking_after_each_move(chooser, seen, rules)
    if circle:
        table, best = max(circle, key=lambda it: (it.way.chance, -len(it.way.line), str(it.table)))
        for made, move in enumerate(best.line):
            if str(table) == str(seen):
                way = Way(best.line[made:], best.chance)
            table = table.after([move])
    if illegal := play(seen.copy(), rules, way.line).error:
        raise RuntimeError(f"the rules refuse the player's hint: {illegal}")
    return way


def _asking_after_each_move(
    chooser: Chooser, seen: Table, rules: Rules
) -> tuple[Way, list[_Asked]]:
    """Gives the first way, and the circle into which the first moves lead, if there is one."""
    table, first = seen, chooser.best_way(seen)
    asked = {str(seen): _Asked(seen, way := first)}
    while len(way.line) > 1 and not _is_for_good(way.line[0], table, rules):
        table = table.after(way.line[:1])
        if (key := str(table)) in asked:
            return first, list(asked.values())[list(asked).index(key) :]
        if chooser.positions > _POSITIONS_TO_LOOK_FOR_A_CIRCLE:
            break
        asked[key] = _Asked(table, way := chooser.best_way(table))
    return first, []


def _is_for_good(move: str, table: Table, rules: Rules) -> bool:
    """Says whether the card can never get back to where it lies."""
    card, target = CARD_MOVES[move]
    if card not in table.column_of:
        return False
    column = table.columns[table.column_of[card]]
    leaves_a_stranger = column[0] != card and column[column.index(card) - 1] not in FITS_ON[card]
    return leaves_a_stranger or (target == FOUNDATION and not rules.foundation_return)
