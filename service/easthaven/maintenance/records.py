"""Going through the store in short steps, and reading what in it cannot be worked out.

Such a key with its value is a *record*. Lists and queues are no records, since they can be rebuilt.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from redis import Redis

from easthaven import apps
from easthaven.contests.lists import ID_LENGTH
from easthaven.store.keys import (
    EVERYTHING,
    GAMES,
    JOBS,
    LATER_TOKENS,
    OF_AN_APP,
    ROWS,
    SHARED_ATTEMPTS,
    SHARED_NAMES,
    TOTALS,
    VERDICTS,
)
from easthaven.store.scripts import Scripts

Advance = Callable[[int], None]  # is told how many more keys are done

_KEYS_IN_A_STEP = 1000

SCRIPTS = Scripts(Path(__file__).with_suffix(".lua"))
_APP = f"{OF_AN_APP}{apps.NAME.pattern}"
_KEY_OF_KIND = {
    "verdict": f"{VERDICTS}.*",
    "game": f"{GAMES}[0-9a-f]{{{ID_LENGTH}}}",
    "attempt": f"{_APP}:attempt:.+",
    "name": f"{_APP}:name:.+",
    "terms": f"{_APP}:terms:.+",
    "receipt": f"{_APP}:receipt:.+",
    "job": f"{JOBS}[0-9a-f]{{32}}",
    "rows": f"{JOBS}[0-9a-f]{{32}}{ROWS}",
    "totals": TOTALS,
    "shared_name": f"{SHARED_NAMES}.+",
    "shared_attempt": f"{SHARED_ATTEMPTS}.+",
    "later_tokens": f"{GAMES}[0-9a-f]{{{ID_LENGTH}}}{LATER_TOKENS}",
}
_KINDS = re.compile(
    "|".join(f"(?P<{kind}>{key})" for kind, key in _KEY_OF_KIND.items()).encode(), re.DOTALL
)
PARTS = ("rows", "later_tokens")  # These are read with their job or game.
BYTES_IN_A_STEP = 4_000_000


class Record(NamedTuple):
    key: bytes
    lifetime: int  # in milliseconds, or 0 if it does not expire
    value: bytes | dict[bytes, bytes]

    @property
    def id(self) -> str:
        """The id of the job or game that the record belongs to."""
        return self.key.split(b":")[2].decode()


def kind_of(key: bytes) -> str | None:
    """Names the kind of record at a key, or gives None for a key that holds no record."""
    match = _KINDS.fullmatch(key)
    return match and match.lastgroup


def started_in(value: bytes) -> int:
    """Takes the value of a game, or of an attempt, name, terms or receipt."""
    return int(value.lstrip(b"[").partition(b",")[0])


def records_at(redis: Redis, keys: Sequence[bytes]) -> Iterator[Record]:
    """Reads records. A job or a game is read in one step with its parts, and comes after them."""
    while keys:
        count, found = SCRIPTS.call(redis, "read_records", keys, [BYTES_IN_A_STEP])
        keys = keys[count:]
        for key, lifetime, value in found:
            is_text = isinstance(value, bytes)
            yield Record(
                key, lifetime, value if is_text else dict(zip(value[::2], value[1::2], strict=True))
            )


def batches_of_keys(redis: Redis, advance: Advance = lambda _: None) -> Iterator[list[bytes]]:
    """Gives every key that is in the store from start to end, and some perhaps twice."""
    cursor = 0
    while True:
        found: Any = redis.scan(cursor, f"{EVERYTHING}*", _KEYS_IN_A_STEP)
        cursor, keys = found
        yield keys
        advance(len(keys))
        if not cursor:
            return
