"""The check behind the status `lost`, which is too slow in Python where cards may return."""

from easthaven.rules.options import Rules
from easthaven.rules.table import Table
from easthaven.solver.encoding import layout_of
from easthaven.solver.kernel.progress import proves_stuck
from easthaven.solver.shortcuts import NO_SHORTCUTS, shortcuts_for

_MOST_POSITIONS = 200_000


def is_stuck(table: Table, rules: Rules, most_home: int, limit: int = _MOST_POSITIONS) -> bool:
    """Whether no line turns a card or passes `most_home`. False if the check runs out first."""
    shortcuts = {**NO_SHORTCUTS, "any_column_order": shortcuts_for(rules)["any_column_order"]}
    return proves_stuck(layout_of(table, rules), shortcuts, most_home, limit)
