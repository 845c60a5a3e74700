"""The queues, and the tasks that wait in them. docs/internals/architecture.md has the scheme.

The store keeps the set of tasks that are *due*, which says what RQ ought to have.
"""

import time
from contextlib import suppress
from dataclasses import dataclass, replace
from enum import StrEnum
from pathlib import Path

import rq
from redis import Redis
from redis.exceptions import OutOfMemoryError
from rq.command import PUBSUB_CHANNEL_TEMPLATE
from rq.exceptions import InvalidJobOperation
from rq.job import Job as RQJob
from rq.job import JobStatus
from rq.rate_limit import RateLimit
from rq.serializers import JSONSerializer
from rq.suspension import is_suspended

from easthaven.store.keys import ABSENT, DUE_TASKS, JOBS
from easthaven.store.scripts import Scripts
from easthaven.store.server import try_a_write

MOST_DEATHS = 3
_LARGEST_SMALL_BUDGET = 1_000_000
_SCRIPTS = Scripts(Path(__file__).with_suffix(".lua"))
_FUNCTION = "easthaven_workers.turns.take_turn"  # queued tasks outlive a release, so this stays
_SECONDS_TO_KEEP_A_FAILURE = 3600
_SECONDS_TO_TRUST_A_COUNT = 1


class Queue(StrEnum):
    """The queues are named for how long their tasks may take."""

    QUICK = "quick"
    MEDIUM = "medium"
    LONG = "long"

    @property
    def name_in_rq(self) -> str:
        return f"easthaven-{self}"


class Size(StrEnum):
    """How much work a request says that it may be. A caller's sizes take turns with each other."""

    SMALL = "small"
    OPEN_ENDED = "open_ended"  # allowed to be large, though most are not
    LARGE = "large"

    @classmethod
    def by_budget(cls, budget: int) -> "Size":
        return cls.SMALL if budget <= _LARGEST_SMALL_BUDGET else cls.OPEN_ENDED

    @property
    def first_queue(self) -> Queue:
        return Queue.LONG if self is Size.LARGE else Queue.QUICK


@dataclass(frozen=True)
class Task:
    """One time slice of a job. A job that several workers can share has a *shard* for each."""

    job_id: str
    shard: int
    time_slice: int  # counts from 0 in each shard
    queue: Queue

    @property
    def id(self) -> str:
        return f"{self.job_id}-{self.shard}-{self.time_slice}-{self.queue}"

    @classmethod
    def from_id(cls, task_id: str) -> "Task":
        job_id, shard, time_slice, queue = task_id.split("-")
        return cls(job_id, int(shard), int(time_slice), Queue(queue))

    def followed_in(self, queue: Queue) -> "Task":
        return replace(self, time_slice=self.time_slice + 1, queue=queue)


class Tasks:
    def __init__(self, redis: Redis) -> None:
        self._redis = redis
        self.queues = {
            queue: rq.Queue(queue.name_in_rq, connection=redis, serializer=JSONSerializer)
            for queue in Queue
        }
        self._workers_in: dict[Queue, tuple[float, int]] = {}

    def enqueue(self, task: Task, caller: str, size: str) -> None:
        """Gives RQ a task that is due already, so the sweeper makes up for it if this fails."""
        self.queues[task.queue].enqueue_call(
            _FUNCTION,
            args=[task.id],
            job_id=task.id,
            description=f"job={task.job_id} caller={caller}",
            timeout=-1,  # RQ's is a signal, which compiled code never sees
            result_ttl=0,
            failure_ttl=_SECONDS_TO_KEEP_A_FAILURE,
            retry=rq.Retry(MOST_DEATHS - 1, enqueue_at_front=True),
            # Enough to fill every worker, and no more to stand in another's way.
            rate_limit=RateLimit(
                f"{task.queue.name_in_rq} {size} {caller}", self.share(task.queue)
            ),
        )

    def hand_over(self, task: Task, queue: Queue) -> bool:
        """Puts a new task in the place of this one. False if this one was not due."""
        successor = task.followed_in(queue)
        whose = _SCRIPTS.call(
            self._redis, "hand_over", [JOBS + task.job_id], [task.id, successor.id]
        )
        if whose:
            self.enqueue(successor, *map(bytes.decode, whose))
        return bool(whose)

    def add_shards(self, task: Task, most: int) -> None:
        """Gives the task's job up to `most` more shards, until it has one for each worker."""
        arguments: list[str | int] = [task.job_id, task.queue.value, self.share(Queue.LONG), most]
        reply = _SCRIPTS.call(self._redis, "add_shards", [JOBS + task.job_id], arguments)
        whose, added = reply or ((), ())
        for task_id in added:
            self.enqueue(Task.from_id(task_id.decode()), *map(bytes.decode, whose))

    def enqueue_the_due(self) -> None:
        """Gives RQ each task that is due and that it has never had, sooner than a sweeper would."""
        for task_id, _ in self._redis.zscan_iter(DUE_TASKS):
            task = Task.from_id(task_id.decode())
            if not self.fetch(task.id):
                self.hand_over(task, task.queue)

    def is_due(self, task: Task) -> bool:
        return self._redis.zscore(DUE_TASKS, task.id) is not None

    def end_shard(self, task: Task) -> None:
        self._redis.zrem(DUE_TASKS, task.id)

    def fetch(self, task_id: str) -> RQJob | None:
        return RQJob.fetch_many([task_id], self._redis, JSONSerializer)[0]

    def withdraw(self, task_id: str) -> None:
        """Takes a task that is no longer due from RQ. A running one finds that out and ends."""
        # It may have just gone. In a full Redis it is left, and will do nothing when it runs.
        with suppress(InvalidJobOperation, OutOfMemoryError):
            rq_job = self.fetch(task_id)
            if rq_job and rq_job.get_status(refresh=False) != JobStatus.STARTED:
                rq_job.delete()

    def check_that_workers_can_work(self) -> None:
        """Raises the error that they would meet, and that RQ would keep quiet about."""
        self._redis.eval("return redis.call('EXISTS', KEYS[1])", 1, ABSENT)
        self._redis.exists(self.queues[Queue.LONG].key)
        self._redis.publish(PUBSUB_CHANNEL_TEMPLATE % "nobody", "")
        try_a_write(self._redis)

    def live_workers(self, queue: Queue = Queue.LONG) -> int:
        """Counts workers by their keys, since a dead one may stay in RQ's set for a while."""
        keys = rq.Worker.all_keys(queue=self.queues[queue])
        return self._redis.exists(*keys) if keys else 0

    def why_none_will_run(self) -> str | None:
        if is_suspended(self._redis):
            return "the workers are suspended until `rq resume`"
        return None if self.live_workers() else "no worker is alive"

    def share(self, queue: Queue) -> int:
        """Says how many of one caller's tasks of one size may be in the queue or running."""
        counted, workers = self._workers_in.get(queue, (None, 0))
        if counted is None or time.monotonic() - counted > _SECONDS_TO_TRUST_A_COUNT:
            workers = self.live_workers(queue)
            self._workers_in[queue] = time.monotonic(), workers
        return max(1, workers)
