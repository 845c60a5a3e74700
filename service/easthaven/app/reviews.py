"""Reviews on the workers."""

from itertools import count

from easthaven.analysis.requests import SearchInput
from easthaven.analysis.reviews import Review, review
from easthaven.app.running import RunningJob
from easthaven.app.solves import decide
from easthaven.rules.table import Table
from easthaven.solver.verdict import Verdict


def run(job: RunningJob[SearchInput, Review]) -> None:
    """Each search is a step, since the next turn finds its verdict stored."""
    judged = count(1)

    def judge(table: Table) -> Verdict:
        verdict = decide(job, table)
        # Verdicts may be shed between turns, so each turn must get further than the last did.
        if next(judged) >= job.task.turn - 1 and not verdict.cached:
            job.end_step()
        return verdict

    job.finish(review(job.input.game, judge, job.checkpoint))
