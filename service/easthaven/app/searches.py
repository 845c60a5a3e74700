"""Solves, proofs and reviews as they are asked for."""

from dataclasses import dataclass

from easthaven.analysis.requests import SearchInput, SearchRequest
from easthaven.app.kinds import SOLVE
from easthaven.solver.verdict import Verdict
from easthaven.store import Store
from easthaven.store.job_kind import JobKind, Result
from easthaven.store.jobs import Caller, Job, timestamp


@dataclass(frozen=True)
class StoredAnswer:
    """To a solve that needed no job."""

    created: str
    request: SearchRequest
    result: Verdict


def submit(
    store: Store,
    kind: JobKind[SearchRequest, SearchInput, Result],
    request: SearchRequest,
    caller: Caller,
) -> Job[SearchRequest, Result]:
    """Raises IllegalMove and QueueFull."""
    given = request.input()
    given.game.table()
    return store.jobs.submit(kind, request, given, caller)


def submit_solve(
    store: Store, request: SearchRequest, caller: Caller
) -> Job[SearchRequest, Verdict] | StoredAnswer:
    """Raises IllegalMove and QueueFull."""
    given = request.input()
    stored = store.verdicts.get(given.game.table(), request.rules)
    if stored and stored.answers(request.budget):
        return StoredAnswer(timestamp(), request, stored)
    return store.jobs.submit(SOLVE, request, given, caller)
