"""Solves on the workers."""

from typing import Any

from easthaven.analysis.requests import SearchInput
from easthaven.app.running import RunningJob
from easthaven.rules.table import Table
from easthaven.solver.search import search
from easthaven.solver.verdict import Verdict


def run(job: RunningJob[SearchInput, Verdict]) -> None:
    job.finish(decide(job, job.input.game.table()))


def decide(job: RunningJob[SearchInput, Any], table: Table) -> Verdict:
    """Looks in the store first, since an equal request may have been ahead in the queue."""
    rules, budget = job.input.game.rules, job.input.budget
    stored = job.store.verdicts.get(table, rules)
    if stored and stored.answers(budget):
        job.store.count("hits", 1)
        return stored
    verdict = search(table, rules, budget, job.checkpoint)
    job.store.verdicts.put(table, rules, verdict)
    return verdict
