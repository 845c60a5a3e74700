"""What every kind of job has in common, and how a task runs one for a time slice."""

import logging
import math
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from typing import Any, NamedTuple, cast

from easthaven import timeouts
from easthaven.jobs.records import Input, Jobs, Request, Result, Started, StoredKind
from easthaven.jobs.scheduling import Queue, Task
from easthaven.rules.errors import quoted
from easthaven.store import Store, StoreError, codecs

log = logging.getLogger(__name__)

FAILURE_CODES = (
    "out_of_memory",
    "over_quota",
    "worker_lost",
    "version_mismatch",
    "unknown_kind",
    "internal_error",
)
_SECONDS_BETWEEN_CHECKS = 0.1
_MOST_MEDIUM_SLICES = 20


class _Allowance(NamedTuple):
    """These are seconds of the processor, so that a busy machine makes no job look larger."""

    time_slice: float  # Past this, the slice ends when the piece in hand does.
    piece: float  # Past this, the piece is thrown away, to be done again in a longer queue.


_ALLOWANCE_IN = {
    Queue.QUICK: _Allowance(time_slice=0.015, piece=0.015),
    Queue.MEDIUM: _Allowance(time_slice=0.1, piece=0.25),
    Queue.LONG: _Allowance(time_slice=1, piece=math.inf),
}


def _allowance_in(queue: Queue) -> _Allowance:
    time_slice, piece = _ALLOWANCE_IN[queue]
    if queue is not Queue.LONG:
        piece = timeouts.seconds("OF_A_SLICE", piece)
    return _Allowance(timeouts.seconds("OF_A_SLICE", time_slice), piece)


class JobFailure(Exception):
    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.code = code


class _NotNeeded(Exception):
    """The job has ended, or another task has replaced this one."""


class _SliceOver(Exception):
    def __init__(self, next_queue: Queue) -> None:
        self.next_queue = next_queue


class Kind(StoredKind[Request, Input, Result]):
    """A subclass is a kind of job, and an instance is one task's time slice at such a job.

    A *piece* is work that is lost if it is cut short, such as one search.
    """

    def __init__(
        self, jobs: Jobs, task: Task, started: Started, is_stopping: Callable[[], bool]
    ) -> None:
        self.jobs, self.store, self.task, self.id = jobs, jobs.store, task, task.job_id
        self.app = started.app
        self.input: Input = (
            codecs.read(started.input, self.input_type)
            if started.input
            else self.input_for(codecs.read(started.request, self.request_type))
        )
        self._is_stopping, self._allowance = is_stopping, _allowance_in(task.queue)
        self._slice_began = self._piece_began = time.thread_time()
        self._checked = time.monotonic()
        self._submitted = time.monotonic() - started.age

    @staticmethod
    def input_for(request: Request) -> Input:
        """Makes the input of a job that was stored without one."""
        return cast(Input, request)

    def run(self) -> None:
        """Does the work. A task may run twice, so all that this does must be safe to repeat."""
        raise NotImplementedError

    @property
    def age(self) -> float:
        return time.monotonic() - self._submitted

    def checkpoint(self) -> None:
        """Must be called every few milliseconds of a piece. Raises if that is to be given up."""
        if time.thread_time() - self._piece_began > self._allowance.piece:
            raise _SliceOver(Queue.MEDIUM if self.task.queue is Queue.QUICK else Queue.LONG)
        self._see_if_needed()

    def end_piece(self) -> None:
        """Must be called when all that was done so far is stored. Raises if the slice is over."""
        self._piece_began = time.thread_time()
        if self._piece_began - self._slice_began > self._allowance.time_slice:
            is_long = self.task.queue is Queue.LONG or self.task.time_slice >= _MOST_MEDIUM_SLICES
            raise _SliceOver(Queue.LONG if is_long else Queue.MEDIUM)
        self._see_if_needed()

    def finish(self, result: Result) -> None:
        self.jobs.finish(self.id, result)

    def _see_if_needed(self) -> None:
        if self._is_stopping():
            raise _SliceOver(self.task.queue)
        if time.monotonic() - self._checked > _SECONDS_BETWEEN_CHECKS:
            # A search need not be thrown away because Redis is gone for a moment.
            with suppress(StoreError):
                if not self.jobs.tasks.is_due(self.task):
                    raise _NotNeeded
            self._checked = time.monotonic()


AnyKind = type[Kind[Any, Any, Any]]


@contextmanager
def _counted_as_work_for(app: str, store: Store) -> Iterator[None]:
    began = time.thread_time()
    try:
        yield
    finally:
        with suppress(StoreError):
            store.count(f"microseconds {app}", round(1e6 * (time.thread_time() - began)))


def perform(
    jobs: Jobs, kinds: Mapping[str, AnyKind], task: Task, is_stopping: Callable[[], bool]
) -> None:
    """Runs a task. Raises only StoreError, after which the task must be run again."""
    try:
        if not (started := jobs.start(task)):
            return
        if started.kind not in kinds:
            message = f"a worker knows no job of the kind {quoted(started.kind)}"
            raise JobFailure("unknown_kind", f"{message}: upgrade the workers")
        with _counted_as_work_for(started.app, jobs.store):
            kinds[started.kind](jobs, task, started, is_stopping).run()
        jobs.tasks.end_shard(task)
    except _SliceOver as over:
        jobs.tasks.hand_over(task, over.next_queue)
    except _NotNeeded:
        pass
    except StoreError:
        raise
    except JobFailure as failure:
        jobs.fail(task.job_id, failure.code, str(failure))
    except MemoryError:
        message = "the search ran out of memory: use a smaller budget"
        jobs.fail(task.job_id, "out_of_memory", message)
    except Exception:
        log.exception("job=%s met a fault", task.job_id)
        jobs.fail(task.job_id, "internal_error", "the worker met a fault; its log has the details")
