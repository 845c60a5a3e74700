"""The function that every task names. Any RQ worker can run it."""

import logging
import threading
import time
from functools import lru_cache

from rq import get_current_job

from easthaven.app.performing import perform
from easthaven.store import Store, StoreError
from easthaven.store.lanes import Task

log = logging.getLogger("easthaven.worker")

_RETRY_SECONDS = 0.25

# Once this is set, the task in hand passes its work on, and does not hold up the worker's exit.
stopping = threading.Event()


def take_turn(task_id: str) -> None:
    """Waits for Redis if it must, so that RQ's retries are spent on deaths alone."""
    rq_job = get_current_job()
    assert rq_job is not None
    store, warned = _store_on(rq_job.connection), False
    while True:
        try:
            return perform(store, Task.from_id(task_id), stopping.is_set)
        except StoreError as fault:
            if not warned:
                log.warning("task=%s will be run again: %s", task_id, store.describe(fault))
                warned = True
            if stopping.is_set():
                return  # the task is still due, so a sweeper will enqueue it again
            time.sleep(_RETRY_SECONDS)


_store_on = lru_cache(maxsize=1)(Store)
