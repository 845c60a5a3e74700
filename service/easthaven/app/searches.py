"""What solves, proofs and reviews have alike when they are asked for."""

from easthaven.analysis.requests import SearchInput, SearchRequest
from easthaven.store import Store
from easthaven.store.jobs import Job
from easthaven.store.kinds import JobKind, Result


def submit(
    store: Store,
    kind: JobKind[SearchRequest, SearchInput, Result],
    request: SearchRequest,
    most_waiting: int,
) -> Job[SearchRequest, Result]:
    """Raises IllegalMove and QueueFull."""
    given = request.input()
    given.game.table()
    return store.jobs.submit(kind, request, given, most_waiting)
