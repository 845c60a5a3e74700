"""Surveys as their callers see them."""

from collections.abc import Iterator
from dataclasses import dataclass

from easthaven.analysis.surveys import Figures, SurveyedDeal, SurveyRequest, Totals, figures_of
from easthaven.store import Store
from easthaven.store.jobs import Job, JobError
from easthaven.store.surveys import stored_totals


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
    figures = figures_of(totals, job.request.player) if totals.done else None
    return SurveySoFar(job.id, job.state, job.created, job.request, progress, figures, job.error)


def pages_of_deals(store: Store, job: Job[SurveyRequest, None]) -> Iterator[list[SurveyedDeal]]:
    count = 0
    for page in store.surveys.pages(job.id):
        count += len(page)
        yield [job.request.deal_at(index, row) for index, row in page]
    if count < stored_totals(job).done:
        raise LookupError("the survey expired, or began again, while its rows were read")
