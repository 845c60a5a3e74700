"""The fair player's next line."""

from contextlib import nullcontext
from typing import NamedTuple

from easthaven.player.lookahead import Choice
from easthaven.player.network import Network
from easthaven.player.networks import network_for
from easthaven.rules.game import play
from easthaven.rules.options import Rules
from easthaven.rules.position import table_seen_in
from easthaven.rules.table import Position, Table
from easthaven.solver.cost import CHEAP_POSITIONS, Room
from easthaven.solver.encoding import layout_of, move_names
from easthaven.solver.search import search
from easthaven.solver.shortcuts import ALWAYS, with_free_deals
from easthaven.solver.verdict import UNDECIDED

# Moves with any change to a hint, which a change to the solver's solutions is too.
PLAYER_VERSION = "1"

_MOST_POSITIONS = 60_000
_ENDGAME_BUDGET = 20_000


class Manner(NamedTuple):
    """How hard the player tries. The defaults are those of the hints."""

    effort: int = 1000  # the positions searched, once some way to a new card is known
    blur: int = 0  # any other number adds noise to its judgement, each in a way of its own


CAREFUL = Manner()


def hint(
    position: Position, rules: Rules, manner: Manner = CAREFUL, room: Room | None = None
) -> list[str]:
    """The moves up to a new card or the win; none if the player can see no way to either."""
    table = table_seen_in(position)
    if room and (line := _line_within(CHEAP_POSITIONS, table, rules, manner)) is not None:
        return line
    with (room or nullcontext)():
        return _line_within(_MOST_POSITIONS, table, rules, manner) or []


def _line_within(limit: int, table: Table, rules: Rules, manner: Manner) -> list[str] | None:
    """None if a higher limit might give another."""
    if not table.stock and not any(table.hidden):
        verdict = search(table, rules, min(limit, _ENDGAME_BUDGET))
        return None if verdict.verdict == UNDECIDED else verdict.solution or []
    choice = choose(table, rules, network_for(rules), manner, limit)
    if limit <= choice.positions and limit < _MOST_POSITIONS:
        return None
    line = move_names(choice.line())
    if illegal := play(table, rules, line).error:
        raise RuntimeError(f"the rules refuse the player's hint: {illegal}")
    return line


def choose(
    seen: Table, rules: Rules, network: Network, manner: Manner, limit: int = _MOST_POSITIONS
) -> Choice:
    # To one who cannot see the stock, the columns that miss the last deal are always alike.
    shortcuts = {**with_free_deals(rules), "undealt_column_order": ALWAYS}
    return Choice(layout_of(seen, rules), shortcuts, network, limit, *manner)
