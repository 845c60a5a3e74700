"""Tasks as RQ has them, and the set of those that are due, which says what RQ ought to have."""

import time
from contextlib import suppress

from redis import Redis
from redis.exceptions import OutOfMemoryError
from rq import Queue, Retry, Worker
from rq.command import PUBSUB_CHANNEL_TEMPLATE
from rq.exceptions import InvalidJobOperation
from rq.job import Job as RQJob
from rq.job import JobStatus
from rq.rate_limit import RateLimit
from rq.serializers import JSONSerializer
from rq.suspension import is_suspended

from easthaven.store.keys import DUE_TASKS, job_key
from easthaven.store.lanes import Lane, Task

MOST_DEATHS = 3
_FUNCTION = "easthaven_workers.turns.take_turn"  # queued tasks outlive a release, so this stays
_SECONDS_TO_KEEP_A_FAILURE = 3600
_SECONDS_TO_TRUST_A_COUNT = 1

_HAND_OVER = """
local due, job = unpack(KEYS)
if redis.call('ZREM', due, ARGV[1]) == 0 then return end
redis.call('ZADD', due, 0, ARGV[2])
return redis.call('HMGET', job, 'caller', 'size')
"""

_SPREAD = """
local due, job = unpack(KEYS)
local id, lane, most, room = unpack(ARGV)
local strands = redis.call('ZLEXCOUNT', due, '[' .. id .. '-', '(' .. id .. '.')
local added = {}
if strands == 0 then return end
for _ = 1, math.min(most - strands, room) do
  local task = id .. '-' .. redis.call('HINCRBY', job, 'strands', 1) .. '-1-' .. lane
  redis.call('ZADD', due, 0, task)
  table.insert(added, task)
end
return {redis.call('HMGET', job, 'caller', 'size'), added}
"""


class Tasks:
    def __init__(self, redis: Redis) -> None:
        self._redis = redis
        self.queues = {
            lane: Queue(lane.queue_name, connection=redis, serializer=JSONSerializer)
            for lane in Lane
        }
        self._hand_over = redis.register_script(_HAND_OVER)
        self._spread = redis.register_script(_SPREAD)
        self._workers_in: dict[Lane, tuple[float, int]] = {}

    def enqueue(self, task: Task, caller: str, size: str) -> None:
        """Of a task that is due already, so that the sweeper makes up for it if this fails."""
        self.queues[task.lane].enqueue_call(
            _FUNCTION,
            args=[task.id],
            job_id=task.id,
            description=f"job={task.job_id} caller={caller}",
            timeout=-1,  # RQ's is a signal, which compiled code never sees
            result_ttl=0,
            failure_ttl=_SECONDS_TO_KEEP_A_FAILURE,
            retry=Retry(MOST_DEATHS - 1, enqueue_at_front=True),
            # Enough to fill every worker, and no more to stand in another's way.
            rate_limit=RateLimit(f"{task.lane.queue_name} {size} {caller}", self.share(task.lane)),
        )

    def hand_over(self, task: Task, lane: Lane) -> bool:
        """Puts a new task in the place of this one. False if this one was not due."""
        successor = task.followed_in(lane)
        whose = self._hand_over([DUE_TASKS, job_key(task.job_id)], [task.id, successor.id])
        if whose:
            self.enqueue(successor, *map(bytes.decode, whose))
        return bool(whose)

    def spread(self, task: Task, room: int) -> None:
        """Gives its job up to `room` more strands, until it has one for each worker."""
        arguments: list[str | int] = [task.job_id, task.lane.value, self.share(Lane.LONG), room]
        whose, added = self._spread([DUE_TASKS, job_key(task.job_id)], arguments) or ((), ())
        for task_id in added:
            self.enqueue(Task.from_id(task_id.decode()), *map(bytes.decode, whose))

    def enqueue_the_due(self) -> None:
        """Gives RQ each task that is due and that it has never had, sooner than a sweeper would."""
        for task_id, _ in self._redis.zscan_iter(DUE_TASKS):
            task = Task.from_id(task_id.decode())
            if not self.fetch(task.id):
                self.hand_over(task, task.lane)

    def end_strand(self, task: Task) -> None:
        self._redis.zrem(DUE_TASKS, task.id)

    def fetch(self, task_id: str) -> RQJob | None:
        return RQJob.fetch_many([task_id], self._redis, JSONSerializer)[0]

    def withdraw(self, task_id: str) -> None:
        """Of a task that is due no more. If it is running, it will find that out and end."""
        # It may have just gone. In a full Redis it is left, and will do nothing when it runs.
        with suppress(InvalidJobOperation, OutOfMemoryError):
            rq_job = self.fetch(task_id)
            if rq_job and rq_job.get_status(refresh=False) != JobStatus.STARTED:
                rq_job.delete()

    def check_permissions(self) -> None:
        self._redis.exists(self.queues[Lane.LONG].key)
        self._redis.publish(PUBSUB_CHANNEL_TEMPLATE % "nobody", "")

    def live_workers(self, lane: Lane = Lane.LONG) -> int:
        """A dead worker's key expires, though it may stay in RQ's set for a while."""
        keys = Worker.all_keys(queue=self.queues[lane])
        return self._redis.exists(*keys) if keys else 0

    def why_none_will_run(self) -> str | None:
        if is_suspended(self._redis):
            return "the workers are suspended until `rq resume`"
        return None if self.live_workers() else "no worker is alive"

    def share(self, lane: Lane) -> int:
        """How many of one caller's tasks of one size may be in the lane's queue or running."""
        counted, workers = self._workers_in.get(lane, (None, 0))
        if counted is None or time.monotonic() - counted > _SECONDS_TO_TRUST_A_COUNT:
            workers = self.live_workers(lane)
            self._workers_in[lane] = time.monotonic(), workers
        return max(1, workers)
