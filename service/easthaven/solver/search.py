"""Deciding whether a table can be won."""

import time
from collections.abc import Callable, Sequence

from easthaven.rules.game import wins
from easthaven.rules.options import Rules
from easthaven.rules.table import Table
from easthaven.solver.encoding import layout_of, move_names
from easthaven.solver.kernel.best_first import Outcome, Search
from easthaven.solver.plan import Pass, plan_for, shortcuts_for_a_glance
from easthaven.solver.shortcuts import Shortcuts
from easthaven.solver.verdict import UNDECIDED, UNWINNABLE, WINNABLE, Verdict
from easthaven.solver.weights import weights_for

_WORK_BETWEEN_CHECKPOINTS = 2000


def search(
    table: Table,
    rules: Rules,
    budget: int,
    checkpoint: Callable[[], None] = lambda: None,
    *,
    passes: Sequence[Shortcuts] | None = None,
) -> Verdict:
    """`checkpoint` is called every few milliseconds, and may raise to stop the search.

    `passes` is for tests.
    """
    started = time.perf_counter()
    layout = layout_of(table, rules)
    positions = 0

    def verdict(kind: str, solution: list[str] | None = None) -> Verdict:
        return Verdict(kind, solution, positions, round(time.perf_counter() - started, 6))

    planned = [Pass(each) for each in passes] if passes else plan_for(rules)
    for shortcuts, limit, without_returns in planned:
        its_layout = layout._replace(returns=False) if without_returns else layout
        one_pass = Search(its_layout, shortcuts, weights_for(rules), min(limit, budget - positions))
        while (outcome := one_pass.run(_WORK_BETWEEN_CHECKPOINTS)) == Outcome.SEARCHING:
            checkpoint()
        positions += one_pass.positions
        if outcome == Outcome.EXHAUSTED and not without_returns:
            return verdict(UNWINNABLE)
        if outcome != Outcome.WON:
            if positions == budget:
                return verdict(UNDECIDED)
            continue
        solution = move_names(one_pass.solution())
        if wins(table, rules, solution):
            return verdict(WINNABLE, solution)
        if not one_pass.dealt_freely:
            break
        del one_pass  # its memory is needed for the next pass
    raise RuntimeError(f"the rules refuse the kernel's solution for {table} under {rules}")


def glance_at(
    table: Table, rules: Rules, budget: int, may_return: bool = False
) -> tuple[bool | None, int]:
    """Says whether a table seems winnable, or None past the budget, and gives the positions spent.

    For estimates only, since a win is not replayed. Few wins need a card to come back from home,
    so none does unless `may_return` and the rules both allow it.
    """
    layout = layout_of(table, rules)._replace(returns=may_return and rules.foundation_return)
    glance = Search(layout, shortcuts_for_a_glance(rules), weights_for(rules), budget)
    while (outcome := glance.run(_WORK_BETWEEN_CHECKPOINTS)) == Outcome.SEARCHING:
        pass
    return None if outcome == Outcome.OUT_OF_BUDGET else outcome == Outcome.WON, glance.positions
