"""`easthaven survey`."""

import json
import os
import signal
import time
from collections.abc import Iterator
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Any

import click
from requests import RequestException
from rich.console import Console
from rich.table import Column, Table

from easthaven.analysis.surveys import MOST_DEALS, PLAYERS, check_seeds
from easthaven.cli.chart import FORMATS, plot_decided
from easthaven.cli.client import Client, ServiceError
from easthaven.cli.files import whole_file
from easthaven.cli.options import OUTPUT, Whole, json_option, rules_option
from easthaven.cli.progress import progress_bars
from easthaven.machine import cores
from easthaven.rules.options import Rules
from easthaven.solver.verdict import DEFAULT_BUDGET, LARGEST_BUDGET, UNDECIDED

_SECONDS_OF_OUTAGE = 120
_CHUNK_BYTES = 64 * 1024
_STAGES = {"queued": "waiting for a worker"}


@click.command()
@click.option("--count", type=Whole(1, MOST_DEALS), required=True, help="How many deals.")
@click.option("--first-seed", type=Whole(0), default=1, help="1 by default.")
@click.option("--prefix", default="", help="Each seed is this, followed by its number.")
@click.option(
    "--budget",
    type=Whole(1, LARGEST_BUDGET),
    help=f"The most positions for a deal; {DEFAULT_BUDGET:,} by default.",
)
@click.option(
    "--player",
    type=click.Choice(PLAYERS, case_sensitive=False),
    default="solver",
    show_default=True,
)
@rules_option
@click.option("--url", help="A running service; its key comes from EASTHAVEN_API_KEY.")
@click.option("--workers", type=Whole(1, 1024), help="Without --url; one for each core.")
@click.option(
    "--data-dir",
    type=click.Path(path_type=Path),
    help="Without --url: keep the verdicts here, so that a later survey can use them.",
)
@click.option("--csv", "csv_file", type=OUTPUT, help="Write a row for each deal.")
@click.option("--plot", type=OUTPUT, help="Chart the share decided against the budget.")
@json_option
def survey(
    rules: Rules,
    url: str | None,
    workers: int | None,
    data_dir: Path | None,
    csv_file: Path | None,
    plot: Path | None,
    as_json: bool,
    **asked: Any,
) -> None:
    """Play many deals, on the service at --url or on one of its own. Ctrl-C cancels."""
    check_seeds(asked["prefix"], asked["first_seed"], asked["count"])
    _check_plot(plot, asked["player"])
    if url and (workers or data_dir):
        raise click.UsageError("--workers and --data-dir are for a survey without --url")
    request = {name: value for name, value in asked.items() if value is not None}
    signal.signal(signal.SIGINT, signal.default_int_handler)
    signal.signal(signal.SIGTERM, signal.default_int_handler)

    with ExitStack() as stack:
        if url:
            client = Client(url, os.environ.get("EASTHAVEN_API_KEY", "").strip())
        else:
            from easthaven.runtime.own_service import own_service  # which only Unix can import

            client = Client(stack.enter_context(own_service(workers or cores(), data_dir)))
        job = run_survey(client, request | {"rules": rules.as_dict()})
        # Before the files, so that a full disk does not cost the figures too.
        if as_json:
            click.echo(json.dumps(job["result"]))
        else:
            _print_table(job["result"], rules)
        if csv_file:
            with whole_file(csv_file) as file:
                file.writelines(_lines_of(client, job, "text/csv", header_lines=1))
        if plot:
            efforts = [
                row["positions"] for row in rows_of(client, job) if row["outcome"] != UNDECIDED
            ]
            plot_decided(plot, {str(rules): (efforts, job["request"]["budget"])}, asked["count"])


def run_survey(client: Client, request: dict[str, Any]) -> dict[str, Any]:
    """The finished job."""
    job = client.call("POST", "/v1/surveys", request)
    path = f"/v1/surveys/{job['id']}"
    try:
        with progress_bars() as progress:
            bar = progress.add_task(_STAGES["queued"], total=request["count"])
            while job["state"] in ("queued", "running"):
                job = _poll(client, path)
                stage = _STAGES.get(job["state"], job["state"])
                progress.update(bar, completed=job["progress"]["done"], description=stage)
    except KeyboardInterrupt:
        with suppress(ServiceError):
            client.call("DELETE", path)
            click.echo(f"Survey {job['id']} is cancelled.", err=True)
        raise
    if job["state"] != "done":
        cause = f": {job['error']['message']}" if job["error"] else ""
        raise click.ClickException(f"the survey ended as {job['state']}{cause}")
    return job


def rows_of(client: Client, job: dict[str, Any]) -> Iterator[dict[str, Any]]:
    return map(json.loads, _lines_of(client, job, "application/x-ndjson"))


def _lines_of(
    client: Client, job: dict[str, Any], media_type: str, header_lines: int = 0
) -> Iterator[bytes]:
    """They are counted, since a proxy may end a cut answer as if it were whole."""
    path, wanted, count, rest = f"/v1/surveys/{job['id']}/deals", job["progress"]["done"], 0, b""
    with client.open("GET", path, accept=media_type) as answer, suppress(RequestException):
        for chunk in answer.iter_content(_CHUNK_BYTES):
            *lines, rest = (rest + chunk).split(b"\n")
            count += len(lines)
            yield from (line + b"\n" for line in lines)
    if (rows := max(0, count - header_lines)) != wanted:
        raise ServiceError(f"only {rows:,} of {wanted:,} rows came; they are still at {path}")


def _poll(client: Client, path: str) -> dict[str, Any]:
    """The job outlasts a restart of the service, so this does too."""
    deadline = time.monotonic() + _SECONDS_OF_OUTAGE
    while True:
        try:
            return client.call("GET", f"{path}?wait=0.5")
        except ServiceError as fault:
            if time.monotonic() > deadline:
                raise ServiceError(f"{fault.message}; the survey is still at {path}") from None
            time.sleep(1)


def _check_plot(plot: Path | None, player: str) -> None:
    if plot and plot.suffix.lower() not in FORMATS:
        raise click.UsageError(f"--plot takes a file that ends in {', '.join(FORMATS)}")
    if plot and player != "solver":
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
