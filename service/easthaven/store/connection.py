"""Connections to Redis that fail quickly, and never touch a store of a later format."""

from contextlib import suppress

import redis
from redis import Redis, RedisError
from redis.backoff import NoBackoff
from redis.connection import AbstractConnection
from redis.retry import Retry

from easthaven.rules.errors import quoted
from easthaven.store.keys import FORMAT

FORMAT_VERSION = 2

TIMEOUT_SECONDS = 1.5
LONGEST_BLOCK_SECONDS = 1  # a blocking command must end well inside the timeout


class UnknownFormat(RedisError):
    pass


def connect(url: str) -> Redis:
    return Redis.from_url(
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
        max_connections=10_000,
        protocol=2,
        redis_connect_func=_check_format,
    )


def time_on(redis: Redis) -> int:
    """In milliseconds."""
    seconds, microseconds = redis.time()
    return 1000 * seconds + microseconds // 1000


def _is_from_a_replica(error: Exception) -> bool:
    return isinstance(error, redis.ReadOnlyError)


def _check_format(connection: AbstractConnection) -> None:
    """Runs for each new connection, since the Redis that comes back may hold another store."""
    connection.on_connect()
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
    if stored not in (b"1", b"2"):
        raise UnknownFormat(
            f"the store has format version {quoted(stored.decode(errors='replace'))}, newer than "
            f"this release's {FORMAT_VERSION}, and was left untouched: upgrade Easthaven"
        )
    return int(stored)
