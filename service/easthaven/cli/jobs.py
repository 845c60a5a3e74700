"""The operator's view of everyone's jobs."""

import json
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

import click

from easthaven.apps import EVERYONE
from easthaven.cli.store import data_dir_option, opened_store
from easthaven.jobs.kind import AnyKind
from easthaven.jobs.records import CANCELLED, STATES, UNFINISHED, Job, Jobs
from easthaven.kinds import KINDS

_JOBS_IN_A_PAGE = 500
_LINE = "{:32}  {:9}  {:9}  {:16}  {:>13}  {:>6}"


@click.command()
@data_dir_option
@click.option("--id", "ids", multiple=True, help="Only this job; may be repeated.")
@click.option("--kind", type=click.Choice(KINDS), help="Only jobs of this kind.")
@click.option("--caller", help="Only this caller's: an app's name, or an address.")
@click.option(
    "--state",
    type=click.Choice([*STATES, "all"]),
    help="Only jobs in this state. By default the unfinished, but all with --id or --delete.",
)
@click.option("--cancel", is_flag=True, help="Cancel the jobs that --id, --kind or --caller pick.")
@click.option(
    "--delete", is_flag=True, help="Delete the jobs that the options pick, with their rows."
)
@click.option("--json", "as_json", is_flag=True, help="Print a line of JSON for each job.")
def jobs(
    data_dir: Path | None,
    ids: tuple[str, ...],
    kind: str | None,
    caller: str | None,
    state: str | None,
    cancel: bool,
    delete: bool,
    as_json: bool,
) -> int:
    """List everyone's jobs, the newest first, or cancel or delete some."""
    if cancel and delete:
        raise click.UsageError("give --cancel or --delete, not both: deleting a job ends it too")
    if cancel and not (ids or kind or caller):
        raise click.UsageError("--cancel needs --id, --kind or --caller, to say which jobs")
    if delete and not (ids or kind or caller or state in STATES):
        raise click.UsageError("--delete needs --id, --kind, --caller or one --state, to say which")
    states = {None: STATES if ids or delete else UNFINISHED, "all": STATES}.get(state, [str(state)])
    unseen, count = set(ids), 0
    with opened_store(data_dir) as store:
        every_app = Jobs(store)
        for job in _all_of(every_app, states, [KINDS[kind]] if kind else list(KINDS.values())):
            if (ids and job.id not in ids) or caller not in (None, job.notes["caller"]):
                continue
            unseen.discard(job.id)
            if (cancel and not every_app.cancel(job.id)) or (
                delete and not every_app.delete(job.id)
            ):
                continue
            if not count and not as_json:
                click.echo(_LINE.format("id", "kind", "state", "caller", "budget", "age"))
            shown = {
                "id": job.id,
                "kind": job.kind.name,
                "state": CANCELLED if cancel else job.state,
                "created": job.created,
                "caller": job.notes["caller"],
                "budget": job.budget,
            }
            click.echo(json.dumps(shown) if as_json else _line_for(shown))
            count += 1
    for job_id in sorted(unseen):
        click.echo(f"easthaven: there is no such job as {job_id!r}", err=True)
    done = " cancelled" if cancel else " deleted" if delete else ""
    click.echo(f"{count:,} job(s){done}", err=True)
    return 1 if unseen else 0


def _all_of(jobs: Jobs, states: Sequence[str], kinds: list[AnyKind]) -> Iterator[Job[Any, Any]]:
    page = jobs.page(EVERYONE, states, kinds, None, _JOBS_IN_A_PAGE)
    yield from page.jobs
    while page.last:
        page = jobs.page(EVERYONE, states, kinds, page.last, _JOBS_IN_A_PAGE)
        yield from page.jobs


def _line_for(job: dict[str, Any]) -> str:
    budget = "-" if job["budget"] is None else f"{job['budget']:,}"
    age = _roughly((datetime.now(UTC) - datetime.fromisoformat(job["created"])).total_seconds())
    return _LINE.format(job["id"], job["kind"], job["state"], job["caller"], budget, age)


def _roughly(seconds: float) -> str:
    for unit, length in (("d", 86_400), ("h", 3600), ("min", 60)):
        if seconds >= 2 * length:
            return f"{seconds // length:.0f} {unit}"
    return f"{max(0, seconds):.0f} s"
