"""The solver's figures, on one core.

python -m benchmarks.solver --solvitaire PATH
"""

import resource
import sys
import time
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from statistics import median

import click

import easthaven
from benchmarks import solvitaire
from benchmarks.report import print_table
from easthaven.solver.verdict import UNDECIDED
from tests.support.service import ENDLESS
from tests.support.tables import start_of

LARGE_BUDGET = 10_000_000
Rows = Iterator[tuple[str, str]]


def race(binary: str | None, seeds: range) -> Rows:
    """The two take turns, so that a busy spell of the machine slows both."""
    ours = theirs = decided = they_decided = 0.0
    disagreements = []
    for seed in seeds:
        started = time.perf_counter()
        verdict = easthaven.solve(seed, rules="pysol", budget=LARGE_BUDGET).verdict
        ours += time.perf_counter() - started
        decided += verdict != UNDECIDED
        if binary:
            other, seconds = solvitaire.solve(binary, start_of(seed))
            theirs += seconds
            they_decided += other != UNDECIDED
            if other != verdict and UNDECIDED not in (other, verdict):
                disagreements.append(f"seed {seed}: ours {verdict}, Solvitaire's {other}")
    yield f"`pysol`, {len(seeds)} deals: our time", f"{ours:.2f} s, {decided:.0f} decided"
    if binary:
        yield "Solvitaire's time", f"{theirs:.0f} s, {they_decided:.0f} decided"
        yield "Solvitaire's time over ours", f"{theirs / ours:.0f} times"
        yield "deals on which the two disagree", "; ".join(disagreements) or "none"


def share_decided(first: int) -> Rows:
    for rules, count in [("open", 3000), ("classic", 1000), ("one_card", 300)]:
        results = [easthaven.solve(seed, rules=rules) for seed in range(first, first + count)]
        decided = sum(result.verdict != UNDECIDED for result in results)
        yield f"`{rules}`, {count:,} deals: decided", f"{decided / count:.2%}"
        if rules == "open":
            lengths = [len(result.solution) for result in results if result.solution]
            yield "`open`: median solution", f"{median(lengths):.0f} moves"


def growth(budget: int) -> tuple[float, float]:
    """Bytes of peak memory, and seconds, for each position of a search that fills its budget."""
    unit = 1 if sys.platform == "darwin" else 1024
    before = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    result = easthaven.solve(ENDLESS["seed"], rules=ENDLESS["rules"], budget=budget)
    assert result.positions == budget, "choose a harder deal"
    grown = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss - before
    return grown * unit / budget, result.seconds / budget


def scaling() -> Rows:
    with ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as fresh_process:
        (_, small), (size, large) = fresh_process.map(growth, [LARGE_BUDGET // 10, LARGE_BUDGET])
    yield "memory for each position, at 10,000,000", f"{size:.1f} bytes"
    yield "time for each position, at 10,000,000 over that at 1,000,000", f"{large / small:.2f}"


@click.command()
@click.option("--solvitaire", "binary", type=click.Path(exists=True, resolve_path=True))
@click.option("--first-seed", default=1)
def main(binary: str | None, first_seed: int) -> None:
    # Memory first: a child's peak starts from what its parent holds.
    memory = list(scaling())
    rows = [*race(binary, range(first_seed, first_seed + 300)), *share_decided(first_seed)]
    print_table(["figure", "measured"], rows + memory)


if __name__ == "__main__":
    main()
