"""Choosing a deal: by its name if it has one, and by a worker if it must be winnable."""

from collections.abc import Callable

from easthaven.analysis.choosing import ChosenDeal, DealRequest, DealSearch, random_seed
from easthaven.analysis.games import deal
from easthaven.app.deal_search import SECONDS_TO_FIND
from easthaven.app.kinds import FIND_DEAL
from easthaven.store import Store
from easthaven.store.jobs import Caller


class DealNotReady(Exception):
    pass


def new_seed(
    store: Store, request: DealRequest, caller: Caller, is_wanted: Callable[[], bool]
) -> str:
    """Raises DealNotReady and QueueFull."""
    seed = _found(store, request, caller, is_wanted) if request.winnable else random_seed()
    return store.names.claim(request, seed) if request.name else seed


def chosen(request: DealRequest, seed: str) -> ChosenDeal:
    return ChosenDeal(
        **vars(deal(seed)),
        rules=request.rules,
        winnable=request.winnable or None,
        difficulty=request.difficulty,
        name=request.name,
    )


def _found(
    store: Store, request: DealRequest, caller: Caller, is_wanted: Callable[[], bool]
) -> str:
    wanted = DealSearch(request.rules, request.difficulty)
    job = store.jobs.submit(FIND_DEAL, wanted, wanted, caller)
    job = store.jobs.wait(job, SECONDS_TO_FIND, is_wanted)
    if job.result is None:
        store.jobs.cancel(job.id)
        cause = store.tasks.why_none_will_run() or "no such deal was found in time"
        raise DealNotReady(f"{cause}; it is safe to ask again")
    return job.result
