"""The check behind the status `lost`, which is too slow in Python where cards may return."""

from contextlib import nullcontext

from easthaven.rules.options import Rules
from easthaven.rules.table import Table
from easthaven.solver.cost import CHEAP_POSITIONS, TakeSlot
from easthaven.solver.encoding import layout_of
from easthaven.solver.kernel.progress import Finding, look_for_progress
from easthaven.solver.shortcuts import ALWAYS, NEVER, NO_SHORTCUTS, shortcuts_for

_MOST_POSITIONS = 200_000


def is_stuck(
    table: Table,
    rules: Rules,
    most_home: int,
    take_slot: TakeSlot = nullcontext,
    limit: int = _MOST_POSITIONS,
) -> bool:
    """Says whether no line deals, turns a card or passes `most_home`. Past `limit`, it says no."""
    layout = layout_of(table, rules)
    # The search ends at the first legal deal, so no deal tells the columns apart.
    is_argued = shortcuts_for(rules)["any_column_order"] != NEVER
    shortcuts = {**NO_SHORTCUTS, "any_column_order": ALWAYS if is_argued else NEVER}
    finding = look_for_progress(layout, shortcuts, most_home, min(limit, CHEAP_POSITIONS))
    if finding == Finding.OUT_OF_POSITIONS:
        with take_slot():
            finding = look_for_progress(layout, shortcuts, most_home, limit)
    return finding == Finding.STUCK
