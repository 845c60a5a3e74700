"""Deciding whether a table can be won."""

import time
from collections.abc import Callable, Sequence

from easthaven.rules.game import wins
from easthaven.rules.options import Rules
from easthaven.rules.table import Table
from easthaven.solver.encoding import layout_of, move_names
from easthaven.solver.kernel.best_first import Outcome, Search
from easthaven.solver.shortcuts import Shortcuts, passes_for
from easthaven.solver.verdict import UNDECIDED, UNWINNABLE, WINNABLE, Verdict
from easthaven.solver.weights import weights_for

_EXPANSIONS_IN_A_SLICE = 2000


def search(
    table: Table,
    rules: Rules,
    budget: int,
    between_slices: Callable[[], None] = lambda: None,
    *,
    passes: Sequence[Shortcuts] | None = None,
) -> Verdict:
    """`between_slices` is called every few milliseconds, and may raise to stop the search.

    `passes` is for tests.
    """
    started = time.perf_counter()
    layout = layout_of(table, rules)
    positions = 0

    def verdict(kind: str, solution: list[str] | None = None) -> Verdict:
        return Verdict(kind, solution, positions, round(time.perf_counter() - started, 6))

    for shortcuts in passes or passes_for(rules):
        one_pass = Search(layout, shortcuts, weights_for(rules), budget - positions)
        while (outcome := one_pass.run(_EXPANSIONS_IN_A_SLICE)) == Outcome.SEARCHING:
            between_slices()
        positions += one_pass.positions
        if outcome == Outcome.OUT_OF_BUDGET:
            return verdict(UNDECIDED)
        if outcome == Outcome.EXHAUSTED:
            return verdict(UNWINNABLE)
        solution = move_names(one_pass.solution())
        if wins(table, rules, solution):
            return verdict(WINNABLE, solution)
        if not one_pass.dealt_freely:
            break
        del one_pass  # its memory is needed for the next pass
    raise RuntimeError(f"the rules refuse the kernel's solution for {table} under {rules}")


def seems_winnable(table: Table, rules: Rules, budget: int) -> bool | None:
    """For estimates only, since a win is not replayed. None if the budget runs out."""
    glance = Search(layout_of(table, rules), passes_for(rules)[0], weights_for(rules), budget)
    while (outcome := glance.run(_EXPANSIONS_IN_A_SLICE)) == Outcome.SEARCHING:
        pass
    return None if outcome == Outcome.OUT_OF_BUDGET else outcome == Outcome.WON
