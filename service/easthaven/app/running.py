"""What every job has in common on a worker: starting, being cancelled, ending and failing."""

import logging
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, Generic

from easthaven.store import Store, StoreError
from easthaven.store.kinds import Input, JobKind, Result

log = logging.getLogger(__name__)

MOST_DEATHS = 3
FAILURE_CODES = ("out_of_memory", "worker_lost", "version_mismatch", "internal_error")
_SECONDS_BETWEEN_CHECKS = 0.02


class JobFailure(Exception):
    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.code = code


class _Cancelled(Exception):
    pass


@dataclass
class RunningJob(Generic[Input, Result]):
    """A job as one of its tasks has it. A task may run twice, so all it does must be safe to."""

    store: Store
    kind: JobKind[Any, Input, Result]
    id: str
    input: Input
    stand_aside: Callable[[], None]
    _checked: float = field(default_factory=time.monotonic)

    def checkpoint(self) -> None:
        """To be called often: ends the task if its job has ended, and lets urgent ones go first."""
        if time.monotonic() - self._checked > _SECONDS_BETWEEN_CHECKS:
            # A search need not be thrown away because Redis is gone for a moment.
            with suppress(StoreError):
                if not self.store.jobs.is_running(self.id):
                    raise _Cancelled
                self.stand_aside()
            self._checked = time.monotonic()

    def finish(self, result: Result) -> None:
        if self.store.jobs.finish(self.kind, self.id, result):
            log.info("job=%s kind=%s state=done", self.id, self.kind.name)


def perform(
    store: Store,
    stand_aside: Callable[[], None],
    kind: JobKind[Any, Input, Result],
    job_id: str,
    steps: Callable[[RunningJob[Input, Result]], None],
) -> None:
    """Raises only StoreError, after which the task must be run again."""
    try:
        if (given := store.jobs.start(kind, job_id)) is not None:
            steps(RunningJob(store, kind, job_id, given, stand_aside))
    except _Cancelled:
        pass
    except StoreError:
        raise
    except JobFailure as failure:
        _fail(store, job_id, failure.code, str(failure))
    except MemoryError:
        _fail(store, job_id, "out_of_memory", "the search ran out of memory: use a smaller budget")
    except Exception:
        log.exception("job=%s met a fault", job_id)
        _fail(store, job_id, "internal_error", "the worker met a fault; its log has the details")


def give_up(store: Store, job_id: str) -> None:
    _fail(store, job_id, "worker_lost", f"{MOST_DEATHS} workers died while they ran this job")


def _fail(store: Store, job_id: str, code: str, message: str) -> None:
    if store.jobs.fail(job_id, code, message):
        log.info("job=%s state=failed code=%s", job_id, code)
