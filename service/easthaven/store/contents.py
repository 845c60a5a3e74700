"""Going through the whole store, in steps that are short enough to hold up no one."""

import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any, NamedTuple

from redis import Redis, ResponseError

from easthaven.store.keys import EVERYTHING
from easthaven.store.records import kind_of
from easthaven.store.verdicts import Verdicts

Advance = Callable[[int], None]  # is told how many more keys are done

_KEYS_IN_A_STEP = 1000
_SIZES = """
local sizes = {}
for index, key in ipairs(KEYS) do sizes[index] = redis.call('MEMORY', 'USAGE', key) or 0 end
return sizes
"""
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


def batches_of_keys(redis: Redis, advance: Advance = lambda _: None) -> Iterator[list[bytes]]:
    """Has every key that is there from start to end, and some perhaps twice."""
    cursor = 0
    while True:
        found: Any = redis.scan(cursor, f"{EVERYTHING}*", _KEYS_IN_A_STEP)
        cursor, keys = found
        yield keys
        advance(len(keys))
        if not cursor:
            return


def parts_of(redis: Redis, advance: Advance) -> list[Part]:
    sizes_of = redis.register_script(_SIZES)
    counts, sizes = Counter[str](), Counter[str]()
    for keys in batches_of_keys(redis, advance):
        for key, size in zip(keys, sizes_of(keys), strict=True):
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
    """Until it is rewritten, the append-only file holds all that was ever dropped."""

    def persistence() -> Any:
        return redis.info("persistence")

    with suppress(ResponseError):  # it is under way already, or is not for us to ask
        if persistence().get("aof_enabled"):
            redis.bgrewriteaof()
            while persistence()["aof_rewrite_in_progress"]:
                time.sleep(0.05)
