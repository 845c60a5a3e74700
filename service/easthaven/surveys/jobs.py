"""A survey as a job: how the workers share its deals, and how its caller reads its rows."""

import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from easthaven.analysis.proofs import Evidence
from easthaven.jobs.kind import JobFailure, Kind
from easthaven.jobs.records import DONE, AppJobs, Job
from easthaven.jobs.scheduling import Queue, Size
from easthaven.jobs.searches import overturn_any_loss
from easthaven.solver.verdict import WINNABLE
from easthaven.store import Store
from easthaven.surveys.model import SOLVER, Row, SurveyRequest
from easthaven.surveys.playing import Played, play_deals
from easthaven.surveys.records import (
    claim_chunk,
    details_of,
    pages_of_rows,
    record_deals,
    stored_totals,
)
from easthaven.surveys.writing import Shown

_MOST_DEALS_IN_A_SMALL_SURVEY = 200
_SECONDS_BETWEEN_REPORTS = 0.25
_LONG_ROWS_IN_A_PAGE = 200
_SECONDS_BETWEEN_LOOKS_FOR_WORKERS = 2

_Lines = dict[int, list[str] | None]


class SurveyJob(Kind[SurveyRequest, SurveyRequest, None]):
    """A survey stores no result, since its figures are made from its running totals."""

    name, request_type, result_type = "survey", SurveyRequest, Any
    input_type = SurveyRequest

    @staticmethod
    def size_of(request: SurveyRequest) -> Size:
        is_large = request.count > _MOST_DEALS_IN_A_SMALL_SURVEY
        return Size.LARGE if is_large else Size.by_budget(request.budget)

    @property
    def keeps_details(self) -> bool:
        return self.input.has_details

    def run(self) -> None:
        """Plays chunks until none is left. The last shard to end finishes the job."""
        workers = self.jobs.tasks.share(Queue.LONG)
        self._require_room_for_rows()
        chunk = claim_chunk(self.store, self.task, self.input, workers)
        if self.task.queue is not Queue.QUICK:
            self.jobs.tasks.add_shards(self.task, most=chunk.unclaimed)
        while chunk.deals or chunk.unclaimed:
            self._play(chunk.deals)
            chunk = claim_chunk(self.store, self.task, self.input, workers)
        if chunk.done == self.input.count:
            self.finish(None)

    def _require_room_for_rows(self) -> None:
        """A small survey's bare rows take less room than its task, so it may always end."""
        are_long = self.input.has_details
        takes_room = are_long or self.input.count > _MOST_DEALS_IN_A_SMALL_SURVEY
        if takes_room and not self.store.capacity.may_grow(self.app, as_new_work=are_long):
            message = "its app has no more room in the store: delete some jobs"
            raise JobFailure("over_quota", f"the survey was stopped, because {message}")

    def _play(self, deals: range) -> None:
        request, first = self.input, deals.start
        unreported: list[Played] = []
        reported = time.monotonic() if first else 0  # The very first deal is reported at once.

        def report() -> None:
            nonlocal first, reported
            if request.has_details:
                self._require_room_for_rows()
            record_deals(
                self.store, self.id, request.version, first, unreported, self.keeps_details
            )
            first, reported = first + len(unreported), time.monotonic()
            unreported.clear()

        try:
            for played in play_deals(request, deals, self.store.verdicts, self.checkpoint):
                if played.game and isinstance(evidence := played.deal.result, Evidence):
                    overturn_any_loss(self, played.game.table, played.game.record.rules, evidence)
                unreported.append(played)
                if time.monotonic() - reported > _SECONDS_BETWEEN_REPORTS:
                    report()
                self.end_piece()
        finally:
            if unreported:
                report()


class FindLinesJob(SurveyJob):
    """Plays some of a survey's deals again, and keeps their lines until they are passed on."""

    name, kept_seconds, keeps_details = "find_lines", 60, True
    is_public = is_new_work = False


class NoLines(Exception):
    pass


class RowsGone(Exception):
    def __init__(self) -> None:
        super().__init__("the survey was deleted, expired or began again while its rows were read")


@dataclass(frozen=True)
class RowReader:
    """Reads a survey's rows.

    A survey with no details keeps no lines, which would take fifteen times the memory of its rows.
    They are read from stored verdicts, or else found again by the workers.
    """

    store: Store
    jobs: AppJobs
    survey: Job[SurveyRequest, None]
    is_wanted: Callable[[], bool]

    def pages(self, outcome: str | None, with_lines: bool) -> Iterator[list[Shown]]:
        """Raises NoLines, RowsGone and QueueFull."""
        seen, are_long = 0, with_lines or self.survey.request.has_details
        for stored in pages_of_rows(self.store, self.survey.id):
            seen += len(stored)
            rows = [(index, row) for index, row in stored if outcome in (None, row.outcome)]
            size = _LONG_ROWS_IN_A_PAGE if are_long else max(1, len(rows))
            for first in range(0, len(rows), size):
                page = self._shown(rows[first : first + size], with_lines)
                self._require_the_survey()
                yield page
        self._require_the_survey()
        if seen < stored_totals(self.survey).done:
            raise RowsGone

    def _shown(self, page: list[tuple[int, Row]], with_lines: bool) -> list[Shown]:
        request = self.survey.request
        if request.has_details:
            return self._details(self.survey, [index for index, _ in page])
        lines = self._lines_for(page) if with_lines else {}
        return [request.deal_at(index, row, lines.get(index)).as_dict() for index, row in page]

    def _details(self, job: Job[SurveyRequest, None], indexes: Sequence[int]) -> list[Shown]:
        found = details_of(self.store, job.id, indexes)
        if len(found) < len(indexes):
            raise RowsGone
        return found

    def _require_the_survey(self) -> None:
        if not self.jobs.is_there(self.survey):
            raise RowsGone

    def _lines_for(self, page: list[tuple[int, Row]]) -> _Lines:
        request = self.survey.request
        if request.player != SOLVER:
            # Another version of the player would play other games.
            is_same_player = stored_totals(self.survey).version in ("", request.version)
            return self._found_again([index for index, _ in page]) if is_same_player else {}
        won = [index for index, row in page if row.outcome == WINNABLE]
        stored = self.store.verdicts.get_many(list(map(request.start_at, won)), request.rules)
        lines = {index: each.solution for index, each in zip(won, stored, strict=True) if each}
        return lines | self._found_again([index for index in won if not lines.get(index)])

    def _found_again(self, indexes: list[int]) -> _Lines:
        if not indexes:
            return {}
        job = self.jobs.submit(FindLinesJob, self.survey.request.only(indexes))
        try:
            while not job.ended and self.is_wanted() and not self.jobs.why_none_will_run():
                self._require_the_survey()
                found = self.jobs.wait(job, _SECONDS_BETWEEN_LOOKS_FOR_WORKERS, self.is_wanted)
                if found is None:
                    break
                job = found
            if job.state != DONE:
                cause = job.error.message if job.error else "no worker has played them"
                raise NoLines(f"these deals' moves must be found again, and {cause}")
            details = self._details(job, range(len(indexes)))
        finally:
            self.jobs.delete(job)
        return {index: each["line"] for index, each in zip(indexes, details, strict=True)}
