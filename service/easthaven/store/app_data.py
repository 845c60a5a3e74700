"""The store as one app has it. What belongs to another app does not exist here."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from easthaven.analysis.surveys import Row
from easthaven.apps import UNKNOWN
from easthaven.store import Store
from easthaven.store.contests import Contests
from easthaven.store.games import Games
from easthaven.store.job_kind import Input, JobKind, Request, Result
from easthaven.store.jobs import Caller, Job, Page
from easthaven.store.names import Names


class AppData:
    """A job is acted on by the object that `job` or `submit` gave, and never by a bare id."""

    def __init__(self, store: Store, caller: Caller) -> None:
        self._store, self._caller = store, caller
        self.verdicts = store.verdicts  # which all apps share
        self.names = Names(store.redis, store.room, caller.app)
        self.contests = Contests(store.redis, self.names, caller.app)
        self.games = Games(store.redis, caller.app)

    def require_room(self) -> None:
        self._store.room.require()

    def why_no_job_will_run(self) -> str | None:
        return self._store.tasks.why_none_will_run()

    def submit(
        self, kind: JobKind[Request, Input, Result], request: Request, given: Input
    ) -> Job[Request, Result]:
        """Raises QueueFull."""
        return self._store.jobs.submit(kind, request, given, self._caller)

    def job(self, kind: JobKind[Request, Any, Result], job_id: str) -> Job[Request, Result] | None:
        job = self._store.jobs.get(kind, job_id)
        return job if job and job.app in (self._caller.app, UNKNOWN) else None

    def page_of_jobs(
        self,
        states: Sequence[str],
        kinds: Sequence[JobKind[Any, Any, Any]],
        before: int | None,
        limit: int,
    ) -> Page:
        return self._store.jobs.page(self._caller.app, states, kinds, before, limit)

    def wait(
        self,
        job: Job[Request, Result],
        seconds: float,
        is_wanted: Callable[[], bool] = lambda: True,
    ) -> Job[Request, Result]:
        return self._store.jobs.wait(job, seconds, is_wanted)

    def cancel(self, job: Job[Any, Any]) -> None:
        self._store.jobs.cancel(job.id)

    def discard(self, job: Job[Any, Any]) -> None:
        self._store.jobs.discard(job.id)

    def rows_of(self, survey: Job[Any, Any]) -> Iterator[list[tuple[int, Row]]]:
        return self._store.surveys.pages(survey.id)
