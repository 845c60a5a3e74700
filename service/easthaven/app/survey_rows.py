"""A survey's rows as its caller asks for them.

Its lines would take fifteen times the room of its rows, and could not be shed. So they are read
from stored verdicts, or else found again by the workers.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from easthaven.analysis.surveys import SOLVER, Row, SurveyedDeal, SurveyRequest
from easthaven.app.kinds import FIND_LINES
from easthaven.solver.verdict import WINNABLE
from easthaven.store.app_data import AppData
from easthaven.store.jobs import DONE, Job
from easthaven.store.surveys import stored_line, stored_totals

_LINES_IN_A_PAGE = 200
_SECONDS_BETWEEN_LOOKS_FOR_WORKERS = 2

Page = list[tuple[int, Row]]
Lines = dict[int, list[str] | None]


class NoLines(Exception):
    pass


@dataclass(frozen=True)
class RowReader:
    data: AppData
    job: Job[SurveyRequest, None]
    is_wanted: Callable[[], bool]

    def pages(self, outcome: str | None, with_lines: bool) -> Iterator[list[SurveyedDeal]]:
        """Raises NoLines and QueueFull."""
        count, deal_at = 0, self.job.request.deal_at
        for stored in self.data.rows_of(self.job):
            count += len(stored)
            rows = [(index, row) for index, row in stored if outcome in (None, row.outcome)]
            size = _LINES_IN_A_PAGE if with_lines else max(1, len(rows))
            for first in range(0, len(rows), size):
                page = rows[first : first + size]
                lines = self._lines_for(page) if with_lines else {}
                yield [deal_at(index, row, lines.get(index)) for index, row in page]
        if count < stored_totals(self.job).done:
            raise LookupError("the survey expired, or began again, while its rows were read")

    def _lines_for(self, page: Page) -> Lines:
        request = self.job.request
        if request.player != SOLVER:
            # Another version of the player would play other games.
            is_same_player = stored_totals(self.job).version in ("", request.version)
            return self._found_again([index for index, _ in page]) if is_same_player else {}
        won = [index for index, row in page if row.outcome == WINNABLE]
        stored = self.data.verdicts.get_many(list(map(request.start_at, won)), request.rules)
        lines = {index: each.solution for index, each in zip(won, stored, strict=True) if each}
        return lines | self._found_again([index for index in won if not lines.get(index)])

    def _found_again(self, indexes: list[int]) -> Lines:
        if not indexes:
            return {}
        data, request = self.data, self.job.request.only(indexes)
        job = data.submit(FIND_LINES, request, request)
        try:
            while not job.ended and self.is_wanted() and not data.why_no_job_will_run():
                job = data.wait(job, _SECONDS_BETWEEN_LOOKS_FOR_WORKERS, self.is_wanted)
        finally:
            data.discard(job)
        if job.state != DONE:
            cause = job.error.message if job.error else "no worker has played them"
            raise NoLines(f"these deals' moves must be found again, and {cause}")
        return {index: stored_line(job, place) for place, index in enumerate(indexes)}
