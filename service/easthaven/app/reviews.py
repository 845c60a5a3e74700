"""Reviews on the workers."""

from easthaven.analysis.requests import SearchInput
from easthaven.analysis.reviews import Review, review
from easthaven.app.running import RunningJob
from easthaven.app.solves import decide
from easthaven.rules.table import Table
from easthaven.solver.verdict import Verdict


def run(job: RunningJob[SearchInput, Review]) -> None:
    def judge(table: Table) -> Verdict:
        job.checkpoint()
        return decide(job, table)

    job.finish(review(job.input.game, judge))
