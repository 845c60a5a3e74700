"""Solves: answered from the store if they can be, and by a worker if not."""

from dataclasses import dataclass
from typing import Any

from easthaven.analysis.requests import SearchInput, SearchRequest
from easthaven.app.running import RunningJob
from easthaven.rules.table import Table
from easthaven.solver.search import search
from easthaven.solver.verdict import Verdict
from easthaven.store import Store
from easthaven.store.jobs import Job, timestamp
from easthaven.store.kinds import SOLVE


@dataclass(frozen=True)
class StoredAnswer:
    """To a solve that needed no job."""

    created: str
    request: SearchRequest
    result: Verdict


def submit(
    store: Store, request: SearchRequest, most_waiting: int
) -> Job[SearchRequest, Verdict] | StoredAnswer:
    """Raises IllegalMove and QueueFull."""
    given = request.input()
    stored = store.verdicts.get(given.game.table(), request.rules)
    if stored and stored.answers(request.budget):
        return StoredAnswer(timestamp(), request, stored)
    return store.jobs.submit(SOLVE, request, given, most_waiting)


def run(job: RunningJob[SearchInput, Verdict]) -> None:
    job.finish(decide(job, job.input.game.table()))


def decide(job: RunningJob[SearchInput, Any], table: Table) -> Verdict:
    """Looks in the store first, since an equal request may have been ahead in the queue."""
    rules, budget = job.input.game.rules, job.input.budget
    stored = job.store.verdicts.get(table, rules)
    if stored and stored.answers(budget):
        job.store.verdicts.count_hits(1)
        return stored
    verdict = search(table, rules, budget, job.checkpoint)
    job.store.verdicts.put(table, rules, verdict)
    return verdict
