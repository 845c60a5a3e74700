"""The queues, and the tasks that wait in them. docs/architecture.md says how they are used."""

from dataclasses import dataclass, replace
from enum import StrEnum


class Lane(StrEnum):
    """An RQ queue, named for how long its tasks may take."""

    QUICK = "quick"
    MEDIUM = "medium"
    LONG = "long"

    @property
    def queue_name(self) -> str:
        return f"easthaven-{self}"


class Size(StrEnum):
    """How much work a request says that it may be. A caller's sizes take turns with each other."""

    SMALL = "small"
    OPEN_ENDED = "open_ended"  # allowed to be large, though most are not
    LARGE = "large"

    @property
    def first_lane(self) -> Lane:
        return Lane.LONG if self is Size.LARGE else Lane.QUICK


@dataclass(frozen=True)
class Task:
    """One turn at a job. A job that several workers can share has a strand of turns for each."""

    job_id: str
    strand: int
    turn: int
    lane: Lane

    @property
    def id(self) -> str:
        return f"{self.job_id}-{self.strand}-{self.turn}-{self.lane}"

    @classmethod
    def from_id(cls, task_id: str) -> "Task":
        job_id, strand, turn, lane = task_id.split("-")
        return cls(job_id, int(strand), int(turn), Lane(lane))

    def followed_in(self, lane: Lane) -> "Task":
        return replace(self, turn=self.turn + 1, lane=lane)
