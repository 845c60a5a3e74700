"""What RQ lacks: noticing soon that a worker has died, and that a task has vanished.

What one sweep sees is no snapshot, and machines' clocks differ. So a task is acted on only when it
has looked the same in several sweeps in a row. Any number of sweepers may run at once.
"""

import logging
import time
from collections import Counter
from collections.abc import Hashable, Iterable
from typing import Generic, TypeVar

from redis import Redis
from rq.executions import Execution
from rq.job import Job as RQJob
from rq.job import JobStatus
from rq.worker_registration import clean_worker_registry

from easthaven import timeouts
from easthaven.jobs.rate_limits import RateLimits
from easthaven.jobs.records import Jobs
from easthaven.jobs.scheduling import MOST_DEATHS, Queue, Task
from easthaven.store.keys import ABSENT, DUE_TASKS, SWEPT

log = logging.getLogger(__name__)

SECONDS_BETWEEN_SWEEPS = 1
_SWEEPS_UNTIL_DEAD = 6
_SWEEPS_UNTIL_LOST = 3
_SECONDS_UNTIL_UNSWEPT = 10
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
        """Takes the same few round trips however many callers there are."""
        for queue, in_rq in self._tasks.queues.items():
            clean_worker_registry(in_rq)
            self._retry_after_deaths(queue)
        limits = RateLimits(self._redis, self._tasks)
        lost = self._missing.long_among(self._not_with_rq(limits))
        for task_id in lost:
            self._make_up_for(Task.from_id(task_id))
        limits.tidy(lost)
        seconds = timeouts.seconds("UNTIL_UNSWEPT", _SECONDS_UNTIL_UNSWEPT)
        self._redis.set(SWEPT, 1, px=round(1000 * seconds))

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

    def _not_with_rq(self, limits: RateLimits) -> set[str]:
        """Finds the tasks that are due or hold a caller's slot, and are nowhere to be run."""
        with self._redis.pipeline() as pipeline:
            pipeline.zdiff([DUE_TASKS, *limits.keys_of_the_waiting()])
            pipeline.zunion([ABSENT, *limits.keys_of_the_allowed()])
            for queue in self._tasks.queues.values():
                pipeline.lrange(queue.key, 0, -1)
                # Not the expired: `cleanup` is locked for 5 minutes if it is cut short.
                pipeline.zrangebyscore(queue.started_job_registry.key, time.time(), "+inf")
            found = pipeline.execute()
        return _task_ids(found[:2]) - _task_ids(found[2:])

    def _make_up_for(self, task: Task) -> None:
        rq_job = self._tasks.fetch(task.id)
        if rq_job and rq_job.get_status(refresh=False) == JobStatus.FAILED:
            if self._tasks.is_due(task):
                self._jobs.fail(task.job_id, *_why_it_failed(rq_job))
        elif self._tasks.hand_over(task, task.queue):
            log.warning("task=%s had vanished, and is enqueued again", task.id)
        if rq_job:
            self._redis.delete(rq_job.key)
        self._tasks.queues[task.queue].intermediate_queue.remove(task.id)


def is_swept(redis: Redis) -> bool:
    """Says whether a sweep has lately succeeded, on any machine."""
    return bool(redis.exists(SWEPT))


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
