"""The solver's figures on one core, and those of another commit or of Solvitaire if asked.

python -m benchmarks.solver [--against COMMIT] [--solvitaire PATH]

The contestants take turns deal by deal, so that a busy spell of the machine slows them all. Times
are processor times. Solutions are compared on the deals that every contestant wins.
"""

from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

import click

from benchmarks import release, solvitaire
from benchmarks.release import Contestant, against_option
from easthaven.rules.seeds import deck_of
from easthaven.solver.verdict import DEFAULT_BUDGET, UNDECIDED
from harness.report import print_table, two_digits
from harness.service import ENDLESS
from harness.tables import start_of

LARGE_BUDGET = 10_000_000
Rows = Iterator[tuple[str, ...]]  # a label, and then a figure for each contestant


class Result(NamedTuple):
    verdict: str
    seconds: float
    moves: int = 0
    positions: int = 0
    bytes_grown: int = 0


def solved(solver: Contestant, seed: object, rules: object, budget: int) -> Result:
    """Sends the deck, since another commit may not know the seed."""
    found, taken, grown = solver.ask("solve", deck=deck_of(str(seed)), rules=rules, budget=budget)
    return Result(found["verdict"], taken, len(found["solution"] or ()), found["positions"], grown)


def race(
    contestants: list[Contestant], rules: str, seeds: Sequence[object], budget: int
) -> list[list[Result]]:
    """Gives each contestant's results. This checkout's come first."""
    by_seed = [[solved(each, seed, rules, budget) for each in contestants] for seed in seeds]
    ours, *others = map(list, zip(*by_seed, strict=True))
    for theirs in others:
        if clashes := disagreements(seeds, ours, theirs):
            raise click.ClickException(f"the other commit disagrees under {rules}: {clashes}")
    return [ours, *others]


def disagreements(seeds: Sequence[object], ours: list[Result], theirs: list[Result]) -> str:
    return "; ".join(
        f"seed {seed}: {one.verdict} against {other.verdict}"
        for seed, one, other in zip(seeds, ours, theirs, strict=True)
        if one.verdict != other.verdict and UNDECIDED not in (one.verdict, other.verdict)
    )


def seconds(results: list[Result]) -> float:
    return sum(result.seconds for result in results)


def summary(results: list[Result]) -> str:
    decided = sum(result.verdict != UNDECIDED for result in results)
    return f"{decided / len(results):.2%} in {two_digits(seconds(results))} s"


def presets(contestants: list[Contestant], first: int) -> Rows:
    for rules, prefix, count, budget in [
        ("pysol", "solvitaire:", 100_000, LARGE_BUDGET),
        ("classic", "", 3000, DEFAULT_BUDGET),
        ("open", "", 3000, DEFAULT_BUDGET),
        ("one_card", "", 1000, DEFAULT_BUDGET),
        ("foundation_return=true", "", 10_000, DEFAULT_BUDGET),
    ]:
        seeds = [f"{prefix}{number}" for number in range(first, first + count)]
        results = race(contestants, rules, seeds, budget)
        deals = f"`{prefix}` deals at the large budget" if prefix else "deals"
        yield f"`{rules}`: decided, of {count:,} {deals}", *map(summary, results)
        if contestants[1:]:
            ratios = (seconds(each) / seconds(results[0]) for each in results)
            yield f"`{rules}`: time, compared with ours", *(f"{ratio:.2f}" for ratio in ratios)
        won_by_all = [row for row in zip(*results, strict=True) if all(r.moves for r in row)]
        lengths = (fmean(r.moves for r in each) for each in zip(*won_by_all, strict=True))
        yield f"`{rules}`: moves in the mean solution", *(f"{n:.2f}" for n in lengths)


def against_solvitaire(contestants: list[Contestant], binary: str | None, first: int) -> Rows:
    seeds = range(first, first + 300)
    results: list[list[Result]] = [[] for _ in contestants]
    theirs = []
    for seed in seeds:
        for each, its_results in zip(contestants, results, strict=True):
            its_results.append(solved(each, seed, "pysol", LARGE_BUDGET))
        if binary:
            theirs.append(Result(*solvitaire.solve(binary, start_of(seed))))
    yield "300 `pysol` deals decided at the large budget", *map(summary, results)
    if not binary:
        return
    timed_out = [result for result in theirs if result.verdict == UNDECIDED]
    share = seconds(timed_out) / seconds(theirs)
    blanks = [""] * (len(contestants) - 1)
    yield "the same 300 deals decided by Solvitaire", summary(theirs), *blanks
    yield "Solvitaire's time-outs", f"{len(timed_out)} deals, {share:.0%} of its time", *blanks
    leads = (two_digits(seconds(theirs) / seconds(each)) for each in results)
    yield "times as fast as Solvitaire, on all 300 deals", *leads
    leads = (lead(each, theirs) for each in results)
    yield "times as fast as Solvitaire, on the deals that both decide", *leads
    clashes = (disagreements(seeds, each, theirs) or "none" for each in results)
    yield "deals on which Solvitaire disagrees", *clashes


def lead(ours: list[Result], theirs: list[Result]) -> str:
    pairs = zip(ours, theirs, strict=True)
    ours, theirs = zip(
        *(pair for pair in pairs if UNDECIDED not in (pair[0].verdict, pair[1].verdict)),
        strict=True,
    )
    return two_digits(seconds(theirs) / seconds(ours))


def growth(checkout: Path) -> tuple[str, str]:
    """Of searches that fill their budgets, each in a process of its own."""
    results = []
    for budget in (LARGE_BUDGET // 10, LARGE_BUDGET):
        with release.contestant(checkout) as fresh:
            results.append(solved(fresh, ENDLESS["seed"], ENDLESS["rules"], budget))
        assert results[-1].positions == budget, "choose a harder deal"
    small, large = results
    slowing = large.seconds / small.seconds / 10
    return two_digits(large.bytes_grown / LARGE_BUDGET), f"{two_digits(slowing)} times"


@click.command()
@click.option("--solvitaire", "binary", type=click.Path(exists=True, resolve_path=True))
@click.option("--first-seed", default=1)
@against_option
def main(binary: str | None, first_seed: int, against: str | None) -> None:
    with release.contestants(against) as by_heading:
        contestants = list(by_heading.values())
        sizes, slowing = zip(*(growth(each.checkout) for each in contestants), strict=True)
        rows = [
            *presets(contestants, first_seed),
            *against_solvitaire(contestants, binary, first_seed),
            ("bytes of memory for each position, at the large budget", *sizes),
            ("cost of a position at the large budget, compared with a tenth of it", *slowing),
        ]
    print_table(["figure", *by_heading], rows)


if __name__ == "__main__":
    main()
