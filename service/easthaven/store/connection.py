"""Connections to Redis that fail quickly, and reads that refuse a store which is not whole."""

import re
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import redis
from redis import ConnectionPool, Redis
from redis.backoff import NoBackoff
from redis.connection import AbstractConnection
from redis.retry import Retry

from easthaven.rules.errors import quoted
from easthaven.store.keys import FORMAT, FORMAT_VERSION, MIGRATING, RESTORING, UNCLAIMED
from easthaven.store.troubles import Migrating, Restoring, Unfit, UnknownFormat

TIMEOUT_SECONDS = 1.5
LONGEST_BLOCK_SECONDS = 1  # a blocking command must end well inside the timeout

# Most reads fetch these in the same command as their own keys, which costs no round trip.
SIGNS_OF_A_WHOLE_STORE = (FORMAT, RESTORING, MIGRATING)

_FORMATS = [b"%d" % number for number in range(1, FORMAT_VERSION + 1)]
_OTHER_MODE = re.compile(rb"^(?:redis|server)_mode:(cluster|sentinel)", re.MULTILINE)


def connect(url: str, pool: type[ConnectionPool] = ConnectionPool) -> Redis:
    connections = pool.from_url(
        url,
        socket_timeout=TIMEOUT_SECONDS,
        socket_connect_timeout=TIMEOUT_SECONDS,
        # The pool itself replaces a connection that was closed while it lay idle. One to a Redis
        # that has become a replica is closed here, and the refused write is sent to its successor.
        retry=Retry(
            NoBackoff(),
            1,
            (redis.ConnectionError, redis.TimeoutError, TimeoutError, redis.ReadOnlyError),
            is_retryable=_is_from_a_replica,
        ),
        protocol=2,
        redis_connect_func=_greet,
    )
    return Redis.from_pool(connections)


def _is_from_a_replica(error: Exception) -> bool:
    return isinstance(error, redis.ReadOnlyError)


def _greet(connection: AbstractConnection) -> None:
    """Runs for each new connection, since the Redis that comes back may be another."""
    try:
        connection.on_connect()
    except redis.ResponseError:
        _require_a_single_server(connection)  # The others refuse to select a database.
        raise
    _require_a_single_server(connection)
    _check_format(connection)


def _require_a_single_server(connection: AbstractConnection) -> None:
    connection.send_command("INFO", "server")
    with suppress(redis.ResponseError):  # a user who may not ask can still make a backup
        if mode := _OTHER_MODE.search(connection.read_response()):
            raise Unfit(
                f"REDIS_URL leads to a Redis {mode[1].decode()}, which Easthaven cannot use: give "
                "it the address of a primary that is not in a cluster"
            )


def _check_format(connection: AbstractConnection) -> None:
    connection.send_command("GET", FORMAT)
    found = connection.read_response()
    if found is None:
        connection.send_command("SET", FORMAT, FORMAT_VERSION, "NX")
        with suppress(redis.ResponseError):  # a Redis that takes no writes can still be read
            connection.read_response()
    format_of(found)


def format_of(stored: object) -> int:
    """Reads the value of the format's key. Raises UnknownFormat."""
    if not isinstance(stored, bytes):
        return FORMAT_VERSION
    if stored not in _FORMATS:
        raise UnknownFormat(
            f"the store has format version {quoted(stored.decode(errors='replace'))}, newer than "
            f"this release's {FORMAT_VERSION}, and was left untouched: upgrade Easthaven"
        )
    return int(stored)


def require_whole(redis: Redis) -> None:
    """Raises if the store is half restored, half migrated or of another format."""
    read_whole(redis)


def read_whole(redis: Redis, *keys: str | bytes) -> list[bytes | None]:
    """Gives the values of these keys. Raises unless the store is whole."""
    found: Any = redis.mget(*SIGNS_OF_A_WHOLE_STORE, *keys)
    return after_the_signs(found)


def read_claimed(redis: Redis, *keys: str) -> list[bytes | None]:
    """Reads an app's own keys. Raises if some of them may still be kept under another name."""
    is_unclaimed, *values = read_whole(redis, UNCLAIMED, *keys)
    if is_unclaimed:
        raise Migrating
    return values


def after_the_signs(found: Sequence[bytes | None]) -> list[bytes | None]:
    """Takes the values of the signs and of any keys after them. Raises, or gives the latter."""
    stored_format, restoring, migrating, *values = found
    is_current = format_of(stored_format) == FORMAT_VERSION
    if restoring:
        raise Restoring
    if migrating or not is_current:
        raise Migrating
    return values
