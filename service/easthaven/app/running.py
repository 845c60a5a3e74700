"""A job as one of its tasks has it, and when that task's turn is over."""

import math
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any, Generic, NamedTuple

from easthaven import timeouts
from easthaven.store import Store, StoreError
from easthaven.store.job_kind import Input, JobKind, Result
from easthaven.store.jobs import Started
from easthaven.store.lanes import Lane, Task

FAILURE_CODES = (
    "out_of_memory",
    "worker_lost",
    "version_mismatch",
    "unknown_kind",
    "internal_error",
)
_SECONDS_BETWEEN_CHECKS = 0.1
_MOST_MEDIUM_TURNS = 20


class _Allowance(NamedTuple):
    """In seconds of the processor, so that a busy machine makes no job look larger."""

    turn: float  # past this, the turn ends when the step in hand does
    step: float  # past this, the step is thrown away, to be done again in a longer lane


_ALLOWANCE_IN = {
    Lane.QUICK: _Allowance(turn=0.015, step=0.015),
    Lane.MEDIUM: _Allowance(turn=0.1, step=0.25),
    Lane.LONG: _Allowance(turn=1, step=math.inf),
}


class JobFailure(Exception):
    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.code = code


class NotNeeded(Exception):
    """The job has ended, or another task has taken this one's place."""


class TurnOver(Exception):
    def __init__(self, next_lane: Lane) -> None:
        self.next_lane = next_lane


class RunningJob(Generic[Input, Result]):
    """A task may run twice, so all that it does must be safe to.

    A *step* is work that is lost if it is cut short, such as one search.
    """

    def __init__(
        self,
        store: Store,
        kind: JobKind[Any, Input, Result],
        task: Task,
        started: Started,
        is_stopping: Callable[[], bool],
    ) -> None:
        self.store, self.task, self.id = store, task, task.job_id
        self.input = started.input_as(kind)
        self._kind, self._is_stopping = kind, is_stopping
        turn, step = _ALLOWANCE_IN[task.lane]
        step = step if task.lane is Lane.LONG else timeouts.seconds("OF_A_TURN", step)
        self._allowance = _Allowance(timeouts.seconds("OF_A_TURN", turn), step)
        self._turn_began = self._step_began = time.thread_time()
        self._checked = time.monotonic()
        self._submitted = time.monotonic() - started.age

    @property
    def age(self) -> float:
        return time.monotonic() - self._submitted

    def checkpoint(self) -> None:
        """To be called every few milliseconds of a step."""
        if time.thread_time() - self._step_began > self._allowance.step:
            raise TurnOver(Lane.MEDIUM if self.task.lane is Lane.QUICK else Lane.LONG)
        self._see_if_needed()

    def end_step(self) -> None:
        """To be called when all that was done so far would be there for another task to find."""
        self._step_began = time.thread_time()
        if self._step_began - self._turn_began > self._allowance.turn:
            is_long = self.task.lane is Lane.LONG or self.task.turn >= _MOST_MEDIUM_TURNS
            raise TurnOver(Lane.LONG if is_long else Lane.MEDIUM)
        self._see_if_needed()

    def finish(self, result: Result) -> None:
        self.store.jobs.finish(self._kind, self.id, result)

    def _see_if_needed(self) -> None:
        if self._is_stopping():
            raise TurnOver(self.task.lane)
        if time.monotonic() - self._checked > _SECONDS_BETWEEN_CHECKS:
            # A search need not be thrown away because Redis is gone for a moment.
            with suppress(StoreError):
                if not self.store.jobs.still_needs(self.task):
                    raise NotNeeded
            self._checked = time.monotonic()
