"""What RQ lacks: noticing soon that a worker has died, and that a task has vanished.

What one sweep sees is no snapshot, and machines' clocks differ. So a task is acted on only when it
has looked the same in several sweeps in a row. Any number of sweepers may run at once.
"""

import logging
import time
from collections import Counter
from collections.abc import Hashable, Iterable
from typing import Generic, TypeVar

from rq.executions import Execution
from rq.job import Job as RQJob
from rq.job import JobStatus
from rq.rate_limit import RateLimitRegistry
from rq.worker_registration import clean_worker_registry

from easthaven.jobs.records import Jobs
from easthaven.jobs.scheduling import MOST_DEATHS, Queue, Task
from easthaven.store.keys import DUE_TASKS

log = logging.getLogger(__name__)

SECONDS_BETWEEN_SWEEPS = 1
_SWEEPS_UNTIL_DEAD = 6
_SWEEPS_UNTIL_LOST = 3
# RQ lets an execution expire this long after its worker's next heartbeat is due.
RQ_GRACE_SECONDS = 60
_SIGNS_OF_A_DEATH = ("AbandonedJobError", "Work-horse terminated")

Sign = TypeVar("Sign", bound=Hashable)


class _Streaks(Generic[Sign]):
    def __init__(self, length: int) -> None:
        self._length = length
        self._sweeps: Counter[Sign] = Counter()

    def long_among(self, signs: Iterable[Sign]) -> list[Sign]:
        self._sweeps = Counter({sign: self._sweeps[sign] + 1 for sign in signs})
        return [sign for sign, sweeps in self._sweeps.items() if sweeps >= self._length]


class Sweeper:
    """Rescues tasks. Make a new one after Redis has been away, since no worker could be heard."""

    def __init__(self, jobs: Jobs) -> None:
        self._jobs, self._redis, self._tasks = jobs, jobs.store.redis, jobs.tasks
        self._silent = {queue: _Streaks[tuple[bytes, float]](_SWEEPS_UNTIL_DEAD) for queue in Queue}
        self._missing = _Streaks[str](_SWEEPS_UNTIL_LOST)

    def sweep(self) -> None:
        for queue, in_rq in self._tasks.queues.items():
            clean_worker_registry(in_rq)
            self._retry_after_deaths(queue)
        queues = {limit: _queue_of(limit) for limit in RateLimitRegistry.all(self._redis)}
        limits = {limit: queue for limit, queue in queues.items() if queue}
        for task_id in self._missing.long_among(self._not_with_rq(list(limits))):
            self._make_up_for(Task.from_id(task_id))
        for limit, queue in limits.items():
            self._fit(limit, self._tasks.share(queue))

    def _fit(self, limit: RateLimitRegistry, share: int) -> None:
        """Workers come and go, and RQ frees the slot of a task that is gone only in `cleanup`."""
        if limit.concurrency != share:
            with self._redis.pipeline() as pipeline:
                limit.register(share, pipeline)
                pipeline.execute()
        RateLimitRegistry(limit.key, self._redis).cleanup()  # a new one reads the new share

    def _retry_after_deaths(self, queue: Queue) -> None:
        """Lets each execution whose heartbeat has stopped expire now, so that RQ retries it."""
        started = self._tasks.queues[queue].started_job_registry
        with self._redis.pipeline() as pipeline:
            pipeline.zrangebyscore(started.key, 0, time.time() + RQ_GRACE_SECONDS, withscores=True)
            [overdue] = pipeline.execute()
            for key, _ in (dead := self._silent[queue].long_among(overdue)):
                execution = Execution.from_composite_key(key.decode(), self._redis)
                started.add_execution(execution, pipeline, ttl=0, xx=True)
                log.warning("task=%s has lost its worker", execution.job_id)
            pipeline.execute()
        if dead:
            started.cleanup()

    def _not_with_rq(self, limits: list[RateLimitRegistry]) -> set[str]:
        """Finds the tasks that are due or hold a caller's slot, and are nowhere to be run."""
        with self._redis.pipeline() as pipeline:
            pipeline.zdiff([DUE_TASKS, *(limit.rate_limited_key for limit in limits)])
            for limit in limits:
                pipeline.zrange(limit.allowed_key, 0, -1)
            for queue in self._tasks.queues.values():
                pipeline.lrange(queue.key, 0, -1)
                # Not the expired: `cleanup` is locked for 5 minutes if it is cut short.
                pipeline.zrangebyscore(queue.started_job_registry.key, time.time(), "+inf")
            found = pipeline.execute()
        expected, held = found[: 1 + len(limits)], found[1 + len(limits) :]
        return _task_ids(expected) - _task_ids(held)

    def _make_up_for(self, task: Task) -> None:
        rq_job = self._tasks.fetch(task.id)
        if rq_job and rq_job.get_status(refresh=False) == JobStatus.FAILED:
            if self._tasks.is_due(task):
                self._jobs.fail(task.job_id, *_why_it_failed(rq_job))
        elif self._tasks.hand_over(task, task.queue):
            log.warning("task=%s had vanished, and is enqueued again", task.id)
        if rq_job:
            self._redis.delete(rq_job.key)
            RateLimitRegistry.from_job(rq_job).release_and_enqueue(task.id)
        self._tasks.queues[task.queue].intermediate_queue.remove(task.id)


def _queue_of(limit: RateLimitRegistry) -> Queue | None:
    """Gives the queue that a rate limit is for, or None if the limit is another program's."""
    return next((queue for queue in Queue if limit.key.startswith(f"{queue.name_in_rq} ")), None)


def _task_ids(lists: list[list[bytes]]) -> set[str]:
    """Gives the tasks' ids. An execution's key is its task's id, a colon and its own id."""
    return {entry.decode().partition(":")[0] for entries in lists for entry in entries}


def _why_it_failed(rq_job: RQJob) -> tuple[str, str]:
    """Tells whether a task's workers died or could not start it. A task catches other faults."""
    result = rq_job.latest_result()
    report = (result and result.exc_string) or _SIGNS_OF_A_DEATH[0]
    if any(sign in report for sign in _SIGNS_OF_A_DEATH):
        return "worker_lost", f"{MOST_DEATHS} workers died while they ran this job"
    log.error("task=%s could not be started: %s", rq_job.id, report.strip().splitlines()[-1])
    return "unknown_kind", "the workers could not start this job's task; the service's log says why"
