"""Making a win as short as a search of some width can."""

from collections.abc import Callable
from functools import cache

from easthaven.rules.game import wins
from easthaven.rules.options import Rules
from easthaven.rules.table import Table
from easthaven.solver.encoding import layout_of, line_of, move_names
from easthaven.solver.kernel.beam import Beam
from easthaven.solver.shortcuts import NEVER, Shortcuts, shortcuts_for_looking_ahead
from easthaven.solver.weights import BEAM_WEIGHTS

# A larger budget only adds searches, so it never gives a longer win.
_WIDTH_FROM_BUDGET = {3_000: 30, 100_000: 1_000, 1_000_000: 10_000}
_WORK_BETWEEN_CHECKPOINTS = 2000
# These would make moves that cost something, or leave a position other than it is.
_WITHOUT_IDLE_MOVES = dict.fromkeys(["twin_seats", "forced_merges", "last_space"], NEVER)


def shortest_found(
    table: Table, rules: Rules, solution: list[str], budget: int, checkpoint: Callable[[], None]
) -> list[str]:
    """Gives this solution, or a shorter one that the rules have replayed."""
    for width in (width for least, width in _WIDTH_FROM_BUDGET.items() if budget >= least):
        layout, known = layout_of(table, rules), line_of(solution)
        beam = Beam(layout, _shortcuts_for(rules), BEAM_WEIGHTS, width, known)
        while beam.run(_WORK_BETWEEN_CHECKPOINTS):
            checkpoint()
        solution = min(solution, move_names(beam.solution()), key=len)
    if not wins(table, rules, solution):
        raise RuntimeError(f"the rules refuse the shortened solution for {table} under {rules}")
    return solution


@cache
def _shortcuts_for(rules: Rules) -> Shortcuts:
    return {**shortcuts_for_looking_ahead(rules), **_WITHOUT_IDLE_MOVES}
