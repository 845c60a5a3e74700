"""Writes docs/winnability.md and its chart from the service's own surveys.

python -m benchmarks.winnability --data-dir DIR

It also finishes `benchmarks.experiment`, if that has not been done.
"""

from dataclasses import replace
from pathlib import Path
from string import Template
from tempfile import TemporaryDirectory
from typing import Any

import click

import easthaven
from benchmarks import experiment
from easthaven.analysis.proofs import DEFAULT_PROOF_BUDGET
from easthaven.cli.client import Client
from easthaven.cli.survey_jobs import rows_of, run_survey
from easthaven.machine import cores
from easthaven.player.hints import PLAYER_VERSION
from easthaven.rules.options import OPTIONS, PRESETS, Rules
from easthaven.solver.search import search
from easthaven.solver.shortcuts import NO_SHORTCUTS
from easthaven.solver.verdict import (
    DEFAULT_BUDGET,
    SOLVER_VERSION,
    UNDECIDED,
    UNWINNABLE,
    VERDICTS,
    WINNABLE,
)
from easthaven.surveys.chart import plot_decided
from easthaven.surveys.figures import share
from harness.report import markdown_table
from harness.service import Service
from harness.tables import start_of

HERE = Path(__file__).parent
DOCS = HERE.parent / "docs"
UNPROVEN = DOCS / "unproven-seeds.txt"
DEALS, OPTION_DEALS, FAIR_DEALS, PROOF_DEALS = 100_000, 10_000, 10_000, 3000
ONE_CARD_DEALS, ONE_CARD_BUDGETS = 10_000, (DEFAULT_BUDGET, 10_000_000)
PLAIN_BUDGET = 300_000
NOT_LOST_IN_THE_PAPER = 1_655_944 + 1_887


def survey(client: Client, rules: Rules, count: int, **more: object) -> dict[str, Any]:
    return run_survey(client, {"rules": rules.as_dict(), "count": count, **more})[0]


def shares(job: dict[str, Any]) -> list[str]:
    """The three outcomes, and the range that counts the undecided against us at both ends."""
    parts = job["result"]["outcomes"]
    span = f"{parts['winnable']['low']:.2%} to {1 - parts['unwinnable']['low']:.2%}"
    return [*(f"{parts[kind]['share']:.2%}" for kind in VERDICTS), span]


def with_interval(part: dict[str, float]) -> str:
    return f"{part['share']:.1%} ({part['low']:.1%} to {part['high']:.1%})"


def published(progress_file: Path) -> dict[str, str]:
    done = experiment.finished(progress_file, experiment.DEALS, cores())
    UNPROVEN.write_text("".join(f"{seed}\n" for seed in done.unproven))
    won = share(done.decided[WINNABLE], done.deals)
    positions, hardest = done.hardest
    counts = done.decided | {
        UNDECIDED: len(done.undecided),
        "deals": done.deals,
        **{f"minutes_{stage}": round(minutes) for stage, minutes in done.minutes.items()},
        "surplus": won.count - NOT_LOST_IN_THE_PAPER,
        "unproven": len(done.unproven),
        "proof_budget": experiment.PROOF_BUDGETS[-1],
        "proofs": done.proofs_checked,
        "budget": experiment.BUDGETS[0],
        "positions": positions,
    }
    figures = {name: f"{count:,}" for name, count in counts.items()}
    figures |= {"share": f"{won.share:.3%} ± {(won.high - won.low) / 2:.3%}", "hardest": hardest}
    figures["proven_share"] = f"{done.proofs_checked / done.decided[UNWINNABLE]:.2%}"
    return {f"experiment_{name}": figure for name, figure in figures.items()}


def one_card(progress_file: Path) -> dict[str, str]:
    fresh = experiment.Progress(ONE_CARD_DEALS, SOLVER_VERSION, rules="one_card", prefix="")
    done = experiment.solved(progress_file, fresh, ONE_CARD_BUDGETS, cores())
    won, lost = (share(done.decided[kind], done.deals) for kind in (WINNABLE, UNWINNABLE))
    counts = done.decided | {UNDECIDED: len(done.undecided), "deals": done.deals}
    figures = {name: f"{count:,}" for name, count in counts.items()} | {
        "budget": f"{ONE_CARD_BUDGETS[-1]:,}",
        "share": f"{won.share:.1%}",
        "span": f"{won.low:.1%} to {1 - lost.low:.1%}",
    }
    return {f"settled_{name}": figure for name, figure in figures.items()}


def presets(client: Client) -> str:
    rows, efforts = [], {}
    for name, rules in PRESETS.items():
        job = survey(client, rules, DEALS)
        rows.append([f"`{name}`", *shares(job)])
        decided = [
            row["positions"] for row in rows_of(client, [job]) if row["outcome"] != UNDECIDED
        ]
        efforts[name] = decided, DEFAULT_BUDGET
    plot_decided(DOCS / "winnability.png", efforts, DEALS)
    return markdown_table(["preset", *VERDICTS, "true winnable share"], rows)


def proven_losses() -> str:
    rows = []
    for name in PRESETS:
        solved = easthaven.survey(PROOF_DEALS, rules=name).rows
        lost = [row.seed for row in solved if row.outcome == UNWINNABLE]
        tried = experiment.Progress(PROOF_DEALS, SOLVER_VERSION, rules=name)
        if lost:
            tried.prove(lost, DEFAULT_PROOF_BUDGET, cores())
        share = f"{tried.proofs_checked / len(lost):.1%}" if lost else ""
        rows.append([f"`{name}`", f"{len(lost):,}", f"{tried.proofs_checked:,}", share])
    return markdown_table(["preset", "lost", "with a proof", "share"], rows)


def options(client: Client) -> str:
    classic = Rules()
    changes = {"nothing": classic} | {
        f"`{option}={value}`".lower(): changed
        for option, values in OPTIONS.items()
        for value in values
        if (changed := replace(classic, **{option: value})) != classic
    }
    jobs = {name: survey(client, rules, OPTION_DEALS) for name, rules in changes.items()}

    def bounds(name: str) -> tuple[float, float]:
        parts = jobs[name]["result"]["outcomes"]
        return 100 * parts["winnable"]["share"], 100 - 100 * parts["unwinnable"]["share"]

    least, most = bounds("nothing")
    worth = {n: f"{bounds(n)[0] - most:+.1f} to {bounds(n)[1] - least:+.1f}" for n in jobs}
    rows = [[n, *shares(jobs[n])[:3], "" if n == "nothing" else worth[n]] for n in jobs]
    return markdown_table(["changed from `classic`", *VERDICTS, "worth, in points"], rows)


def fair_play(client: Client) -> str:
    jobs = {name: survey(client, PRESETS[name], FAIR_DEALS, player="fair") for name in PRESETS}
    rows = [[f"`{n}`", with_interval(job["result"]["outcomes"]["won"])] for n, job in jobs.items()]
    return markdown_table(["preset", "won (95% interval)"], rows)


def study(client: Client) -> dict[str, str]:
    jobs = {name: survey(client, PRESETS[name], 3000) for name in ("open", "loose")}
    figures = {}
    for name, job in [*jobs.items(), ("one_card", survey(client, PRESETS["one_card"], 300))]:
        result = job["result"]
        for kind, part in [*result["outcomes"].items(), ("frozen", result["frozen_openings"])]:
            figures[f"{name}_{kind}"] = with_interval(part)
        figures[f"{name}_aces"] = f"{result['hidden_aces']:.2f}"

    lost = [row["seed"] for row in rows_of(client, [jobs["open"]]) if row["outcome"] == UNWINNABLE]
    plain = {
        s: search(start_of(s), PRESETS["open"], PLAIN_BUDGET, passes=[NO_SHORTCUTS]) for s in lost
    }
    assert not any(result.solution for result in plain.values()), "a stored loss can be won"
    sizes = {seed: r.positions for seed, r in plain.items() if r.verdict == UNWINNABLE}
    smallest = min(sizes, key=sizes.__getitem__)
    return figures | {
        "lost": f"{len(lost)}",
        "plainly_lost": f"{len(sizes)}",
        "plainly_lost_share": f"{len(sizes) / 3000:.1%}",
        "smallest_seed": smallest,
        "smallest_positions": f"{sizes[smallest]}",
    }


@click.command()
@click.option("--data-dir", type=Path, help="Keeps the verdicts, so that a second run is quick.")
@experiment.progress_option
def main(data_dir: Path | None, file: Path) -> None:
    with (
        TemporaryDirectory() as scratch,
        Service((data_dir or Path(scratch)).absolute(), workers=cores()) as service,
    ):
        client = Client(service.url)
        parts = {part.__name__: part(client) for part in (presets, options, fair_play)}
        parts |= study(client)
    parts["proven_losses"] = proven_losses()
    parts |= published(file) | one_card(file.with_name("one_card.json"))
    sizes = {
        "deals": DEALS,
        "option_deals": OPTION_DEALS,
        "fair_deals": FAIR_DEALS,
        "proof_deals": PROOF_DEALS,
        "budget": DEFAULT_BUDGET,
        "plain_budget": PLAIN_BUDGET,
    }
    parts |= {name: f"{size:,}" for name, size in sizes.items()}
    template = Template((HERE / "winnability.template.md").read_text())
    text = template.substitute(parts, solver=SOLVER_VERSION, player=PLAYER_VERSION)
    (DOCS / "winnability.md").write_text(text)


if __name__ == "__main__":
    main()
