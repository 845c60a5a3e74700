"""Choosing a deal."""

import secrets
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from easthaven.app.fair_play import has_grade
from easthaven.app.work import JobFailure, Work
from easthaven.rules.options import Rules
from easthaven.rules.seeds import deck_of
from easthaven.rules.table import Table
from easthaven.solver.search import search
from easthaven.solver.verdict import WINNABLE
from easthaven.store import Store
from easthaven.store.jobs import Job

KIND = "find_deal"
SECONDS_TO_FIND = 10
_BUDGET = 20_000  # past this, another deal is the quicker way to a win
_KEPT_SECONDS = 60  # no client is told of this job


class DealNotReady(Exception):
    pass


@dataclass(frozen=True)
class Wish:
    rules: Rules
    winnable: bool
    difficulty: str | None
    name: str | None

    @property
    def full_name(self) -> str:
        """The store's format: a change here would give old names new deals."""
        return f"{self.name} {self.rules.key} {self.winnable:d} {self.difficulty or 'any'}"


def random_seed() -> str:
    return secrets.token_hex(16)


def choose(store: Store, wish: Wish, most_waiting: int, wait: Callable[[Job, float], Job]) -> str:
    """A seed. Raises DealNotReady and QueueFull."""
    if wish.name and (known := store.names.seed_of(wish.full_name)):
        return known
    seed = random_seed()
    if wish.winnable:
        request: dict[str, Any] = {"rules": wish.rules.as_dict(), "difficulty": wish.difficulty}
        job = store.jobs.submit(KIND, request, most_waiting, kept_seconds=_KEPT_SECONDS)
        job = wait(job, SECONDS_TO_FIND)
        if job.result is None:
            store.jobs.cancel(job.id or "")
            alive = store.tasks.live_workers()
            cause = (
                "no such deal was found in time" if alive else "no worker is alive to find a deal"
            )
            raise DealNotReady(f"{cause}; it is safe to ask again")
        seed = job.result["seed"]
    return store.names.claim(wish.full_name, seed) if wish.name else seed


def find(work: Work) -> None:
    rules, difficulty = Rules(**work.job.request["rules"]), work.job.request["difficulty"]
    deadline = time.monotonic() + SECONDS_TO_FIND
    while time.monotonic() < deadline:
        work.checkpoint()
        seed = random_seed()
        table = Table.from_deck(deck_of(seed))
        if difficulty and not has_grade(table, rules, difficulty, work.checkpoint):
            continue
        verdict = search(table, rules, _BUDGET, work.checkpoint)
        if verdict.verdict == WINNABLE:
            work.store.verdicts.put(table, rules, verdict)
            work.finish({"seed": seed})
            return
    raise JobFailure("deal_not_ready", "no such deal was found in time")
