"""The solver's figures beside the released version's, on one core.

python -m benchmarks.solver --solvitaire PATH

The contestants take turns deal by deal, so that a busy spell of the machine slows them all. Times
are processor times.
"""

import json
import os
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from typing import NamedTuple

import click

from benchmarks import solvitaire
from benchmarks.release import built_release, release_option
from benchmarks.report import print_table
from easthaven.solver.verdict import DEFAULT_BUDGET, UNDECIDED
from tests.support.service import ENDLESS
from tests.support.tables import start_of

CHECKOUT = Path(__file__).resolve().parents[1]
LARGE_BUDGET = 10_000_000
Rows = Iterator[tuple[str, str, str]]


class Result(NamedTuple):
    verdict: str
    seconds: float
    moves: int = 0
    positions: int = 0
    bytes_grown: int = 0  # the process's peak memory, less what it held before the deal


class Contestant(NamedTuple):
    process: subprocess.Popen[str]

    def solve(self, seed: object, rules: object, budget: int) -> Result:
        print(json.dumps([seed, rules, budget]), file=self.process.stdin, flush=True)
        return Result(*json.loads(self.process.stdout.readline()))


@contextmanager
def contestant(checkout: Path) -> Iterator[Contestant]:
    command = [sys.executable, "-P", Path(__file__).with_name("contestant.py")]
    environment = os.environ | {"PYTHONPATH": str(checkout / "service")}
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(command, env=environment, text=True, **pipes) as process:
        yield Contestant(process)


def race(
    both: list[Contestant], rules: str, seeds: range, budget: int
) -> tuple[list[Result], list[Result]]:
    """The release's results, and ours."""
    old, new = zip(
        *([each.solve(seed, rules, budget) for each in both] for seed in seeds), strict=True
    )
    if clashes := disagreements(seeds, old, new):
        raise click.ClickException(f"the release disagrees under {rules}: {clashes}")
    return old, new


def disagreements(seeds: range, ours: list[Result], theirs: list[Result]) -> str:
    return "; ".join(
        f"seed {seed}: {one.verdict} against {other.verdict}"
        for seed, one, other in zip(seeds, ours, theirs, strict=True)
        if one.verdict != other.verdict and UNDECIDED not in (one.verdict, other.verdict)
    )


def seconds(results: list[Result]) -> float:
    return sum(result.seconds for result in results)


def summary(results: list[Result]) -> str:
    decided = sum(result.verdict != UNDECIDED for result in results)
    return f"{decided / len(results):.2%} in {seconds(results):.2f} s"


def against_the_release(both: list[Contestant], first: int) -> Rows:
    old, new = race(both, "classic", range(first, first + 1000), LARGE_BUDGET)
    yield "`classic`, 1,000 deals at 10,000,000: decided", summary(old), summary(new)
    yield "the release's time for those over this", "1", f"{seconds(old) / seconds(new):.1f}"
    for rules, count in [("classic", 3000), ("one_card", 1000), ("open", 3000)]:
        results = race(both, rules, range(first, first + count), DEFAULT_BUDGET)
        yield f"`{rules}`, {count:,} deals: decided", *map(summary, results)
        lengths = (median(r.moves for r in each if r.moves) for each in results)
        yield f"`{rules}`: moves in the median solution", *(f"{n:g}" for n in lengths)


def against_solvitaire(both: list[Contestant], binary: str | None, first: int) -> Rows:
    seeds = range(first, first + 300)
    results: list[list[Result]] = [[], []]
    theirs = []
    for seed in seeds:
        for each, its_results in zip(both, results, strict=True):
            its_results.append(each.solve(seed, "pysol", LARGE_BUDGET))
        if binary:
            theirs.append(Result(*solvitaire.solve(binary, start_of(seed))))
    yield "`pysol`, 300 deals at 10,000,000: decided", *map(summary, results)
    if not binary:
        return
    timed_out = [result for result in theirs if result.verdict == UNDECIDED]
    share = seconds(timed_out) / seconds(theirs)
    yield "Solvitaire on those", "", summary(theirs)
    yield "its time-outs", "", f"{len(timed_out)} deals, {share:.0%} of its time"
    yield "its time over this", *(f"{seconds(theirs) / seconds(each):.0f}" for each in results)
    yield "the same on the deals that both decide", *(lead(each, theirs) for each in results)
    clashes = (disagreements(seeds, each, theirs) or "none" for each in results)
    yield "deals on which it disagrees", *clashes


def lead(ours: list[Result], theirs: list[Result]) -> str:
    pairs = zip(ours, theirs, strict=True)
    ours, theirs = zip(
        *(pair for pair in pairs if UNDECIDED not in (pair[0].verdict, pair[1].verdict)),
        strict=True,
    )
    return f"{seconds(theirs) / seconds(ours):.0f}"


def growth(checkout: Path) -> tuple[str, str]:
    """Of searches that fill their budgets, each in a process of its own."""
    results = []
    for budget in (LARGE_BUDGET // 10, LARGE_BUDGET):
        with contestant(checkout) as fresh:
            results.append(fresh.solve(ENDLESS["seed"], ENDLESS["rules"], budget))
        assert results[-1].positions == budget, "choose a harder deal"
    small, large = results
    return f"{large.bytes_grown / LARGE_BUDGET:.1f}", f"{large.seconds / small.seconds / 10:.2f}"


@click.command()
@click.option("--solvitaire", "binary", type=click.Path(exists=True, resolve_path=True))
@click.option("--first-seed", default=1)
@release_option
def main(binary: str | None, first_seed: int, release: Path | None) -> None:
    with built_release(release) as released:
        sizes, slowing = zip(growth(released), growth(CHECKOUT), strict=True)
        with contestant(released) as old, contestant(CHECKOUT) as new:
            rows = [
                *against_the_release([old, new], first_seed),
                *against_solvitaire([old, new], binary, first_seed),
                ("bytes for each position, at 10,000,000", *sizes),
                ("time for each position, at 10,000,000 over that at 1,000,000", *slowing),
            ]
    print_table(["figure", "the release", "this version"], rows)


if __name__ == "__main__":
    main()
