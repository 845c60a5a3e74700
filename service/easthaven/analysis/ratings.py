"""A game's par, its grade and its ease."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from easthaven.analysis.ease import ease_of, grade_for
from easthaven.player.hints import PLAYER_VERSION
from easthaven.rules.options import Rules
from easthaven.rules.table import Table
from easthaven.solver.par import shortest_found
from easthaven.solver.search import search
from easthaven.solver.verdict import SOLVER_VERSION


@dataclass(frozen=True)
class Rating:
    """`solution`, `par`, `difficulty` and `ease` are None unless `verdict` is `winnable`."""

    verdict: str
    solution: list[str] | None = None
    par: int | None = None
    difficulty: str | None = None
    ease: float | None = None
    solver: str = SOLVER_VERSION
    player_version: str = PLAYER_VERSION

    def as_dict(self) -> dict[str, Any]:
        return dict(vars(self))


def rate(
    table: Table, rules: Rules, budget: int, checkpoint: Callable[[], None] = lambda: None
) -> Rating:
    """`checkpoint` is called often, and may raise to stop the work."""
    # A stored verdict is not used, since the result would then depend on what the store holds.
    verdict = search(table, rules, budget, checkpoint)
    if verdict.solution is None:
        return Rating(verdict.verdict)
    solution = shortest_found(table, rules, verdict.solution, budget, checkpoint)
    ease = ease_of(table, rules, checkpoint)
    return Rating(verdict.verdict, solution, len(solution), grade_for(ease, rules), ease)
