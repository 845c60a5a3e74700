"""Answers whether a table can be won, with evidence either way."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from easthaven import checker
from easthaven.prover.choices import Choice
from easthaven.prover.finder import Finder, Loss
from easthaven.rules.game import wins
from easthaven.rules.options import Rules
from easthaven.rules.table import Table
from easthaven.solver.encoding import cards_in
from easthaven.solver.search import search
from easthaven.solver.verdict import DEFAULT_BUDGET, UNDECIDED, UNWINNABLE, WINNABLE

DEFAULT_PROOF_BUDGET = 1_000_000


@dataclass(frozen=True)
class Evidence:
    """`unwinnable` has a `proof` and `winnable` a `solution`. What is absent is None."""

    verdict: str
    proof: dict[str, Any] | None
    solution: list[str] | None
    positions: int
    seconds: float

    def as_dict(self) -> dict[str, Any]:
        return dict(vars(self))


def prove(
    table: Table, rules: Rules, budget: int, checkpoint: Callable[[], None] = lambda: None
) -> Evidence:
    """`checkpoint` is called every few milliseconds, and may raise to stop the work."""
    started = time.perf_counter()
    # The solver is far quicker to a win, and a win is replayed. Its word on a loss is not taken.
    hunt = search(table, rules, min(budget, DEFAULT_BUDGET), checkpoint)
    finder = Finder(table, rules, budget - hunt.positions, checkpoint)
    found = hunt.solution if hunt.verdict == WINNABLE else finder.find()

    verdict, proof, solution = UNDECIDED, None, None
    if isinstance(found, Loss):
        verdict, proof = UNWINNABLE, proof_of(table, rules, finder.shrunk(found).choice)
    elif found is not None:
        if not wins(table, rules, found):
            raise RuntimeError(f"the rules refuse the prover's solution for {table} under {rules}")
        verdict, solution = WINNABLE, found
    positions = min(budget, hunt.positions + finder.positions)
    return Evidence(verdict, proof, solution, positions, round(time.perf_counter() - started, 6))


def proof_of(table: Table, rules: Rules, choice: Choice) -> dict[str, Any]:
    return {
        "format": checker.FORMAT,
        "rules": rules.as_dict(),
        "table": table.as_dict(),
        "set_aside": [cards_in(cards) for cards in choice],
    }
