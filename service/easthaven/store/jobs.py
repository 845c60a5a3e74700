"""The jobs that clients know. Each change of state is one script, so a job ends only once."""

import json
import secrets
import time
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Any

from redis import Redis
from rq.job import Job as RQJob

from easthaven.store.connection import LONGEST_BLOCK_SECONDS
from easthaven.store.tasks import INTERACTIVE, Tasks

STATES = QUEUED, RUNNING, DONE, FAILED, CANCELLED = (
    "queued",
    "running",
    "done",
    "failed",
    "cancelled",
)
KEPT_SECONDS = 7 * 24 * 3600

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
return redis.call('HGETALL', job)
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
class Job:
    id: str | None  # None for an answer that needed no job
    kind: str
    state: str
    created: str
    request: dict[str, Any]
    result: dict[str, Any] | None = None
    error: dict[str, str] | None = None
    notes: dict[str, str] = field(default_factory=dict)  # what its kind keeps besides

    @property
    def ended(self) -> bool:
        return self.state not in (QUEUED, RUNNING)

    def as_dict(self) -> dict[str, Any]:
        return {
            "id": self.id,
            "state": self.state,
            "created": self.created,
            "request": self.request,
            "result": self.result,
            "error": self.error,
        }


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
        kind: str,
        request: dict[str, Any],
        most_waiting: int,
        queue: str = INTERACTIVE,
        kept_seconds: int = KEPT_SECONDS,
    ) -> Job:
        """Makes a job and its first task, which calls the job function named `kind`."""
        job_id = secrets.token_hex(16)
        job = Job(job_id, kind, QUEUED, timestamp(), request)
        keys = [job_key(job_id), _WAITING, self._tasks.queues[queue].key, RQJob.key_for(job_id)]
        fields = ["kind", kind, "state", QUEUED, "created", job.created, "kept", str(kept_seconds)]
        fields += ["request", json.dumps(request, separators=(",", ":"))]
        with self._redis.pipeline() as pipeline:
            self._tasks.enqueue(pipeline, queue, job_id, kind, job_id)
            pipeline.eval(_ADMIT, len(keys), *keys, job_id, most_waiting, time.time(), *fields)
            if not pipeline.execute()[-1]:
                raise QueueFull(f"{most_waiting:,} jobs are waiting already; ask again shortly")
        return job

    def get(self, job_id: str) -> Job | None:
        return _job(job_id, self._redis.hgetall(job_key(job_id)))

    def is_running(self, job_id: str) -> bool:
        return self._redis.hget(job_key(job_id), "state") == RUNNING.encode()

    def wait(self, job: Job, seconds: float) -> Job:
        """The job as it is when it ends, or when the time is up."""
        deadline = time.monotonic() + seconds
        while job.id and not job.ended and (left := deadline - time.monotonic()) > 0:
            milliseconds = max(1, round(1000 * min(left, LONGEST_BLOCK_SECONDS)))
            with self._redis.pipeline(transaction=False) as pipeline:
                pipeline.xread({f"{job_key(job.id)}:ended": 0}, block=milliseconds)
                pipeline.hgetall(job_key(job.id))
                job = _job(job.id, pipeline.execute()[1]) or job
        return job

    def start(self, job_id: str) -> Job | None:
        """The job, now running, or None if it has ended."""
        flat = self._start([job_key(job_id), _WAITING], [job_id])
        job = _job(job_id, dict(zip(flat[::2], flat[1::2], strict=True)))
        return job if job and not job.ended else None

    def finish(self, job_id: str, result: dict[str, Any] | None) -> bool:
        return self._end_as(job_id, DONE, "result", json.dumps(result, separators=(",", ":")))

    def fail(self, job_id: str, code: str, message: str) -> bool:
        return self._end_as(job_id, FAILED, "error", json.dumps({"code": code, "message": message}))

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


def _job(job_id: str, stored: dict[Any, Any]) -> Job | None:
    if not stored:
        return None
    fields = {name.decode(): value.decode() for name, value in stored.items()}
    return Job(
        job_id,
        fields.pop("kind"),
        fields.pop("state"),
        fields.pop("created"),
        json.loads(fields.pop("request")),
        json.loads(fields.pop("result", "null")),
        json.loads(fields.pop("error", "null")),
        fields,
    )
