"""Surveys as their callers see them."""

from dataclasses import dataclass

from easthaven.analysis.figures import Figures, Totals, figures_of
from easthaven.analysis.surveys import SurveyRequest
from easthaven.store.jobs import Job, JobError


@dataclass(frozen=True)
class Progress:
    done: int
    total: int


@dataclass(frozen=True)
class SurveySoFar:
    """A survey's job, with the figures of the deals that are finished."""

    id: str
    state: str
    created: str
    request: SurveyRequest
    progress: Progress
    result: Figures | None
    error: JobError | None


def so_far(job: Job[SurveyRequest, None], totals: Totals) -> SurveySoFar:
    progress = Progress(totals.done, job.request.count)
    figures = figures_of(totals, job.request) if totals.done else None
    return SurveySoFar(job.id, job.state, job.created, job.request, progress, figures, job.error)
