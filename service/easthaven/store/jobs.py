"""The jobs that clients know. Each change of state is one script, so a job ends only once."""

import json
import secrets
import time
from dataclasses import dataclass, field
from datetime import UTC, datetime
from itertools import chain
from typing import Any, Generic

from redis import Redis
from rq.job import Job as RQJob

from easthaven.store.connection import LONGEST_BLOCK_SECONDS
from easthaven.store.kinds import Input, JobKind, Request, Result
from easthaven.store.tasks import Tasks

STATES = QUEUED, RUNNING, DONE, FAILED, CANCELLED = (
    "queued",
    "running",
    "done",
    "failed",
    "cancelled",
)

_WAITING = "easthaven:waiting"  # queued job -> when it was made

# Follows the task's enqueueing in one transaction, and undoes it if too many jobs are waiting.
_ADMIT = """
local job, waiting, queue, task = unpack(KEYS)
local id, most, now = unpack(ARGV)
if redis.call('ZCARD', waiting) >= tonumber(most) then
  redis.call('RPOP', queue)
  redis.call('DEL', task)
  return 0
end
redis.call('ZADD', waiting, now, id)
return redis.call('HSET', job, 'queue', queue, unpack(ARGV, 4))
"""

_START = """
local job, waiting = unpack(KEYS)
if redis.call('HGET', job, 'state') == 'queued' then
  redis.call('HSET', job, 'state', 'running')
  redis.call('ZREM', waiting, ARGV[1])
end
return redis.call('HMGET', job, 'state', 'request', 'input')
"""

_END = """
local job, waiting, task = unpack(KEYS)
local id = ARGV[1]
local state, queue, kept = unpack(redis.call('HMGET', job, 'state', 'queue', 'kept'))
if state ~= 'queued' and state ~= 'running' then return 0 end
-- A removal comes first: a full Redis lets a script go on once it has written.
if redis.call('ZREM', waiting, id) == 1 and redis.call('LREM', queue, -1, id) == 1 then
  redis.call('DEL', task)
end
redis.call('HSET', job, unpack(ARGV, 2))
redis.call('EXPIRE', job, kept)
redis.call('EXPIRE', job .. ':rows', kept)
redis.call('XADD', job .. ':ended', '*', 'ended', 1)
redis.call('EXPIRE', job .. ':ended', 10)
return 1
"""


class QueueFull(Exception):
    pass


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
    notes: dict[str, str] = field(default_factory=dict)  # what else the store keeps for its kind

    @property
    def ended(self) -> bool:
        return self.state not in (QUEUED, RUNNING)


def timestamp() -> str:
    return datetime.now(UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z")


def job_key(job_id: str) -> str:
    return f"easthaven:job:{job_id}"


class Jobs:
    def __init__(self, redis: Redis, tasks: Tasks) -> None:
        self._redis = redis
        self._tasks = tasks
        self._start = redis.register_script(_START)
        self._end = redis.register_script(_END)

    def submit(
        self,
        kind: JobKind[Request, Input, Result],
        request: Request,
        given: Input,
        most_waiting: int,
    ) -> Job[Request, Result]:
        """Makes a job and its first task. Raises QueueFull."""
        job = Job(secrets.token_hex(16), kind, QUEUED, timestamp(), request)
        queue = self._tasks.queues[kind.queue].key
        keys = [job_key(job.id), _WAITING, queue, RQJob.key_for(job.id)]
        fields = {
            "kind": kind.name,
            "state": QUEUED,
            "created": job.created,
            "kept": str(kind.kept_seconds),
            "request": _json(kind.request.write(request)),
            "input": _json(kind.input.write(given)),
        }
        arguments = [job.id, str(most_waiting), str(time.time()), *chain(*fields.items())]
        with self._redis.pipeline() as pipeline:
            self._tasks.enqueue(pipeline, kind.queue, job.id, kind.name, job.id)
            pipeline.eval(_ADMIT, len(keys), *keys, *arguments)
            if not pipeline.execute()[-1]:
                raise QueueFull(f"{most_waiting:,} jobs are waiting already; ask again shortly")
        return job

    def get(self, kind: JobKind[Request, Any, Result], job_id: str) -> Job[Request, Result] | None:
        return _job(kind, job_id, self._redis.hgetall(job_key(job_id)))

    def is_running(self, job_id: str) -> bool:
        return self._redis.hget(job_key(job_id), "state") == RUNNING.encode()

    def wait(self, job: Job[Request, Result], seconds: float) -> Job[Request, Result]:
        """The job as it is when it ends, or when the time is up."""
        deadline = time.monotonic() + seconds
        while not job.ended and (left := deadline - time.monotonic()) > 0:
            milliseconds = max(1, round(1000 * min(left, LONGEST_BLOCK_SECONDS)))
            with self._redis.pipeline(transaction=False) as pipeline:
                pipeline.xread({f"{job_key(job.id)}:ended": 0}, block=milliseconds)
                pipeline.hgetall(job_key(job.id))
                job = _job(job.kind, job.id, pipeline.execute()[1]) or job
        return job

    def start(self, kind: JobKind[Any, Input, Any], job_id: str) -> Input | None:
        """The input of the job, which is now running, or None if it has ended."""
        state, request, given = self._start([job_key(job_id), _WAITING], [job_id])
        if state != RUNNING.encode():
            return None
        if given is None:
            return kind.input_from(kind.request.read(json.loads(request)))
        return kind.input.read(json.loads(given))

    def finish(self, kind: JobKind[Any, Any, Result], job_id: str, result: Result) -> bool:
        return self._end_as(job_id, DONE, "result", _json(kind.result.write(result)))

    def fail(self, job_id: str, code: str, message: str) -> bool:
        return self._end_as(job_id, FAILED, "error", _json({"code": code, "message": message}))

    def cancel(self, job_id: str) -> bool:
        return self._end_as(job_id, CANCELLED)

    def backlog(self) -> tuple[int, float]:
        """How many jobs are waiting, and for how many seconds the oldest has."""
        with self._redis.pipeline() as pipeline:
            pipeline.zcard(_WAITING)
            pipeline.zrange(_WAITING, 0, 0, withscores=True)
            count, oldest = pipeline.execute()
        return count, max(0, time.time() - oldest[0][1]) if oldest else 0

    def _end_as(self, job_id: str, state: str, *fields: str) -> bool:
        """False if the job had ended already."""
        keys = [job_key(job_id), _WAITING, RQJob.key_for(job_id)]
        return bool(self._end(keys, [job_id, "state", state, *fields]))


def _json(value: object) -> str:
    return json.dumps(value, separators=(",", ":"))


def _job(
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
