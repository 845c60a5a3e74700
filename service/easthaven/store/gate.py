"""Keeps readers away from a store that is half restored, half migrated or of another format.

Most reads fetch the gate's keys in the same command as their own, which costs no round trip.
"""

from collections.abc import Sequence
from typing import Any

from redis import Redis

from easthaven.store.connection import FORMAT_VERSION, format_of
from easthaven.store.keys import FORMAT, MIGRATING, RESTORING
from easthaven.store.troubles import Migrating, Restoring

KEYS = (FORMAT, RESTORING, MIGRATING)


def check(redis: Redis) -> None:
    """Raises unless the store is whole."""
    read(redis)


def read(redis: Redis, *keys: str | bytes) -> list[bytes | None]:
    """Gives the values of these keys. Raises unless the store is whole."""
    found: Any = redis.mget(*KEYS, *keys)
    return passed(found)


def passed(found: Sequence[bytes | None]) -> list[bytes | None]:
    """Takes the values of `KEYS` and of any keys after them, and gives the latter."""
    stored_format, restoring, migrating, *values = found
    is_current = format_of(stored_format) == FORMAT_VERSION
    if restoring:
        raise Restoring
    if migrating or not is_current:
        raise Migrating
    return values
