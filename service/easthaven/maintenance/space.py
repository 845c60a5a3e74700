"""What takes the room in the store, and how to get it back."""

import time
from collections import Counter
from contextlib import suppress
from typing import Any, NamedTuple

from redis import Redis, ResponseError

from easthaven.maintenance.records import SCRIPTS, Advance, batches_of_keys, kind_of
from easthaven.store.verdicts import Verdicts

_PART_WITH: dict[str | None, str] = {
    "verdict": "verdicts",
    "name": "named deals",
    "shared_name": "named deals",
    "game": "games",
    "attempt": "attempts",
    "shared_attempt": "attempts",
    "job": "jobs",
    "rows": "surveys' rows",
}
_THE_REST = "lists and the rest"


class Part(NamedTuple):
    name: str
    keys: int
    bytes: int


def measure(redis: Redis, advance: Advance) -> list[Part]:
    counts, sizes = Counter[str](), Counter[str]()
    for keys in batches_of_keys(redis, advance):
        for key, size in zip(keys, SCRIPTS.call(redis, "sizes", keys), strict=True):
            part = _PART_WITH.get(kind_of(key), _THE_REST)
            counts[part] += 1
            sizes[part] += size
    names = dict.fromkeys([*_PART_WITH.values(), _THE_REST])
    return [Part(name, counts[name], sizes[name]) for name in names]


def prune(verdicts: Verdicts, advance: Advance) -> int:
    """Drops every verdict, and gives how many there were."""
    cursor = total = 0
    while True:
        cursor, dropped = verdicts.shed(cursor)
        total += dropped
        advance(dropped)
        if not cursor:
            return total


def shrink_its_file(redis: Redis) -> None:
    """Has Redis rewrite its append-only file, which until then holds all that was ever dropped."""

    def persistence() -> Any:
        return redis.info("persistence")

    with suppress(ResponseError):  # it is under way already, or is not for us to ask
        if persistence().get("aof_enabled"):
            redis.bgrewriteaof()
            while persistence()["aof_rewrite_in_progress"]:
                time.sleep(0.05)
