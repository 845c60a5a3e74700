"""RQ's queues, and the claims that keep a task from being lost with its worker.

A task is one RQ job. RQ pops a job outright, so a worker that died just then would take it along.
Here a task moves from its queue to a claim in one step, and is over only once it is deleted.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from redis import Redis
from redis.client import Pipeline
from rq import Queue
from rq.job import Job as RQJob
from rq.serializers import JSONSerializer

from easthaven.store.connection import LONGEST_BLOCK_SECONDS

INTERACTIVE, SURVEYS = QUEUES = ("easthaven-interactive", "easthaven-surveys")
LEASE_SECONDS = 8

_LEASES = "easthaven:workers"  # worker -> when its lease runs out, by Redis's clock
_CLAIMS = "easthaven:claims:"  # and a worker: queue -> task
# Gets an item for each new task, to wake an idle worker: no command waits without taking.
_WAKE_UPS = "easthaven:bell"

_PRELUDE = f"""
local leases, claims_of, task_of = '{_LEASES}', '{_CLAIMS}', '{RQJob.redis_job_namespace_prefix}'
local queue_of = '{Queue.redis_queue_namespace_prefix}'
local now = tonumber(redis.call('TIME')[1])

local function release(worker, died)
  for _, queue in ipairs({{'{INTERACTIVE}', '{SURVEYS}'}}) do
    local task = redis.call('HGET', claims_of .. worker, queue)
    if task and redis.call('EXISTS', task_of .. task) == 1 then
      redis.call('LPUSH', queue_of .. queue, task)
      -- A survey's task that stood aside for an interactive one is not to blame.
      if died then redis.call('HINCRBY', task_of .. task, 'deaths', 1) end
      died = false
    end
  end
  redis.call('DEL', claims_of .. worker)
  redis.call('ZREM', leases, worker)
end
"""

# An unfinished claim is handed out again, so a lost reply or a failed write costs only time.
_TAKE = f"""{_PRELUDE}
local worker = ARGV[1]
for index = 2, #ARGV do
  local queue = ARGV[index]
  local task = redis.call('HGET', claims_of .. worker, queue)
  while not task or redis.call('EXISTS', task_of .. task) == 0 do
    task = redis.call('LPOP', queue_of .. queue)
    if not task then break end
  end
  if task then
    redis.call('HSET', claims_of .. worker, queue, task)
    redis.call('ZADD', leases, now + {LEASE_SECONDS}, worker)
    return {{task, redis.call('HGETALL', task_of .. task)}}
  end
end
"""
_RENEW = f"{_PRELUDE} redis.call('ZADD', leases, now + {LEASE_SECONDS}, ARGV[1])"
_RETIRE = f"{_PRELUDE} release(ARGV[1], ARGV[2] == '1')"
_RESCUE = f"""{_PRELUDE}
local dead = redis.call('ZRANGEBYSCORE', leases, '-inf', '(' .. now)
for _, worker in ipairs(dead) do release(worker, true) end
return #dead
"""
_COUNT_ALIVE = f"{_PRELUDE} return redis.call('ZCOUNT', leases, now, '+inf')"


@dataclass(frozen=True)
class Task:
    rq_job: RQJob
    deaths: int  # of the workers that held it before


class Tasks:
    def __init__(self, redis: Redis) -> None:
        self._redis = redis
        self.queues = {
            name: Queue(name, connection=redis, serializer=JSONSerializer) for name in QUEUES
        }
        self._take = redis.register_script(_TAKE)

    def enqueue(
        self, pipeline: Pipeline, queue: str, task_id: str, function: str, *arguments: str | int
    ) -> None:
        """`function` is a name in `easthaven_workers.functions`; it is given a job's id first."""
        self.queues[queue].enqueue_call(
            f"easthaven_workers.functions.{function}",
            args=arguments,
            job_id=task_id,
            timeout=-1,
            pipeline=pipeline,
        )
        pipeline.rpush(_WAKE_UPS, 1)
        pipeline.ltrim(_WAKE_UPS, 0, 63)

    def take(self, worker: str, queues: Sequence[str]) -> Task | None:
        taken = self._take(args=[worker, *queues])
        if not taken:
            return None
        fields = dict(zip(taken[1][::2], taken[1][1::2], strict=True))
        rq_job = RQJob(taken[0].decode(), connection=self._redis, serializer=JSONSerializer)
        rq_job.restore(fields)
        return Task(rq_job, int(fields.get(b"deaths", 0)))

    def complete(self, task: Task) -> None:
        self._redis.delete(task.rq_job.key)

    def wait_for_one(self) -> None:
        self._redis.blpop([_WAKE_UPS], LONGEST_BLOCK_SECONDS)

    def renew_lease(self, worker: str) -> None:
        self._redis.eval(_RENEW, 0, worker)

    def retire(self, worker: str, *, died: bool) -> None:
        """Puts a stopping worker's tasks back at the front of their queues."""
        self._redis.eval(_RETIRE, 0, worker, int(died))

    def rescue(self) -> int:
        """Does the same for every worker whose lease has run out, and says how many there were."""
        return int(self._redis.eval(_RESCUE, 0))

    def live_workers(self) -> int:
        return int(self._redis.eval(_COUNT_ALIVE, 0))
