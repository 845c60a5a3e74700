"""A survey of any size on a service: as several jobs, if its list does not fit in one request."""

import json
import os
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, suppress
from typing import Any
from urllib.parse import urlencode

import cattrs
import click
from requests import RequestException

from easthaven.cli.client import Client, ServiceError, through_an_outage
from easthaven.cli.output import progress_bars
from easthaven.surveys.figures import Figures, Totals, figures_of
from easthaven.surveys.model import (
    MOST_DEALS_WITH_DETAILS,
    RESULT_OF,
    SOLVE,
    SurveyedDeal,
    SurveyRequest,
)

Job = dict[str, Any]

_CHUNK_BYTES = 64 * 1024
# These leave room in a body for its other fields.
_MOST_BYTES_OF = {"seeds": 250 * 1024, "decks": 250 * 1024, "games": 2040 * 1024}
_STAGES = {"queued": "waiting for a worker"}


def client_of(url: str) -> Client:
    return Client(url, os.environ.get("EASTHAVEN_API_KEY", "").strip())


def deals_from(url: str, request: SurveyRequest, budget: int | None) -> Iterator[SurveyedDeal]:
    """Has a service play a survey of games. With no budget, it uses its own default."""
    client, asked = client_of(url), request.as_dict()
    body: dict[str, Any] = {name: asked.get(name) for name in ("question", "rules", "fair")}
    body |= {"budget": budget, "games": list(map(json.loads, request.games or ()))}
    query = {"include": "moves"} if request.question == SOLVE else {}
    for row in rows_of(client, run_survey(client, body), query):
        if error := row["error"]:
            raise click.ClickException(f"the service cannot play a game: {error['message']}")
        result: Any = cattrs.structure(row["result"], RESULT_OF[request.question])
        effort = row.get("positions"), row.get("moves")
        yield SurveyedDeal(
            row["seed"], row["outcome"], *effort, line=row.get("line"), result=result
        )


def run_survey(client: Client, request: dict[str, Any]) -> list[Job]:
    """Runs a survey to its end, and gives its finished jobs in the order of their deals."""
    jobs: list[Job] = []
    request = {name: value for name, value in request.items() if value is not None}
    total = request.get("count") or sum(len(request.get(name, ())) for name in _MOST_BYTES_OF)
    bars = progress_bars()
    bar = bars.add_task(_STAGES["queued"], total=total)

    def show(job: Job) -> None:
        done = sum(each["progress"]["done"] for each in (*jobs, job))
        bars.update(bar, completed=done, description=_STAGES.get(job["state"], job["state"]))

    with ExitStack() as shown:
        for body in _bodies_for(request):
            job = client.submit("/v1/surveys", body)
            if not jobs:  # only now, so that a refusal is one line
                shown.enter_context(bars)
            jobs.append(_followed(client, job, show))
    return jobs


def figures_in(jobs: Sequence[Job], request: SurveyRequest) -> Figures:
    results = [job["result"] for job in jobs]
    versions = {result.get("solver") or result["player_version"] for result in results}
    if len(versions) > 1:
        raise click.ClickException("the service was upgraded in the middle: run the survey again")
    outcomes = Counter[str]()
    for result in results:
        outcomes.update({name: part["count"] for name, part in result["outcomes"].items()})
    frozen = sum(result["frozen_openings"]["count"] for result in results)
    aces = sum(round(result["hidden_aces"] * result["deals"]) for result in results)
    return figures_of(Totals(outcomes.total(), outcomes, frozen, aces, *versions), request)


def rows_of(client: Client, jobs: Sequence[Job], query: dict[str, str]) -> Iterator[dict[str, Any]]:
    for job in jobs:
        yield from map(json.loads, _lines_of(client, job, query, as_csv=False))


def csv_of(client: Client, jobs: Sequence[Job], query: dict[str, str]) -> Iterator[bytes]:
    for job in jobs:
        lines = _lines_of(client, job, query, as_csv=True)
        if job is not jobs[0]:
            next(lines)  # its header
        yield from lines


def _bodies_for(request: dict[str, Any]) -> Iterator[dict[str, Any]]:
    if "count" in request:
        yield request
        return
    [name] = request.keys() & _MOST_BYTES_OF.keys()
    part: list[object] = []
    size = 0
    for item in request[name]:
        more = len(json.dumps(item) + ", ")
        if size + more > _MOST_BYTES_OF[name] or len(part) == MOST_DEALS_WITH_DETAILS:
            yield request | {name: part}
            part, size = [], 0
        part.append(item)
        size += more
    yield request | {name: part}


def _followed(client: Client, job: Job, show: Callable[[Job], None]) -> Job:
    path = f"/v1/surveys/{job['id']}"
    try:
        while job["state"] in ("queued", "running"):
            show(job := _poll(client, path))
    except KeyboardInterrupt:
        with suppress(ServiceError):
            client.call("DELETE", path)
            click.echo(f"Survey {job['id']} is cancelled.", err=True)
        raise
    if job["state"] != "done":
        cause = f": {job['error']['message']}" if job["error"] else ""
        raise click.ClickException(f"the survey ended as {job['state']}{cause}")
    return job


def _poll(client: Client, path: str) -> dict[str, Any]:
    try:
        return through_an_outage(lambda: client.call("GET", f"{path}?wait=0.5"))
    except ServiceError as fault:
        raise ServiceError(f"{fault.message}; the survey is still at {path}") from None


def _lines_of(client: Client, job: Job, query: dict[str, str], as_csv: bool) -> Iterator[bytes]:
    """Downloads the rows and counts them, since a proxy may end a cut answer as a whole one."""
    path = f"/v1/surveys/{job['id']}/deals?{urlencode(query)}".rstrip("?")
    only = job["result"]["outcomes"][query["outcome"]] if "outcome" in query else None
    wanted, rows, rest = only["count"] if only else job["progress"]["done"], -as_csv, b""
    accept = "text/csv" if as_csv else "application/x-ndjson"
    with client.open("GET", path, headers={"Accept": accept}) as answer, suppress(RequestException):
        for chunk in answer.iter_content(_CHUNK_BYTES):
            *lines, rest = (rest + chunk).split(b"\n")
            rows += len(lines)
            yield from (line + b"\n" for line in lines)
    if rows != wanted:
        raise ServiceError(f"only {max(0, rows):,} of {wanted:,} rows came; they are at {path}")
