"""Reviews as jobs."""

from easthaven.app.solves import decide
from easthaven.app.work import Work
from easthaven.rules.replay import Game
from easthaven.rules.table import Table
from easthaven.solver.review import review
from easthaven.solver.verdict import Verdict
from easthaven.store import Store
from easthaven.store.jobs import Job

KIND = "review"


def submit(store: Store, game: Game, budget: int, most_waiting: int) -> Job:
    """Raises IllegalMove and QueueFull."""
    game.table()
    return store.jobs.submit(KIND, game.as_dict() | {"budget": budget}, most_waiting)


def run(work: Work) -> None:
    game, budget = Game.from_dict(work.job.request), work.job.request["budget"]

    def judge(table: Table) -> Verdict:
        work.checkpoint()
        return decide(work, table, game.rules, budget)

    work.finish(review(game, judge))
