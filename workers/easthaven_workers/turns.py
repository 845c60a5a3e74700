"""The function that every task names. Stored tasks have its name, so that must not change."""

import logging
import threading
import time
from functools import lru_cache

from redis import Redis
from rq import get_current_job

from easthaven.jobs.kind import perform
from easthaven.jobs.records import Jobs
from easthaven.jobs.scheduling import Task
from easthaven.kinds import KINDS
from easthaven.store import Store, StoreError

log = logging.getLogger("easthaven.worker")

_RETRY_SECONDS = 0.25

# Once this is set, the task in hand passes its work on, and does not hold up the worker's exit.
stopping = threading.Event()


def take_turn(task_id: str) -> None:
    """Waits for Redis if it must, so that RQ's retries are spent on deaths alone."""
    rq_job = get_current_job()
    assert rq_job is not None
    jobs, warned = _jobs_on(rq_job.connection), False
    while True:
        try:
            return perform(jobs, KINDS, Task.from_id(task_id), stopping.is_set)
        except StoreError as fault:
            if not warned:
                log.warning("task=%s will be run again: %s", task_id, jobs.store.describe(fault))
                warned = True
            if stopping.is_set():
                return  # the task is still due, so a sweeper will enqueue it again
            time.sleep(_RETRY_SECONDS)


@lru_cache(maxsize=1)
def _jobs_on(redis: Redis) -> Jobs:
    return Jobs(Store(redis))
