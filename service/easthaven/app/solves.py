"""Solves: answered from the store if they can be, and by a worker if not."""

from easthaven.app.work import Work
from easthaven.rules.options import Rules
from easthaven.rules.replay import Game
from easthaven.rules.table import Table
from easthaven.solver.search import search
from easthaven.solver.verdict import Verdict
from easthaven.store import Store
from easthaven.store.jobs import DONE, Job, timestamp

KIND = "solve"


def submit(store: Store, game: Game, budget: int, most_waiting: int) -> Job:
    """Raises IllegalMove and QueueFull."""
    request = game.as_dict() | {"budget": budget}
    stored = store.verdicts.get(game.table(), game.rules)
    if stored and stored.answers(budget):
        return Job(None, KIND, DONE, timestamp(), request, stored.as_dict())
    return store.jobs.submit(KIND, request, most_waiting)


def run(work: Work) -> None:
    game = Game.from_dict(work.job.request)
    work.finish(decide(work, game.table(), game.rules, work.job.request["budget"]).as_dict())


def decide(work: Work, table: Table, rules: Rules, budget: int) -> Verdict:
    """Looks in the store first, since an equal request may have been ahead in the queue."""
    stored = work.store.verdicts.get(table, rules)
    if stored and stored.answers(budget):
        work.store.verdicts.count_hit()
        return stored
    verdict = search(table, rules, budget, work.checkpoint)
    work.store.verdicts.put(table, rules, verdict)
    return verdict
