"""Proofs on the workers. They never rest on a stored verdict, and so can correct one."""

import logging

from easthaven.analysis.proofs import Evidence, prove
from easthaven.analysis.requests import SearchInput
from easthaven.app.running import RunningJob

log = logging.getLogger(__name__)


def run(job: RunningJob[SearchInput, Evidence]) -> None:
    table, rules = job.input.game.table(), job.input.game.rules
    evidence = prove(table, rules, job.input.budget, job.checkpoint)
    if evidence.solution is not None:
        solver = job.store.verdicts.overturn_loss(table, rules, evidence.solution)
        if solver:
            log.error(
                "job=%s error: solver version %s stored a loss for this job's game, which can be "
                "won. The win has replaced it; please report the game.",
                job.id,
                solver,
            )
    job.finish(evidence)
