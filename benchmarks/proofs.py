"""Tries to prove every loss that the solver finds, and has the checker check each proof.

python -m benchmarks.proofs
"""

import time
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from statistics import median
from typing import NamedTuple

import click

import easthaven
from benchmarks.report import print_table
from easthaven import checker
from easthaven.solver.verdict import UNDECIDED, UNWINNABLE

DEALS = {"classic": 1000, "open": 1000, "one_card": 300}


class Trial(NamedTuple):
    seed: int
    verdict: str  # the prover's, or the checker's reason for refusing its proof
    seconds_to_find: float
    visited: int = 0
    seconds_to_check: float = 0


def try_to_prove(preset: str, seed: int) -> Trial | None:
    """None unless the solver calls the deal lost."""
    if easthaven.solve(seed, rules=preset).verdict != UNWINNABLE:
        return None
    found = easthaven.prove(seed, rules=preset)
    if found.proof is None:
        return Trial(seed, found.verdict, found.seconds)
    started = time.perf_counter()
    try:
        visited = checker.read(found.proof).check()
    except checker.NotProven as fault:
        return Trial(seed, f"a proof that is refused: {fault}", found.seconds)
    return Trial(seed, found.verdict, found.seconds, visited, time.perf_counter() - started)


def row_of(label: str, trials: list[Trial]) -> list[str]:
    proven = [trial for trial in trials if trial.verdict == UNWINNABLE]
    return [
        label,
        f"{len(trials)}",
        f"{len(proven) / len(trials):.1%}",
        f"{median(t.visited for t in proven):,.0f}; {max(t.visited for t in proven):,}",
        f"{median(t.seconds_to_find for t in proven):.2f} s",
        f"{median(t.seconds_to_check for t in proven):.2f} s",
    ]


@click.command()
@click.option("--first-seed", default=1)
def main(first_seed: int) -> None:
    rows, disagreements = [], []
    with ProcessPoolExecutor() as pool:
        for preset, count in DEALS.items():
            seeds = range(first_seed, first_seed + count)
            trials = list(filter(None, pool.map(partial(try_to_prove, preset), seeds)))
            rows.append(row_of(f"`{preset}`, seeds {seeds[0]} to {seeds[-1]}", trials))
            disagreements += [
                f"{preset} seed {trial.seed}: the solver says lost, the prover {trial.verdict}"
                for trial in trials
                if trial.verdict not in (UNWINNABLE, UNDECIDED)
            ]
    visits = "positions that the checker visits: median; most"
    print_table(["deals", "lost", "proven", visits, "median to find", "to check"], rows)
    print("\n" + ("\n".join(disagreements) or "The solver and the prover disagree on no deal."))
    raise SystemExit(bool(disagreements))


if __name__ == "__main__":
    main()
