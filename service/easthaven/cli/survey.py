"""`easthaven survey`."""

import json
from collections.abc import Iterator
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

import click
from rich.console import Console
from rich.table import Column, Table

from easthaven import __version__
from easthaven.cli.client import Client
from easthaven.cli.many_deals import (
    deals_named_by,
    stop_on_signals,
    takes_many_deals,
    url_option,
    with_progress,
    workers_option,
)
from easthaven.cli.misreadings import note_misreadings
from easthaven.cli.options import OUTPUT, budget_option, json_option, rules_option
from easthaven.cli.output import whole_file
from easthaven.cli.survey_jobs import client_of, csv_of, figures_in, rows_of, run_survey
from easthaven.machine import cores
from easthaven.rules.options import Rules
from easthaven.solver.verdict import DEFAULT_BUDGET, UNDECIDED
from easthaven.surveys.chart import FORMATS, plot_decided
from easthaven.surveys.figures import Figures
from easthaven.surveys.model import PLAYERS, SOLVER, SurveyRequest, survey_of
from easthaven.surveys.playing import LocalSurvey
from easthaven.surveys.writing import as_csv, columns_for


@click.command()
@takes_many_deals
@budget_option(DEFAULT_BUDGET)
@click.option(
    "--player",
    type=click.Choice(PLAYERS, case_sensitive=False),
    default="solver",
    show_default=True,
)
@rules_option
@url_option
@workers_option
@click.option(
    "--data-dir",
    type=click.Path(path_type=Path),
    help="Without --url: keep the verdicts here, so that a later survey can use them.",
)
@click.option("--csv", "csv_file", type=OUTPUT, help="Write a row for each deal.")
@click.option("--outcome", type=str.lower, help="Write only the rows with this outcome.")
@click.option("--include", type=click.Choice(["moves"]), help="Write each deal's moves too.")
@click.option("--plot", type=OUTPUT, help="Chart the share decided against the budget.")
@json_option
def survey(
    rules: Rules,
    budget: int | None,
    player: str,
    url: str | None,
    workers: int | None,
    data_dir: Path | None,
    csv_file: Path | None,
    outcome: str | None,
    include: str | None,
    plot: Path | None,
    as_json: bool,
    **options: Any,
) -> None:
    """Play many deals, on the service at --url or else on this machine. Ctrl-C cancels."""
    deals = deals_named_by([csv_file, plot], **options)
    request = survey_of(rules, budget or DEFAULT_BUDGET, player, **deals)
    query = {
        name: value for name, value in {"outcome": outcome, "include": include}.items() if value
    }
    _check_outputs(request, csv_file, query, plot)
    if url and (workers or data_dir):
        raise click.UsageError("--workers and --data-dir are for a survey without --url")
    if not request.decks:
        note_misreadings(request.seeds or [request.seed_at(0)], rules)
    stop_on_signals()

    if url:
        asked = deals | {"rules": rules.as_dict(), "budget": budget, "player": player}
        results = _from_a_service(client_of(url), request, asked, query)
    else:
        results = _played_here(request, workers or cores(), data_dir, query)
    # The figures come before the files, so that a full disk does not cost them too.
    if as_json:
        surveyed = replace(request, budget=results.budget).as_dict()
        about = {"request": surveyed, "release": __version__}
        click.echo(json.dumps(results.figures.as_dict() | about))
    else:
        _print_table(results.figures.as_dict(), rules)
    if csv_file:
        with whole_file(csv_file) as file:
            file.writelines(results.csv)
    if plot:
        plot_decided(plot, {str(rules): (list(results.efforts), results.budget)}, request.count)


class _Results(NamedTuple):
    """The rows are fetched or written out only when they are iterated."""

    figures: Figures
    budget: int
    csv: Iterator[bytes]
    efforts: Iterator[int]  # the positions that each decided deal took


def _from_a_service(
    client: Client, request: SurveyRequest, asked: dict[str, Any], query: dict[str, str]
) -> _Results:
    jobs = run_survey(client, asked)
    efforts = (row["positions"] for row in rows_of(client, jobs, {}) if row["outcome"] != UNDECIDED)
    budget = jobs[0]["request"]["budget"]
    return _Results(figures_in(jobs, request), budget, csv_of(client, jobs, query), efforts)


def _played_here(
    request: SurveyRequest, processes: int, data_dir: Path | None, query: dict[str, str]
) -> _Results:
    survey = LocalSurvey(request, with_lines="include" in query)
    with ExitStack() as stack:
        if data_dir:
            # Redis's libraries are slow to load, and only this needs them.
            from easthaven.cli.store import kept_verdicts

            survey = replace(survey, open_verdicts=stack.enter_context(kept_verdicts(data_dir)))
        noted = list(with_progress("playing", request.count, survey.chunks(processes)))
    wanted = (
        deal for deal in survey.deals_in(noted) if query.get("outcome") in (None, deal.outcome)
    )
    csv = as_csv(([deal.as_dict()] for deal in wanted), columns_for(request, survey.with_lines))
    efforts = (row.positions or 0 for row, _, _ in noted if row.outcome != UNDECIDED)
    return _Results(survey.figures_of(noted), request.budget, csv, efforts)


def _check_outputs(
    request: SurveyRequest, csv_file: Path | None, query: dict[str, str], plot: Path | None
) -> None:
    if query and not csv_file:
        raise click.UsageError("--outcome and --include are for the rows that --csv writes")
    if query.get("outcome") not in (None, *request.outcomes):
        raise click.UsageError(f"--outcome must be one of {', '.join(request.outcomes)}")
    if plot and plot.suffix.lower() not in FORMATS:
        raise click.UsageError(f"--plot takes a file that ends in {', '.join(FORMATS)}")
    if plot and request.player != SOLVER:
        raise click.UsageError("--plot is for the solver: the fair player has no budget")


def _print_table(result: dict[str, Any], rules: Rules) -> None:
    numbers = [Column(name, justify="right") for name in ("deals", "share", "95% interval")]
    table = Table("", *numbers, box=None)
    for name, part in [*result["outcomes"].items(), ("frozen opening", result["frozen_openings"])]:
        interval = f"{part['low']:.2%} to {part['high']:.2%}"
        table.add_row(name, f"{part['count']:,}", f"{part['share']:.2%}", interval)
    console = Console(highlight=False)
    console.print(f"{result['deals']:,} deals under {rules}", table)
    console.print(f"Aces face down, on average: {result['hidden_aces']:.3f}")
