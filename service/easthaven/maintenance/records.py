"""Going through the store in short steps, and reading and writing its records.

A *record* is a key with its value, if that cannot be worked out. Lists, queues and the ledger are
no records, since they can be rebuilt.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from redis import Redis
from redis.client import Pipeline

from easthaven import apps
from easthaven.contests.encoding import ownership_in, parts_of
from easthaven.contests.lists import ID_LENGTH
from easthaven.store import server
from easthaven.store.keys import (
    APPS,
    CLOCK,
    DETAILS,
    EVERYTHING,
    GAMES,
    JOBS,
    OF_AN_APP,
    ROWS,
    TOTALS,
    VERDICTS,
)
from easthaven.store.scripts import Scripts
from easthaven.store.troubles import RestartedMeanwhile

Advance = Callable[[int], None]  # is told how many more keys are done

BYTES_IN_A_STEP = 4_000_000
KEYS_IN_A_STEP = 1000

SCRIPTS = Scripts(Path(__file__).with_suffix(".lua"))
# Each of these has its app in its key, and a value that starts with the time when it was made.
KEPT_BY_APP = ("attempt", "name", "terms", "closed", "receipt")
# A store that holds nothing else counts as empty.
BOOKKEEPING = ("totals", "clock")
_KEY_OF_KIND = {
    "verdict": f"{VERDICTS}.*",
    "game": f"{GAMES}[0-9a-f]{{{ID_LENGTH}}}",
    "job": f"{JOBS}[0-9a-f]{{32}}",
    "rows": f"{JOBS}[0-9a-f]{{32}}{ROWS}",
    "details": f"{JOBS}[0-9a-f]{{32}}{DETAILS}",
    "totals": TOTALS,
    "clock": CLOCK,
} | {kind: f"{OF_AN_APP}{apps.NAME.pattern}:{kind}:.+" for kind in KEPT_BY_APP}
_KINDS = re.compile(
    "|".join(f"(?P<{kind}>{key})" for kind, key in _KEY_OF_KIND.items()).encode(), re.DOTALL
)


class Record(NamedTuple):
    key: bytes
    lifetime: int  # in milliseconds, or 0 if it does not expire
    value: Any  # bytes, or a dictionary of them

    @property
    def id(self) -> str:
        """The id of the job or game that the record belongs to."""
        return self.key.split(b":")[2].decode()


def kind_of(key: bytes) -> str | None:
    """Names the kind of record at a key, or gives None for a key that holds no record."""
    match = _KINDS.fullmatch(key)
    return match and match.lastgroup


def app_of(record: Record) -> str | None:
    match kind_of(record.key):
        case "game":
            return ownership_in(parts_of(record.value)[0]).app
        case "job":
            return str(record.value[b"app"].decode())
        case kind:
            return record.key.split(b":")[2].decode() if kind in KEPT_BY_APP else None


def records_at(redis: Redis, keys: Sequence[bytes], parts: Sequence[str] = ()) -> Iterator[Record]:
    """Reads records. A job or a game is read in one step with these parts, and comes after them."""
    while keys:
        count, found = SCRIPTS.call(redis, "read_records", keys, [BYTES_IN_A_STEP, *parts])
        keys = keys[count:]
        for key, lifetime, value in found:
            is_text = isinstance(value, bytes)
            yield Record(
                key, lifetime, value if is_text else dict(zip(value[::2], value[1::2], strict=True))
            )


def put_records(
    transaction: Pipeline, records: Sequence[Record], in_place_of: Iterable[bytes] = ()
) -> None:
    """Writes records over any that are there, and deletes the other keys that are given.

    Where two records that are kept by app clash, the older stands.
    """
    dated: list[Record] = []
    for record in records:
        key, lifetime, value = record
        if kind_of(key) in KEPT_BY_APP:
            dated.append(record)
        elif isinstance(value, bytes):
            transaction.set(key, value, px=lifetime or None)
        else:
            transaction.delete(key)
            transaction.hset(key, mapping=value)
            if lifetime:
                transaction.pexpire(key, lifetime)
    if owners := set(filter(None, map(app_of, records))):
        transaction.sadd(APPS, *owners)
    keys = [*(record.key for record in dated), *in_place_of]
    values = [part for record in dated for part in (record.value, record.lifetime)]
    SCRIPTS.call(transaction, "keep_the_older", keys, values)


def batches_of_keys(redis: Redis, advance: Advance = lambda _: None) -> Iterator[list[bytes]]:
    """Gives every key that is in the store from start to end, and some perhaps twice."""
    cursor, run = None, server.run_id(redis)
    while cursor != 0:
        found: Any = redis.scan(cursor or 0, f"{EVERYTHING}*", KEYS_IN_A_STEP)
        cursor, keys = found
        yield keys
        advance(len(keys))
    # Another run of Redis has its keys in another order, so the cursor would have skipped some.
    if server.run_id(redis) != run:
        raise RestartedMeanwhile
