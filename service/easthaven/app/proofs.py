"""Proofs as jobs. They never rest on a stored verdict, and so can correct one."""

import logging

from easthaven.app.work import Work
from easthaven.prover.proving import prove
from easthaven.rules.replay import Game
from easthaven.store import Store
from easthaven.store.jobs import Job

log = logging.getLogger(__name__)

KIND = "proof"


def submit(store: Store, game: Game, budget: int, most_waiting: int) -> Job:
    """Raises IllegalMove and QueueFull."""
    game.table()
    return store.jobs.submit(KIND, game.as_dict() | {"budget": budget}, most_waiting)


def run(work: Work) -> None:
    game = Game.from_dict(work.job.request)
    table = game.table()
    evidence = prove(table, game.rules, work.job.request["budget"], work.checkpoint)
    if evidence.solution is not None:
        solver = work.store.verdicts.overturn_loss(table, game.rules, evidence.solution)
        if solver:
            log.error(
                "job=%s error: solver version %s stored a loss for this job's game, which can be "
                "won. The win has replaced it; please report the game.",
                work.id,
                solver,
            )
    work.finish(evidence.as_dict())
