"""Finding jobs whose ids are not at hand."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from easthaven.app.kinds import KINDS
from easthaven.store import Store
from easthaven.store.jobs import Job

_JOBS_IN_A_STEP = 500


@dataclass(frozen=True)
class ListedJob:
    id: str
    kind: str
    state: str
    created: str
    caller: str
    budget: int | None


@dataclass(frozen=True)
class Page:
    jobs: list[ListedJob]
    last: int | None  # what to give as `before` for the next page, if there is one


def page_of(
    store: Store,
    caller: str,
    states: Sequence[str],
    kinds: Sequence[str],
    before: int | None,
    limit: int,
) -> Page:
    """The newest first. It has fewer than `limit` if some have just expired or moved on."""
    entries = store.job_lists.newest(caller, states, kinds, before, limit + 1)
    jobs = store.jobs.get_many([(KINDS[entry.kind], entry.job_id) for entry in entries[:limit]])
    return Page(
        [_listed(job) for job in jobs if job and job.state in states],
        entries[limit - 1].submitted if len(entries) > limit else None,
    )


def all_of(
    store: Store, caller: str, states: Sequence[str], kinds: Sequence[str]
) -> Iterator[ListedJob]:
    before = None
    while True:
        page = page_of(store, caller, states, kinds, before, _JOBS_IN_A_STEP)
        yield from page.jobs
        if (before := page.last) is None:
            return


def _listed(job: Job[Any, Any]) -> ListedJob:
    budget = getattr(job.request, "budget", None)
    return ListedJob(job.id, job.kind.name, job.state, job.created, job.notes["caller"], budget)
