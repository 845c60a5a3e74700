"""The search for a winnable deal, on the workers."""

from easthaven.analysis.choosing import DealSearch, random_seed, win_if_wanted
from easthaven.app.running import JobFailure, RunningJob
from easthaven.rules.seeds import start_of
from easthaven.store.lanes import Lane

SECONDS_TO_FIND = 10
_MOST_MORE_STRANDS = 1  # in each turn, since the next deal may be the one


def run(job: RunningJob[DealSearch, str]) -> None:
    if job.task.lane is not Lane.QUICK:
        job.store.tasks.spread(job.task, _MOST_MORE_STRANDS)
    # The API cancels the job by then, unless it has died.
    while job.age < SECONDS_TO_FIND:
        seed = random_seed()
        start = start_of(seed)
        if verdict := win_if_wanted(start, job.input, job.checkpoint):
            job.store.verdicts.put(start, job.input.rules, verdict)
            job.finish(seed)
            return
        job.end_step()
    raise JobFailure("deal_not_ready", "no such deal was found in time")
