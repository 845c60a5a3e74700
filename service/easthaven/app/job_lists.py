"""Finding jobs whose ids are not at hand."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from easthaven.app.kinds import KINDS
from easthaven.apps import EVERYONE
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


def everyones(store: Store, states: Sequence[str], kinds: Sequence[str]) -> Iterator[ListedJob]:
    before, wanted = None, [KINDS[name] for name in kinds]
    while True:
        page = store.jobs.page(EVERYONE, states, wanted, before, _JOBS_IN_A_STEP)
        yield from map(listed, page.jobs)
        if (before := page.last) is None:
            return


def listed(job: Job[Any, Any]) -> ListedJob:
    budget = getattr(job.request, "budget", None)
    return ListedJob(job.id, job.kind.name, job.state, job.created, job.notes["caller"], budget)
