"""The fair player's next line."""

from easthaven.player.kernel import Lookahead, Network
from easthaven.player.networks import network_for
from easthaven.rules.options import Rules
from easthaven.rules.position import table_seen_in
from easthaven.rules.replay import play
from easthaven.rules.table import Position, Table
from easthaven.solver.encoding import layout_of, move_names
from easthaven.solver.search import search
from easthaven.solver.shortcuts import ALWAYS, shortcuts_for

# Moves with any change to a hint, which a change to the solver's solutions is too.
PLAYER_VERSION = "1"

EFFORT = 1000  # the positions searched for a hint, once some way to a new card is known
_ENDGAME_BUDGET = 20_000


def hint(position: Position, rules: Rules, *, effort: int = EFFORT, whim: int = 0) -> list[str]:
    """The moves up to a new card or the win; none if the player can see no way to either."""
    table = table_seen_in(position)
    if not table.stock and not any(table.hidden):
        return search(table, rules, _ENDGAME_BUDGET).solution or []
    line = move_names(look_ahead(table, rules, network_for(rules), effort, whim).line())
    if illegal := play(table, rules, line)[1]:
        raise RuntimeError(f"the rules refuse the player's hint: {illegal}")
    return line


def look_ahead(seen: Table, rules: Rules, network: Network, effort: int, whim: int) -> Lookahead:
    # To one who cannot see the stock, the columns that miss the last deal are always alike.
    shortcuts = {**shortcuts_for(rules, free_deals=True), "undealt_column_order": ALWAYS}
    return Lookahead(layout_of(seen, rules), shortcuts, network, effort, whim)
