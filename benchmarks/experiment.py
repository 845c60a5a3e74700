"""Blake and Gent's experiment again: Solvitaire's deals 1 to 2,000,000, until none is undecided.

python -m benchmarks.experiment

It saves its progress as it goes. Stop it at any time, and run it again to go on. The losses among
the first deals are then proved, and every proof is checked.
"""

import json
import os
import subprocess
import sys
from collections import Counter
from dataclasses import asdict, dataclass, field
from pathlib import Path

import click

import easthaven
from benchmarks.release import CHECKOUT
from benchmarks.report import print_table
from easthaven.cli.output import whole_file
from easthaven.solver.verdict import (
    LARGEST_BUDGET,
    SOLVER_VERSION,
    UNDECIDED,
    UNWINNABLE,
    VERDICTS,
    WINNABLE,
)

DEALS, PROVED_DEALS = 2_000_000, 10_000
PREFIX, RULES = "solvitaire:", "pysol"
BUDGETS = (1_000_000, 30_000_000, LARGEST_BUDGET)
PROOF_BUDGETS = (1_000_000, 30_000_000)
DEALS_BETWEEN_SAVES, PROOFS_BETWEEN_SAVES = 50_000, 200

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
    proved_deals: int
    solver: str
    surveyed: int = 0
    decided: dict[str, int] = field(default_factory=lambda: {WINNABLE: 0, UNWINNABLE: 0})
    undecided: dict[str, int] = field(default_factory=dict)  # each seed's largest budget so far
    hardest: tuple[int, str] = (0, "")  # its positions and its seed
    seconds: float = 0  # of processor time, in all the surveys
    to_prove: list[str] = field(default_factory=list)
    proofs_checked: int = 0
    unproven: list[str] = field(default_factory=list)

    def save(self, file: Path) -> None:
        file.parent.mkdir(parents=True, exist_ok=True)
        with whole_file(file) as saved:
            saved.write(json.dumps(asdict(self)).encode())

    def survey(self, seeds: list[str], budget: int) -> None:
        before = _processor_seconds()
        rows = easthaven.survey(seeds=seeds, rules=RULES, budget=budget).rows
        self.seconds += _processor_seconds() - before
        for row in rows:
            if row.outcome == UNDECIDED:
                self.undecided[row.seed] = budget
                continue
            self.undecided.pop(row.seed, None)
            self.decided[row.outcome] += 1
            self.hardest = max(tuple(self.hardest), (row.positions, row.seed))
            if row.outcome == UNWINNABLE and int(row.seed[len(PREFIX) :]) <= self.proved_deals:
                self.to_prove.append(row.seed)

    def prove_some(self) -> None:
        seeds, proofs = self.to_prove[:PROOFS_BETWEEN_SAVES], []
        for budget in PROOF_BUDGETS:
            lines = _run("prove", "--json", "--rules", RULES, "--budget", str(budget), *seeds)
            answers = list(map(json.loads, lines.splitlines()))
            if won := [answer["seed"] for answer in answers if answer["verdict"] == WINNABLE]:
                raise click.ClickException(f"the prover wins these losses: {' '.join(won)}")
            proofs += [answer for answer in answers if answer["proof"]]
            if not (seeds := [answer["seed"] for answer in answers if not answer["proof"]]):
                break
        if proofs:
            _run("check", "-", given=json.dumps(proofs))
        self.proofs_checked += len(proofs)
        self.unproven += seeds
        del self.to_prove[:PROOFS_BETWEEN_SAVES]


def _processor_seconds() -> float:
    """Counts the processes that have ended, too."""
    return sum(os.times()[:4])


def _run(*arguments: str, given: str = "") -> str:
    command = [sys.executable, "-m", "easthaven", *arguments]
    done = subprocess.run(command, input=given, capture_output=True, text=True, check=False)
    if done.returncode:
        raise click.ClickException(f"easthaven {arguments[0]} failed: {done.stdout}{done.stderr}")
    return done.stdout


def finished(file: Path, deals: int = DEALS, proved_deals: int = PROVED_DEALS) -> Progress:
    """Does whatever the file does not show as done."""
    terms = {"deals": deals, "proved_deals": proved_deals, "solver": SOLVER_VERSION}
    saved = json.loads(file.read_text()) if file.exists() else terms
    if saved != saved | terms:
        raise click.ClickException(f"{file} is of another experiment or solver: delete it")
    progress = Progress(**saved)

    def save_and_say(text: str) -> None:
        progress.save(file)
        click.echo(f"{text}, {progress.seconds / 60:.1f} min of processor time", err=True)

    while progress.surveyed < deals:
        last = min(progress.surveyed + DEALS_BETWEEN_SAVES, deals)
        progress.survey([f"{PREFIX}{n + 1}" for n in range(progress.surveyed, last)], BUDGETS[0])
        progress.surveyed = last
        save_and_say(f"{last:,} deals surveyed, {len(progress.undecided)} undecided")
    for budget in BUDGETS[1:]:
        if seeds := [seed for seed, tried in progress.undecided.items() if tried < budget]:
            progress.survey(seeds, budget)
            save_and_say(f"{len(progress.undecided)} undecided at a budget of {budget:,}")
    while progress.to_prove:
        progress.prove_some()
        save_and_say(f"{progress.proofs_checked:,} proofs checked")
    return progress


@click.command()
@progress_option
@click.option("--deals", default=DEALS)
@click.option("--proved-deals", default=PROVED_DEALS)
def main(file: Path, deals: int, proved_deals: int) -> None:
    progress = finished(file, deals, proved_deals)
    counts = Counter(progress.decided | {UNDECIDED: len(progress.undecided)})
    positions, seed = progress.hardest
    rows = [
        *((verdict, f"{counts[verdict]:,}") for verdict in VERDICTS),
        ("minutes of processor time", f"{progress.seconds / 60:.0f}"),
        ("the hardest deal", f"{seed}, with {positions:,} positions"),
        (f"losses among the first {proved_deals:,} whose proof holds", progress.proofs_checked),
        ("those with no proof", " ".join(progress.unproven) or "none"),
    ]
    print_table(["figure", "measured"], rows)
    raise SystemExit(bool(progress.undecided))


if __name__ == "__main__":
    main()
