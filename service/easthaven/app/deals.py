"""Choosing a deal: by its name if it has one, and by a worker if it must be winnable."""

import time
from collections.abc import Callable

from easthaven.analysis.choosing import (
    ChosenDeal,
    DealRequest,
    DealSearch,
    random_seed,
    win_if_wanted,
)
from easthaven.analysis.games import deal
from easthaven.app.running import JobFailure, RunningJob
from easthaven.rules.seeds import start_of
from easthaven.store import Store
from easthaven.store.jobs import Job
from easthaven.store.kinds import FIND_DEAL

SECONDS_TO_FIND = 10

Wait = Callable[[Job[DealSearch, str], float], Job[DealSearch, str]]


class DealNotReady(Exception):
    pass


def choose(store: Store, request: DealRequest, most_waiting: int, wait: Wait) -> str:
    """A seed. Raises DealNotReady and QueueFull."""
    if request.name and (known := store.names.seed_of(request)):
        return known
    seed = _found(store, request, most_waiting, wait) if request.winnable else random_seed()
    return store.names.claim(request, seed) if request.name else seed


def chosen(request: DealRequest, seed: str) -> ChosenDeal:
    return ChosenDeal(
        **vars(deal(seed)),
        rules=request.rules,
        winnable=request.winnable or None,
        difficulty=request.difficulty,
        name=request.name,
    )


def _found(store: Store, request: DealRequest, most_waiting: int, wait: Wait) -> str:
    wanted = DealSearch(request.rules, request.difficulty)
    job = wait(store.jobs.submit(FIND_DEAL, wanted, wanted, most_waiting), SECONDS_TO_FIND)
    if job.result is None:
        store.jobs.cancel(job.id)
        alive = store.tasks.live_workers()
        cause = "no such deal was found in time" if alive else "no worker is alive to find a deal"
        raise DealNotReady(f"{cause}; it is safe to ask again")
    return job.result


def find(job: RunningJob[DealSearch, str]) -> None:
    deadline = time.monotonic() + SECONDS_TO_FIND
    while time.monotonic() < deadline:
        job.checkpoint()
        seed = random_seed()
        start = start_of(seed)
        if verdict := win_if_wanted(start, job.input, job.checkpoint):
            job.store.verdicts.put(start, job.input.rules, verdict)
            job.finish(seed)
            return
    raise JobFailure("deal_not_ready", "no such deal was found in time")
