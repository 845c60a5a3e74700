"""The jobs that clients know. Each change of state is one script, so a job ends only once."""

import json
import logging
import secrets
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime
from itertools import chain
from typing import Any, Generic, NamedTuple

from redis import Redis
from redis.client import Pipeline

from easthaven.store import gate
from easthaven.store.connection import LONGEST_BLOCK_SECONDS
from easthaven.store.job_kind import Input, JobKind, Request, Result
from easthaven.store.job_lists import LOAD, RELIST, JobLists
from easthaven.store.keys import APPS, DUE_TASKS, PARTS_OF_A_JOB, job_key
from easthaven.store.lanes import Lane, Task
from easthaven.store.room import Room
from easthaven.store.tasks import Tasks

log = logging.getLogger(__name__)

STATES = QUEUED, RUNNING, DONE, FAILED, CANCELLED = (
    "queued",
    "running",
    "done",
    "failed",
    "cancelled",
)
UNFINISHED = (QUEUED, RUNNING)

_PRELUDE = f"""{RELIST}
local job, due = unpack(KEYS)
local id = ARGV[1]
local first_task, past_last_task = '[' .. id .. '-', '(' .. id .. '.'
"""

_ADMIT = f"""{_PRELUDE}
local task, app, caller, most = ARGV[2], ARGV[3], ARGV[4], tonumber(ARGV[5])
if tonumber(redis.call('ZSCORE', '{LOAD}{QUEUED}', caller) or 0) >= most then return 0 end
redis.call('HSET', job, 'app', app, 'caller', caller, 'submitted', microseconds(), unpack(ARGV, 6))
redis.call('SADD', '{APPS}', app)
redis.call('ZADD', due, 0, task)
relist(job, id)
return 1
"""

_REINSTATE = f"""{_PRELUDE}
local task, listed_under = ARGV[2], ARGV[3]
if redis.call('EXISTS', job) == 0 then return end
redis.call('HSETNX', job, 'app', listed_under)
unlist(job, id)
redis.call('HSET', job, unpack(ARGV, 4))
redis.call('SADD', '{APPS}', redis.call('HGET', job, 'app'))
relist(job, id)
if not is_unfinished(redis.call('HGET', job, 'state')) then
  redis.call('ZREMRANGEBYLEX', due, first_task, past_last_task)
elseif redis.call('ZLEXCOUNT', due, first_task, past_last_task) == 0 then
  redis.call('ZADD', due, 0, task)
end
"""

_START = f"""{_PRELUDE}
local task, runs_to_its_end = ARGV[2], ARGV[3] == '1'
if not redis.call('ZSCORE', due, task) then return end
local state, submitted = unpack(redis.call('HMGET', job, 'state', 'submitted'))
if state == 'queued' and runs_to_its_end then
  redis.call('HSET', job, 'state', 'running')
  relist(job, id)
end
local stored = redis.call('HMGET', job, 'kind', 'caller', 'request', 'input')
return {{microseconds() - submitted, unpack(stored)}}
"""

_END = f"""{_PRELUDE}
local state, kept, kind, caller =
  unpack(redis.call('HMGET', job, 'state', 'kept', 'kind', 'caller'))
if not is_unfinished(state) then return end
local tasks = redis.call('ZRANGEBYLEX', due, first_task, past_last_task)
-- A removal comes first: a full Redis lets a script go on once it has written.
redis.call('ZREMRANGEBYLEX', due, first_task, past_last_task)
redis.call('HSET', job, unpack(ARGV, 2))
relist(job, id)
redis.call('EXPIRE', job, kept)
for _, part in ipairs({{'{"', '".join(PARTS_OF_A_JOB)}'}}) do
  redis.call('EXPIRE', job .. part, kept)
end
redis.call('XADD', job .. ':ended', '*', 'ended', 1)
redis.call('EXPIRE', job .. ':ended', 10)
return {{kind, caller, tasks}}
"""


class QueueFull(Exception):
    pass


class Caller(NamedTuple):
    app: str  # whose the job is
    name: str  # who takes turns and has limits: the app, or an address where there are no keys
    most_queued: int


@dataclass(frozen=True)
class JobError:
    code: str
    message: str


@dataclass(frozen=True)
class Job(Generic[Request, Result]):
    """As its caller may see it. Its input is not here: only `Jobs.start` reads that."""

    id: str
    kind: JobKind[Request, Any, Result]
    state: str
    created: str
    request: Request
    result: Result | None = None
    error: JobError | None = None
    notes: dict[str, str] = field(default_factory=dict)  # what else the store keeps of it

    @property
    def ended(self) -> bool:
        return self.state not in UNFINISHED

    @property
    def app(self) -> str:
        return self.notes["app"]


class Page(NamedTuple):
    jobs: list[Job[Any, Any]]
    last: int | None  # what to give as `before` for the next page, if there is one


class Started(NamedTuple):
    """A job as it is handed to a task, which may not know its kind."""

    kind: str
    caller: str
    age: float
    request: bytes
    input: bytes | None

    def input_as(self, kind: JobKind[Any, Input, Any]) -> Input:
        if self.input is None:
            return kind.input_from(kind.request.read(json.loads(self.request)))
        return kind.input.read(json.loads(self.input))


def timestamp(milliseconds: int | None = None) -> str:
    """Now, by default."""
    seconds = time.time() if milliseconds is None else milliseconds / 1000
    moment = datetime.fromtimestamp(seconds, UTC)
    return moment.isoformat(timespec="milliseconds").replace("+00:00", "Z")


class Jobs:
    def __init__(self, redis: Redis, tasks: Tasks, lists: JobLists, room: Room) -> None:
        self._redis, self._tasks, self._lists, self._room = redis, tasks, lists, room
        self._admit = redis.register_script(_ADMIT)
        self._reinstate = redis.register_script(_REINSTATE)
        self._start = redis.register_script(_START)
        self._end = redis.register_script(_END)

    def submit(
        self, kind: JobKind[Request, Input, Result], request: Request, given: Input, caller: Caller
    ) -> Job[Request, Result]:
        """Makes a job and its first task. Raises QueueFull."""
        self._room.require()
        job = Job(secrets.token_hex(16), kind, QUEUED, timestamp(), request)
        size = kind.size(request)
        task = Task(job.id, 0, 0, size.first_lane)
        fields = {
            "kind": kind.name,
            "state": QUEUED,
            "created": job.created,
            "kept": str(kind.kept_seconds),
            "size": size.value,
            "request": _json(kind.request.write(request)),
        }
        if given is not request:
            fields["input"] = _json(kind.input.write(given))
        if not self._admit(_keys(job.id), [job.id, task.id, *caller, *chain(*fields.items())]):
            raise QueueFull(
                f"{caller.most_queued:,} of your jobs are waiting already; ask again shortly"
            )
        self._tasks.enqueue(task, caller.name, size)
        return job

    def reinstate(
        self, pipeline: Pipeline, job_id: str, listed_under: str, fields: dict[str, str]
    ) -> None:
        """Lists a job that a backup or a migration brings, and sees that it has a task if need be.

        `fields` are set first, and include its `app` and `caller`. The task is only made due:
        `Tasks.enqueue_the_due` gives it to RQ.
        """
        task = Task(job_id, 0, 0, Lane.QUICK)
        arguments = [job_id, task.id, listed_under, *chain(*fields.items())]
        self._reinstate(_keys(job_id), arguments, pipeline)

    def get(self, kind: JobKind[Request, Any, Result], job_id: str) -> Job[Request, Result] | None:
        return self._get_many([(kind, job_id)])[0]

    def page(
        self,
        app: str,
        states: Sequence[str],
        kinds: Sequence[JobKind[Any, Any, Any]],
        before: int | None,
        limit: int,
    ) -> Page:
        """The newest come first. It has fewer than `limit` if some have expired or moved on."""
        by_name = {kind.name: kind for kind in kinds}
        entries = self._lists.newest(app, states, list(by_name), before, limit + 1)
        jobs = self._get_many([(by_name[entry.kind], entry.job_id) for entry in entries[:limit]])
        return Page(
            [job for job in jobs if job and job.state in states],
            entries[limit - 1].submitted if len(entries) > limit else None,
        )

    def _get_many(
        self, wanted: Sequence[tuple[JobKind[Any, Any, Any], str]]
    ) -> list[Job[Any, Any] | None]:
        with self._redis.pipeline(transaction=False) as pipeline:
            for _, job_id in wanted:
                pipeline.hgetall(job_key(job_id))
            pipeline.mget(gate.KEYS)
            *found, at_the_gate = pipeline.execute()
        gate.passed(at_the_gate)
        return [job_in(*each, stored) for each, stored in zip(wanted, found, strict=True)]

    def wait(
        self,
        job: Job[Request, Result],
        seconds: float,
        is_wanted: Callable[[], bool] = lambda: True,
    ) -> Job[Request, Result]:
        """The job as it is when it ends, when the time is up, or soon after it is not wanted."""
        deadline, key = time.monotonic() + seconds, job_key(job.id)
        while (left := deadline - time.monotonic()) > 0 and is_wanted():
            milliseconds = max(1, round(1000 * min(left, LONGEST_BLOCK_SECONDS)))
            with self._redis.pipeline(transaction=False) as pipeline:
                pipeline.xread({f"{key}:ended": 0}, block=milliseconds)
                pipeline.hget(key, "state")
                if (pipeline.execute()[1] or b"").decode() not in UNFINISHED:
                    break
        return self.get(job.kind, job.id) or job

    def start(self, task: Task) -> Started | None:
        """None if the task is not due. A job is `running` from its first turn in the long lane."""
        arguments = [task.job_id, task.id, str(int(task.lane is Lane.LONG))]
        if not (found := self._start(_keys(task.job_id), arguments)):
            return None
        microseconds, kind, caller, request, given = found
        return Started(kind.decode(), caller.decode(), microseconds / 1e6, request, given)

    def still_needs(self, task: Task) -> bool:
        return self._redis.zscore(DUE_TASKS, task.id) is not None

    def finish(self, kind: JobKind[Any, Any, Result], job_id: str, result: Result) -> bool:
        return self._end_as(job_id, DONE, {"result": _json(kind.result.write(result))})

    def fail(self, job_id: str, code: str, message: str) -> bool:
        error = _json({"code": code, "message": message})
        return self._end_as(job_id, FAILED, {"error": error}, f" code={code}")

    def cancel(self, job_id: str) -> bool:
        return self._end_as(job_id, CANCELLED, {})

    def discard(self, job_id: str) -> None:
        """Of a job that no caller knows."""
        self.cancel(job_id)
        self._redis.delete(*(job_key(job_id) + part for part in ("", *PARTS_OF_A_JOB)))

    def _end_as(self, job_id: str, state: str, fields: dict[str, str], remark: str = "") -> bool:
        """False if the job had ended already."""
        ended = self._end(_keys(job_id), [job_id, "state", state, *chain(*fields.items())])
        if not ended:
            return False
        kind, caller, tasks = ended
        line = "job=%s kind=%s state=%s%s caller=%s"
        log.info(line, job_id, kind.decode(), state, remark, caller.decode())
        for task_id in tasks if state != DONE else ():
            self._tasks.withdraw(task_id.decode())
        return True


def _keys(job_id: str) -> list[str]:
    return [job_key(job_id), DUE_TASKS]


def _json(value: object) -> str:
    return json.dumps(value, separators=(",", ":"))


def job_in(
    kind: JobKind[Request, Any, Result], job_id: str, stored: dict[Any, Any]
) -> Job[Request, Result] | None:
    """None unless there is such a job, and it is of this kind."""
    fields = {name.decode(): value.decode() for name, value in stored.items() if name != b"input"}
    if fields.pop("kind", None) != kind.name:
        return None
    result, error = (json.loads(fields.pop(name, "null")) for name in ("result", "error"))
    return Job(
        job_id,
        kind,
        fields.pop("state"),
        fields.pop("created"),
        kind.request.read(json.loads(fields.pop("request"))),
        None if result is None else kind.result.read(result),
        None if error is None else JobError(error["code"], error["message"]),
        fields,
    )
