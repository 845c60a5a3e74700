"""What takes the room in the store, and how to get it back."""

from collections import Counter
from typing import NamedTuple

from redis import Redis

from easthaven.maintenance import migrations
from easthaven.maintenance.records import SCRIPTS, Advance, batches_of_keys, kind_of
from easthaven.store.verdicts import Verdicts

_PART_WITH: dict[str | None, str] = {
    "verdict": "verdicts",
    "name": "named deals",
    "game": "games",
    "attempt": "attempts",
    "job": "jobs",
    "rows": "surveys' rows",
    "details": "surveys' results",
}
_THE_REST = "lists and the rest"


class Part(NamedTuple):
    name: str
    keys: int
    bytes: int


def measure(redis: Redis, advance: Advance) -> list[Part]:
    """Weighs each key as the ledger does."""
    counts, sizes = Counter[str](), Counter[str]()
    for keys in batches_of_keys(redis, advance):
        for key, (owner, size, _) in zip(keys, SCRIPTS.call(redis, "weigh", keys), strict=True):
            if size and (owner or migrations.holds_data(key)):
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
