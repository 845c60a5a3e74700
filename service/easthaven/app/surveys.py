"""Surveys on the workers: many deals, played in chunks."""

import time
from collections.abc import Iterator

from easthaven.analysis.surveys import SOLVER, SurveyRequest, fair_row, solver_row
from easthaven.app.running import JobFailure, RunningJob
from easthaven.rules.seeds import start_of
from easthaven.rules.table import Table
from easthaven.solver.search import search
from easthaven.solver.verdict import SOLVER_VERSION, UNDECIDED, Verdict
from easthaven.store.surveys import MixedVersions, Played

_SECONDS_BETWEEN_REPORTS = 0.25

RunningSurvey = RunningJob[SurveyRequest, None]


def run_chunk(job: RunningSurvey, start: int, stop: int | None) -> None:
    """Each chunk first enqueues the next. So one is always waiting, for however many workers."""
    request, surveys = job.input, job.store.surveys
    size = max(1, min(request.count // 64, 200))
    stop = stop or size
    if surveys.start_again_if_older(job.id, request.version, size):
        return
    if stop < request.count:
        surveys.enqueue_chunk(job.id, request.version, start, stop, min(stop + size, request.count))

    tables = [start_of(request.seed_at(index)) for index in range(start, stop)]
    unreported: list[Played] = []
    reported = time.monotonic() if start else 0  # the very first deal is reported at once
    for played in _play(job, tables):
        unreported.append(played)
        end = start + len(unreported)
        if end == stop or time.monotonic() - reported > _SECONDS_BETWEEN_REPORTS:
            if _report(job, start, unreported) == request.count:
                job.finish(None)
                return
            start, unreported, reported = end, [], time.monotonic()
        job.checkpoint()


def _report(job: RunningSurvey, start: int, played: list[Played]) -> int:
    try:
        return job.store.surveys.record(job.id, job.input.version, job.input.rules, start, played)
    except MixedVersions:
        message = "the workers are of different versions: upgrade them all, and ask again"
        raise JobFailure("version_mismatch", message) from None


def _play(job: RunningSurvey, tables: list[Table]) -> Iterator[Played]:
    rules, budget = job.input.rules, job.input.budget
    if job.input.player != SOLVER:
        yield from (Played(table, fair_row(table, rules)) for table in tables)
        return
    for table, stored in zip(tables, job.store.verdicts.get_many(tables, rules), strict=True):
        verdict = _as_if_searched(stored, budget) or search(table, rules, budget, job.checkpoint)
        yield Played(table, solver_row(table, rules, verdict), verdict)


def _as_if_searched(stored: Verdict | None, budget: int) -> Verdict | None:
    """What a search would find, if that follows: a small search is the start of a larger one."""
    if stored is None or stored.solver != SOLVER_VERSION:
        return None
    if stored.positions > budget:
        return Verdict(UNDECIDED, None, budget, 0, cached=True)
    return stored if stored.answers(budget) else None
