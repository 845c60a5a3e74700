"""Blake and Gent's experiment again: Solvitaire's deals 1 to 2,000,000, with each loss proven.

python -m benchmarks.experiment

It saves its progress as it goes. Stop it at any time, and run it again to go on.
"""

import json
import os
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from itertools import chain, islice
from pathlib import Path

import click

import easthaven
from benchmarks.release import CHECKOUT
from easthaven.cli.output import whole_file
from easthaven.machine import cores
from easthaven.parallel import in_chunks
from easthaven.solver.verdict import (
    LARGEST_BUDGET,
    SOLVER_VERSION,
    UNDECIDED,
    UNWINNABLE,
    VERDICTS,
    WINNABLE,
)
from easthaven.surveys.model import SurveyedDeal
from harness.report import print_table

DEALS = 2_000_000
PREFIX, RULES = "solvitaire:", "pysol"
BUDGETS = (1_000_000, 30_000_000, LARGEST_BUDGET)
PROOF_BUDGETS = (1_000_000, 10_000_000)
DEALS_BETWEEN_SAVES = 50_000
BUDGET_BETWEEN_SAVES = 2_000_000_000  # of the deals that are tried again or proven, all together
TERMS = ("deals", "solver", "rules", "prefix")  # that saved progress must share
STAGES = ("solving", "proving", "checking")

progress_option = click.option(
    "--progress",
    "file",
    type=Path,
    default=CHECKOUT / "build/experiment.json",
    help="Where the experiment saves its progress.",
)


@dataclass
class Progress:
    deals: int
    solver: str
    rules: str = RULES
    prefix: str = PREFIX
    surveyed: int = 0
    decided: dict[str, int] = field(default_factory=lambda: {WINNABLE: 0, UNWINNABLE: 0})
    hardest: tuple[int, str] = (0, "")  # its positions and its seed
    proofs_checked: int = 0
    # These two give each seed's largest budget so far.
    undecided: dict[str, int] = field(default_factory=dict)
    unproven: dict[str, int] = field(default_factory=dict)
    minutes: dict[str, float] = field(default_factory=lambda: dict.fromkeys(STAGES, 0.0))

    def solve(self, seeds: list[str], budget: int, workers: int) -> None:
        with self._timing("solving"):
            rows = easthaven.survey(
                seeds=seeds, rules=self.rules, budget=budget, workers=workers
            ).rows
        for row in rows:
            if row.outcome == UNDECIDED:
                self.undecided[row.seed] = budget
                continue
            self.undecided.pop(row.seed, None)
            self.decided[row.outcome] += 1
            self.hardest = max(tuple(self.hardest), (row.positions, row.seed))
            if row.outcome == UNWINNABLE:
                self.unproven[row.seed] = 0

    def prove(self, seeds: list[str], budget: int, workers: int) -> None:
        with self._timing("proving"):
            rows = easthaven.survey(
                seeds=seeds, question="prove", rules=self.rules, budget=budget, workers=workers
            ).rows
        if won := [row.seed for row in rows if row.outcome == WINNABLE]:
            raise click.ClickException(f"the prover wins these losses: {' '.join(won)}")
        proven = [row for row in rows if row.outcome == UNWINNABLE]
        with self._timing("checking"):
            chunks = in_chunks(
                partial(_refused_among, proven, self.rules), len(proven), workers, 50
            )
            if refused := list(chain.from_iterable(chunks)):
                raise click.ClickException(f"the checker refuses the proofs of {' '.join(refused)}")
        self.unproven |= dict.fromkeys(seeds, budget)
        for row in proven:
            del self.unproven[row.seed]
        self.proofs_checked += len(proven)

    @contextmanager
    def _timing(self, stage: str) -> Iterator[None]:
        """Counts processor time, with that of the processes that have ended."""
        before = sum(os.times()[:4])
        yield
        self.minutes[stage] += (sum(os.times()[:4]) - before) / 60


def _refused_among(rows: Sequence[SurveyedDeal], rules: str, indexes: range) -> list[str]:
    """Holds each proof to its seed and to the rules."""
    return [
        row.seed
        for row in rows[indexes.start : indexes.stop]
        if not easthaven.check({"seed": row.seed, "rules": rules, **row.result.as_dict()})
    ]


def _tried_with_less(budget: int, tried: dict[str, int]) -> list[str]:
    seeds = (seed for seed, largest in tried.items() if largest < budget)
    return list(islice(seeds, BUDGET_BETWEEN_SAVES // budget))


def _save(progress: Progress, file: Path, news: str) -> None:
    file.parent.mkdir(parents=True, exist_ok=True)
    with whole_file(file) as output:
        output.write(json.dumps(vars(progress)).encode())
    click.echo(f"{news}, {sum(progress.minutes.values()):.1f} min of processor time", err=True)


def solved(file: Path, fresh: Progress, budgets: Sequence[int], workers: int) -> Progress:
    """Solves whatever the file does not show as solved. `fresh` is the start of the work."""
    progress = Progress(**json.loads(file.read_text())) if file.exists() else fresh
    if any(vars(progress)[term] != vars(fresh)[term] for term in TERMS):
        raise click.ClickException(f"{file} is of another experiment or solver: delete it")
    while (first := progress.surveyed) < progress.deals:
        last = min(first + DEALS_BETWEEN_SAVES, progress.deals)
        seeds = [f"{progress.prefix}{index + 1}" for index in range(first, last)]
        progress.solve(seeds, budgets[0], workers)
        progress.surveyed = last
        _save(progress, file, f"{last:,} deals surveyed, {len(progress.undecided)} undecided")
    for budget in budgets[1:]:
        while seeds := _tried_with_less(budget, progress.undecided):
            progress.solve(seeds, budget, workers)
            _save(progress, file, f"{len(progress.undecided)} undecided, at a budget of {budget:,}")
    return progress


def finished(file: Path, deals: int, workers: int) -> Progress:
    progress = solved(file, Progress(deals, SOLVER_VERSION), BUDGETS, workers)
    for budget in PROOF_BUDGETS:
        while seeds := _tried_with_less(budget, progress.unproven):
            progress.prove(seeds, budget, workers)
            _save(progress, file, f"{progress.proofs_checked:,} proofs checked")
    return progress


@click.command()
@progress_option
@click.option("--deals", default=DEALS)
@click.option("--workers", default=cores(), help="How many cores to use.")
def main(file: Path, deals: int, workers: int) -> None:
    progress = finished(file, deals, workers)
    counts = Counter(progress.decided | {UNDECIDED: len(progress.undecided)})
    positions, seed = progress.hardest
    rows = [
        *((verdict, f"{counts[verdict]:,}") for verdict in VERDICTS),
        ("the hardest deal", f"{seed}, with {positions:,} positions"),
        ("losses whose proof holds", f"{progress.proofs_checked:,}"),
        ("losses with no proof", " ".join(progress.unproven) or "none"),
        *((f"minutes of processor time {s}", f"{m:.0f}") for s, m in progress.minutes.items()),
    ]
    print_table(["figure", "measured"], rows)
    raise SystemExit(bool(progress.undecided))


if __name__ == "__main__":
    main()
