"""Jobs in Redis. Each change of state is one script, so a job ends only once."""

import logging
import secrets
import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime
from itertools import chain, product
from pathlib import Path
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

from redis import Redis
from redis.client import Pipeline

from easthaven.apps import EVERYONE, UNKNOWN
from easthaven.jobs.endings import Endings
from easthaven.jobs.scheduling import Queue, Size, Task, Tasks
from easthaven.store import Store, codecs
from easthaven.store.connection import SIGNS_OF_A_WHOLE_STORE, after_the_signs
from easthaven.store.keys import JOB_LISTS, JOBS, LOAD
from easthaven.store.receipts import NO_RECEIPT, RECEIPTS_LUA, Receipt
from easthaven.store.scripts import Argument, Scripts

log = logging.getLogger(__name__)

Request = TypeVar("Request")
Input = TypeVar("Input")
Result = TypeVar("Result")

QUEUED, RUNNING = UNFINISHED = ("queued", "running")
DONE, FAILED, CANCELLED = "done", "failed", "cancelled"
STATES = (*UNFINISHED, DONE, FAILED, CANCELLED)

_SECONDS_BETWEEN_LOOKS_FOR_THE_CLIENT = 1
_SCRIPTS = Scripts(RECEIPTS_LUA, Path(__file__).with_suffix(".lua"))
_SHOWING = Scripts(Path(__file__).with_name("showing.lua"))


class QueueFull(Exception):
    pass


class Caller(NamedTuple):
    app: str  # whose its jobs are
    name: str  # who takes turns and has limits: the app, or an address where there are no keys
    most_queued: int


class StoredKind(Generic[Request, Input, Result]):
    """What the store must know of a kind of job. `Kind` adds the work.

    A job's *request* is what it shows its caller, and its *input* is what the work is done on.
    """

    name: ClassVar[str]
    request_type: ClassVar[Any]
    input_type: ClassVar[Any]
    result_type: ClassVar[Any]
    is_public: ClassVar = True  # whether its caller is told of it
    is_new_work: ClassVar = True  # whether an app that is over quota is refused it
    kept_seconds: ClassVar = 7 * 24 * 3600

    @staticmethod
    def size_of(request: Request) -> Size:
        return Size.SMALL


@dataclass(frozen=True)
class JobError:
    code: str
    message: str


@dataclass(frozen=True)
class Job(Generic[Request, Result]):
    """A job as its caller may see it, without its input."""

    id: str
    kind: type[StoredKind[Request, Any, Result]]
    state: str
    created: str
    request: Request
    result: Result | None = None
    error: JobError | None = None
    notes: dict[str, str] = field(default_factory=dict)  # its other stored fields

    @property
    def ended(self) -> bool:
        return self.state not in UNFINISHED

    @property
    def budget(self) -> int | None:
        return getattr(self.request, "budget", None)


class Page(NamedTuple):
    jobs: list[Job[Any, Any]]
    last: int | None  # what to give as `before` for the next page, if there is one


class Started(NamedTuple):
    """A job as it is handed to a task, which may not know its kind."""

    kind: str
    app: str
    age: float
    request: bytes
    input: bytes | None


def timestamp(milliseconds: int | None = None) -> str:
    """Writes a time as the API does. By default it is the present."""
    seconds = time.time() if milliseconds is None else milliseconds / 1000
    moment = datetime.fromtimestamp(seconds, UTC)
    return moment.isoformat(timespec="milliseconds").replace("+00:00", "Z")


def read_job(
    kind: type[StoredKind[Request, Any, Result]], job_id: str, stored: dict[Any, Any]
) -> Job[Request, Result] | None:
    """Gives None unless the stored fields are those of a job of this kind."""
    fields = {name.decode(): value.decode() for name, value in stored.items()}
    if fields.pop("kind", None) != kind.name:
        return None
    return Job(
        job_id,
        kind,
        fields.pop("state"),
        fields.pop("created"),
        codecs.read(fields.pop("request"), kind.request_type),
        codecs.read(fields.pop("result", "null"), kind.result_type | None),
        codecs.read(fields.pop("error", "null"), JobError | None),
        fields,
    )


class Jobs:
    """The jobs of every app, for the workers and the operator."""

    def __init__(self, store: Store) -> None:
        self.store, self.tasks, self._redis = store, Tasks(store.redis), store.redis
        self._endings = Endings(store.redis, self._ended_among)

    def submit(
        self,
        kind: type[StoredKind[Request, Input, Result]],
        request: Request,
        caller: Caller,
        receipt: Receipt = NO_RECEIPT,
        unshown_input: Input | None = None,
    ) -> Job[Request, Result]:
        """Makes a job and its first task. Raises QueueFull."""
        is_a_repeat = bool(receipt.as_read)
        allowance = self.store.capacity.allowance(caller.app, is_a_repeat or not kind.is_new_work)
        job = Job(secrets.token_hex(16), kind, QUEUED, timestamp(), request)
        size = kind.size_of(request)
        task = Task(job.id, 0, 0, size.first_queue)
        fields: dict[str, Argument] = {
            "kind": kind.name,
            "state": QUEUED,
            "created": job.created,
            "kept": kind.kept_seconds,
            "size": size.value,
            "request": codecs.written(request),
        }
        if unshown_input is not None:
            fields["input"] = codecs.written(unshown_input)
        arguments = [task.id, allowance, *caller, *receipt.naming(job.id), *chain(*fields.items())]
        if not _run(self._redis, "admit", job.id, *arguments):
            raise QueueFull(
                f"{caller.most_queued:,} of your jobs are waiting already; ask again shortly"
            )
        self.tasks.enqueue(task, caller.name, size)
        return job

    def get(
        self, kind: type[StoredKind[Request, Any, Result]], job_id: str
    ) -> Job[Request, Result] | None:
        return self._get_many([(kind, job_id)])[0]

    def page(
        self,
        app: str,
        states: Sequence[str],
        kinds: Iterable[type[StoredKind[Any, Any, Any]]],
        before: int | None,
        limit: int,
    ) -> Page:
        """Lists an app's jobs, the newest first. A page is short if some have just moved on."""
        lists = list(product(states, kinds))
        latest = "+inf" if before is None else f"({before}"
        with self._redis.pipeline(transaction=False) as pipeline:
            for state, kind in lists:
                key = _list_key(app, state, kind.name)
                pipeline.zrevrangebyscore(key, latest, "-inf", 0, limit + 1, withscores=True)
            entries = sorted(
                (-int(submitted), job_id.decode(), index)
                for index, found in enumerate(pipeline.execute())
                for job_id, submitted in found
            )
        jobs = self._get_many([(lists[index][1], job_id) for _, job_id, index in entries[:limit]])
        return Page(
            [job for job in jobs if job and job.state in states],
            -entries[limit - 1][0] if len(entries) > limit else None,
        )

    def kind_of(self, job_id: str) -> str | None:
        """Names a job's kind, or gives None if there is no such job."""
        with self._redis.pipeline(transaction=False) as pipeline:
            pipeline.hget(JOBS + job_id, "kind")
            pipeline.mget(SIGNS_OF_A_WHOLE_STORE)
            kind, signs = pipeline.execute()
        after_the_signs(signs)
        return kind.decode() if kind else None

    def wait(
        self, job: Job[Request, Result], seconds: float, is_wanted: Callable[[], bool]
    ) -> Job[Request, Result] | None:
        """Gives the job as it is when it ends, when the time is up, or once it is not wanted.

        Gives None if it is deleted.
        """
        deadline = time.monotonic() + seconds

        def seconds_left() -> float:
            return max(0, deadline - time.monotonic()) if is_wanted() else 0

        with self._endings.watching(job.id) as news:
            while (found := self.get(job.kind, job.id)) and not found.ended and seconds_left():
                while (left := seconds_left()) and not news.is_set():
                    news.wait(min(left, _SECONDS_BETWEEN_LOOKS_FOR_THE_CLIENT))
                news.clear()
        return found

    def start(self, task: Task) -> Started | None:
        """Gives None if the task is not due. A job is `running` once it is in the long queue."""
        found = _run(self._redis, "start", task.job_id, task.id, int(task.queue is Queue.LONG))
        if not found:
            return None
        microseconds, kind, app, request, given = found
        return Started(kind.decode(), app.decode(), microseconds / 1e6, request, given)

    def finish(self, job_id: str, result: object) -> bool:
        return self._end_as(job_id, DONE, "result", codecs.written(result))

    def fail(self, job_id: str, code: str, message: str) -> bool:
        error = codecs.written(JobError(code, message))
        return self._end_as(job_id, FAILED, "error", error, remark=f" code={code}")

    def cancel(self, job_id: str) -> bool:
        return self._end_as(job_id, CANCELLED)

    def delete(self, job_id: str) -> bool:
        """Deletes a job and its rows. Gives False if it was not there."""
        return self._wound_up(job_id, _run(self._redis, "delete", job_id), "deleted")

    def load(self, state: str) -> dict[str, int]:
        """Counts each caller's jobs in an unfinished state, the busiest caller first."""
        counts: Any = self._redis.zrevrange(LOAD + state, 0, -1, withscores=True)
        return {caller.decode(): int(count) for caller, count in counts}

    def age_of_oldest(self, state: str, kinds: Iterable[str]) -> float:
        with self._redis.pipeline(transaction=False) as pipeline:
            for kind in kinds:
                pipeline.zrange(_list_key(EVERYONE, state, kind), 0, 0, withscores=True)
            times = [submitted / 1e6 for oldest in pipeline.execute() for _, submitted in oldest]
        return max(0, time.time() - min(times)) if times else 0

    def _get_many(
        self, wanted: Sequence[tuple[type[StoredKind[Any, Any, Any]], str]]
    ) -> list[Job[Any, Any] | None]:
        keys = [*SIGNS_OF_A_WHOLE_STORE, *(JOBS + job_id for _, job_id in wanted)]
        signs, *found = _SHOWING.call(self._redis, "shown", keys, [len(SIGNS_OF_A_WHOLE_STORE)])
        after_the_signs(signs)
        return [read_job(*each, dict(stored)) for each, stored in zip(wanted, found, strict=True)]

    def _ended_among(self, job_ids: list[str]) -> list[str]:
        with self._redis.pipeline(transaction=False) as pipeline:
            for job_id in job_ids:
                pipeline.hget(JOBS + job_id, "state")
            states = zip(job_ids, pipeline.execute(), strict=True)
        return [job_id for job_id, state in states if (state or b"").decode() not in UNFINISHED]

    def _end_as(self, job_id: str, state: str, *fields: str, remark: str = "") -> bool:
        """Gives False if the job had ended already."""
        ended = _run(self._redis, "finish", job_id, state, *fields)
        return self._wound_up(job_id, ended, state + remark)

    def _wound_up(self, job_id: str, reply: Any, outcome: str) -> bool:
        """Takes what `wind_up` gave, if the script got so far."""
        if not reply:
            return False
        kind, caller, tasks = reply
        line = "job=%s kind=%s state=%s caller=%s"
        log.info(line, job_id, kind.decode(), outcome, caller.decode())
        for task_id in tasks if outcome != DONE else ():
            self.tasks.withdraw(task_id.decode())
        return True


class AppJobs:
    """The jobs of one app. It acts on a job that it has given out, and never on a bare id."""

    def __init__(self, jobs: Jobs, caller: Caller) -> None:
        self._jobs, self._caller = jobs, caller
        self.wait = jobs.wait
        self.why_none_will_run = jobs.tasks.why_none_will_run

    def submit(
        self,
        kind: type[StoredKind[Request, Input, Result]],
        request: Request,
        receipt: Receipt = NO_RECEIPT,
        unshown_input: Input | None = None,
    ) -> Job[Request, Result]:
        return self._jobs.submit(kind, request, self._caller, receipt, unshown_input)

    def get(
        self, kind: type[StoredKind[Request, Any, Result]], job_id: str
    ) -> Job[Request, Result] | None:
        job = self._jobs.get(kind, job_id)
        return job if job and job.notes["app"] in (self._caller.app, UNKNOWN) else None

    def get_any(
        self, kinds: Mapping[str, type[StoredKind[Any, Any, Any]]], job_id: str
    ) -> Job[Any, Any] | None:
        kind = kinds.get(self._jobs.kind_of(job_id) or "")
        return self.get(kind, job_id) if kind else None

    def is_there(self, job: Job[Any, Any]) -> bool:
        return self._jobs.kind_of(job.id) is not None

    def page(
        self,
        states: Sequence[str],
        kinds: Iterable[type[StoredKind[Any, Any, Any]]],
        before: int | None,
        limit: int,
    ) -> Page:
        return self._jobs.page(self._caller.app, states, kinds, before, limit)

    def cancel(self, job: Job[Any, Any]) -> None:
        self._jobs.cancel(job.id)

    def delete(self, job: Job[Any, Any]) -> bool:
        return self._jobs.delete(job.id)


def reinstate_job(pipeline: Pipeline, job_id: str) -> None:
    """Lists a job after a restore or a migration.

    An unfinished job that has no task gets one, which `Tasks.enqueue_the_due` then gives to RQ.
    """
    _run(pipeline, "reinstate", job_id, Task(job_id, 0, 0, Queue.QUICK).id)


def _run(redis: Redis, script: str, job_id: str, *arguments: Argument) -> Any:
    return _SCRIPTS.call(redis, script, [JOBS + job_id], [job_id, *arguments])


def _list_key(app: str, state: str, kind: str) -> str:
    return f"{JOB_LISTS}{app}:{state}:{kind}"
