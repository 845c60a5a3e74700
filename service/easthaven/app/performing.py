"""A task from its start to its end, whatever its job's kind."""

import logging
from collections.abc import Callable

from easthaven.app.kinds import KINDS
from easthaven.app.running import JobFailure, NotNeeded, RunningJob, TurnOver
from easthaven.rules.errors import quoted
from easthaven.store import Store, StoreError, gate
from easthaven.store.jobs import Started
from easthaven.store.lanes import Task

log = logging.getLogger(__name__)


def perform(store: Store, task: Task, is_stopping: Callable[[], bool]) -> None:
    """Raises only StoreError, after which the task must be run again."""
    gate.check(store.redis)
    try:
        if started := store.jobs.start(task):
            _run(store, task, started, is_stopping)
    except TurnOver as over:
        store.tasks.hand_over(task, over.next_lane)
    except NotNeeded:
        pass
    except StoreError:
        raise
    except JobFailure as failure:
        store.jobs.fail(task.job_id, failure.code, str(failure))
    except MemoryError:
        message = "the search ran out of memory: use a smaller budget"
        store.jobs.fail(task.job_id, "out_of_memory", message)
    except Exception:
        log.exception("job=%s met a fault", task.job_id)
        message = "the worker met a fault; its log has the details"
        store.jobs.fail(task.job_id, "internal_error", message)


def _run(store: Store, task: Task, started: Started, is_stopping: Callable[[], bool]) -> None:
    kind = KINDS.get(started.kind)
    if kind is None:
        message = f"a worker knows no job of the kind {quoted(started.kind)}: upgrade the workers"
        raise JobFailure("unknown_kind", message)
    kind.run(RunningJob(store, kind, task, started, is_stopping))
    store.tasks.end_strand(task)
