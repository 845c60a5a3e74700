"""Choosing a deal: by its name if it has one, and by a worker if it must be winnable."""

from collections.abc import Callable

from easthaven import timeouts
from easthaven.analysis.choosing import ChosenDeal, DealRequest, DealSearch, random_seed
from easthaven.analysis.games import deal
from easthaven.app.deal_search import SECONDS_TO_FIND
from easthaven.app.kinds import FIND_DEAL
from easthaven.store.app_data import AppData


class DealNotReady(Exception):
    pass


def new_seed(data: AppData, request: DealRequest, is_wanted: Callable[[], bool]) -> str:
    """Raises DealNotReady and QueueFull."""
    seed = _found(data, request, is_wanted) if request.winnable else random_seed()
    return data.names.claim(request, seed) if request.name else seed


def chosen(request: DealRequest, seed: str) -> ChosenDeal:
    return ChosenDeal(
        **vars(deal(seed)),
        rules=request.rules,
        winnable=request.winnable or None,
        difficulty=request.difficulty,
        name=request.name,
    )


def _found(data: AppData, request: DealRequest, is_wanted: Callable[[], bool]) -> str:
    wanted = DealSearch(request.rules, request.difficulty)
    job = data.submit(FIND_DEAL, wanted, wanted)
    job = data.wait(job, timeouts.seconds("TO_FIND", SECONDS_TO_FIND), is_wanted)
    if job.result is None:
        data.cancel(job)
        cause = data.why_no_job_will_run() or "no such deal was found in time"
        raise DealNotReady(f"{cause}; it is safe to ask again")
    return job.result
