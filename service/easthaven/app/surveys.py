"""Surveys on the workers: many deals, played in chunks."""

import time
from collections.abc import Iterator

from easthaven.analysis.fair_play import play_out
from easthaven.analysis.surveys import SOLVER, SurveyRequest, fair_row, solver_row
from easthaven.app.running import JobFailure, RunningJob
from easthaven.rules.table import Table
from easthaven.solver.search import search
from easthaven.solver.verdict import SOLVER_VERSION, UNDECIDED, Verdict
from easthaven.store.lanes import Lane
from easthaven.store.surveys import MixedVersions, Played

_SECONDS_BETWEEN_REPORTS = 0.25

RunningSurvey = RunningJob[SurveyRequest, None]


def run(job: RunningSurvey, keep_lines: bool = False) -> None:
    try:
        _play_chunks(job, keep_lines)
    except MixedVersions:
        message = "the workers are of different versions: upgrade them all, and ask again"
        raise JobFailure("version_mismatch", message) from None


def _play_chunks(job: RunningSurvey, keep_lines: bool) -> None:
    """Until none is left for this strand. Whichever strand is the last to end finishes the job."""
    request, surveys = job.input, job.store.surveys
    workers = job.store.tasks.share(Lane.LONG)
    chunk = surveys.claim(job.task, request, workers)
    if job.task.lane is not Lane.QUICK:
        job.store.tasks.spread(job.task, chunk.unclaimed)
    while chunk.deals or chunk.unclaimed:
        _play_chunk(job, chunk.deals, keep_lines)
        chunk = surveys.claim(job.task, request, workers)
    if chunk.done == request.count:
        job.finish(None)


def _play_chunk(job: RunningSurvey, deals: range, keep_lines: bool) -> None:
    request, start = job.input, deals.start
    unreported: list[Played] = []
    reported = time.monotonic() if start else 0  # the very first deal is reported at once

    def report() -> None:
        nonlocal start, reported
        job.store.surveys.record(job.id, request.version, request.rules, start, unreported)
        start, reported = start + len(unreported), time.monotonic()
        unreported.clear()

    try:
        for played in _play(job, list(map(request.start_at, deals))):
            unreported.append(played if keep_lines else played._replace(line=None))
            if time.monotonic() - reported > _SECONDS_BETWEEN_REPORTS:
                report()
            job.end_step()
    finally:
        if unreported:
            report()


def _play(job: RunningSurvey, tables: list[Table]) -> Iterator[Played]:
    rules, budget = job.input.rules, job.input.budget
    if job.input.player != SOLVER:
        for table in tables:
            won, moves = play_out(table, rules)
            yield Played(table, fair_row(table, rules, won, moves), line=moves)
        return
    for table, stored in zip(tables, job.store.verdicts.get_many(tables, rules), strict=True):
        verdict = _as_if_searched(stored, budget) or search(table, rules, budget, job.checkpoint)
        yield Played(table, solver_row(table, rules, verdict), verdict, verdict.solution)


def _as_if_searched(stored: Verdict | None, budget: int) -> Verdict | None:
    """What a search would find, if that follows: a small search is the start of a larger one."""
    if stored is None or stored.solver != SOLVER_VERSION:
        return None
    if stored.positions > budget:
        return Verdict(UNDECIDED, None, budget, 0, cached=True)
    return stored if stored.answers(budget) else None
