"""The fair player's next line, and its odds."""

import math
from collections.abc import Sequence
from contextlib import nullcontext
from typing import NamedTuple

from easthaven.player.guessing import Guesses, Way, is_late, is_worth_guessing
from easthaven.player.lookahead import Lookahead
from easthaven.player.network import Network
from easthaven.player.networks import network_for
from easthaven.rules.game import play
from easthaven.rules.options import Rules
from easthaven.rules.position import table_seen_in
from easthaven.rules.table import Position, Table
from easthaven.solver.cost import CHEAP_POSITIONS, TakeSlot
from easthaven.solver.encoding import layout_of, line_of, move_names
from easthaven.solver.search import search
from easthaven.solver.shortcuts import ALWAYS, shortcuts_for_looking_ahead
from easthaven.solver.verdict import UNDECIDED, WINNABLE

# Moves with any change to a hint, which a change to the solver's solutions is too.
PLAYER_VERSION = "3"
DIGITS_OF_ODDS = 3

_LEAST_ODDS = 0.001  # of a game that is not surely lost
_MOST_POSITIONS = 60_000
_ENDGAME_BUDGET = 20_000
_WORTH_OF_GUESSING = 0.06  # in log-odds; the networks learnt from games without it
_MOST_RIVALS = 16
_BLURS_FOR_RIVALS = 150


class Manner(NamedTuple):
    """How hard the player tries. The defaults are those of the hints."""

    effort: int = 1000  # the positions searched, once some way to a new card is known
    blur: int = 0  # any other number adds noise to its judgement, each in a way of its own
    guesses: bool = True  # whether it guesses at the last unseen cards


class Advice(NamedTuple):
    moves: list[str]  # up to a new card or the win; none if the player can see no way to either
    odds: float  # that it goes on to win: 1 only if that is sure, and 0 only if no player could


CAREFUL = Manner()


def advise(
    position: Position, rules: Rules, manner: Manner = CAREFUL, take_slot: TakeSlot | None = None
) -> Advice:
    seen = table_seen_in(position)
    if take_slot and (advice := _advice_within(CHEAP_POSITIONS, seen, rules, manner)):
        return advice
    with (take_slot or nullcontext)():
        return _advice_within(_MOST_POSITIONS, seen, rules, manner) or Advice([], _LEAST_ODDS)


def hint(position: Position, rules: Rules, manner: Manner = CAREFUL) -> list[str]:
    return advise(position, rules, manner).moves


def odds_after(position: Position, rules: Rules, line: Sequence[str]) -> float:
    """Gives the odds after a legal line whose last move shows a card, before that card is seen."""
    seen = table_seen_in(position)
    ahead = look_ahead(seen, rules, network_for(rules), effort=1, limit=1)
    way = _way(seen, line, ahead.log_odds_after(line_of(line)))
    return _unsure(Guesses(seen, rules).chance_of(way))


def look_ahead(seen: Table, rules: Rules, network: Network, effort: int, limit: int) -> Lookahead:
    # To one who cannot see the stock, the columns that miss the last deal are always alike.
    shortcuts = {**shortcuts_for_looking_ahead(rules), "undealt_column_order": ALWAYS}
    return Lookahead(layout_of(seen, rules), shortcuts, network, limit, effort)


def chance_of(log_odds: float) -> float:
    """Gives a rounded chance, since machines may differ in the last digit, and so in a choice."""
    return round((1 + math.tanh(log_odds / 2)) / 2, 9)


def _advice_within(limit: int, seen: Table, rules: Rules, manner: Manner) -> Advice | None:
    """Gives advice within a limit of positions, or None if a higher limit might change it."""
    if not seen.stock and not any(seen.hidden):
        verdict = search(seen, rules, min(limit, _ENDGAME_BUDGET))
        if verdict.verdict == UNDECIDED:
            return None
        return Advice(verdict.solution or [], float(verdict.verdict == WINNABLE))
    ahead = look_ahead(seen, rules, network_for(rules), manner.effort, limit)
    if limit <= ahead.positions and limit < _MOST_POSITIONS:
        return None
    if (number := ahead.best_way(manner.blur)) is None:
        return Advice([], 0.0) if ahead.saw_everything else None
    best = _way_in(ahead, seen, number)
    if manner.guesses and is_worth_guessing(seen, best):
        if limit < _MOST_POSITIONS:
            return None
        best = Guesses(seen, rules).best_of(_rivals_in(ahead, seen))
    if illegal := play(seen.copy(), rules, best.line).error:
        raise RuntimeError(f"the rules refuse the player's hint: {illegal}")
    return Advice(list(best.line), _unsure(best.chance))


def _way(seen: Table, line: Sequence[str], log_odds: float) -> Way:
    return Way(line, chance_of(log_odds + (0 if is_late(seen) else _WORTH_OF_GUESSING)))


def _way_in(ahead: Lookahead, seen: Table, number: int) -> Way:
    return _way(seen, move_names(ahead.line(number)), ahead.log_odds(number))


def _rivals_in(ahead: Lookahead, seen: Table) -> list[Way]:
    """Gives the best line, and the lines that a blurred judgement takes for the best."""
    numbers = dict.fromkeys(filter(None, map(ahead.best_way, range(_BLURS_FOR_RIVALS))))
    return [_way_in(ahead, seen, number) for number in list(numbers)[:_MOST_RIVALS]]


def _unsure(chance: float) -> float:
    return round(min(max(chance, _LEAST_ODDS), 1 - _LEAST_ODDS), DIGITS_OF_ODDS)
