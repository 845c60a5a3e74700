"""Solves, proofs and reviews as they are asked for."""

from dataclasses import dataclass, replace

from easthaven.analysis.requests import SearchInput, SearchRequest
from easthaven.app.kinds import SOLVE
from easthaven.rules.table import Table
from easthaven.solver.verdict import Verdict
from easthaven.store.app_data import AppData
from easthaven.store.job_kind import JobKind, Result
from easthaven.store.jobs import Job, timestamp


@dataclass(frozen=True)
class StoredAnswer:
    """To a solve that needed no job."""

    created: str
    request: SearchRequest
    result: Verdict


def submit(
    data: AppData, kind: JobKind[SearchRequest, SearchInput, Result], request: SearchRequest
) -> Job[SearchRequest, Result]:
    """Raises IllegalMove and QueueFull."""
    _, request = _played_out(request)
    return data.submit(kind, request, request.input())


def submit_solve(
    data: AppData, request: SearchRequest
) -> Job[SearchRequest, Verdict] | StoredAnswer:
    """Raises IllegalMove and QueueFull."""
    table, request = _played_out(request)
    stored = data.verdicts.get(table, request.rules)
    if stored and stored.answers(request.budget):
        return StoredAnswer(timestamp(), request, stored)
    return data.submit(SOLVE, request, request.input())


def _played_out(request: SearchRequest) -> tuple[Table, SearchRequest]:
    """The table after its moves, and the request with those in our notation."""
    table, moves = request.game().played_out()
    return table, replace(request, moves=moves) if moves else request
