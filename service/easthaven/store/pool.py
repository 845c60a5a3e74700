"""The few connections that all the requests to one API process share."""

import sys
import time
from queue import LifoQueue
from typing import Any

import redis
from redis import BlockingConnectionPool

from easthaven.store.troubles import NoFreeConnection

MOST_CONNECTIONS = 7
_SECONDS_TO_WAIT = 10
_SECONDS_BETWEEN_TRIES = 0.02
_SECONDS_TO_SHUN_REDIS = 1


class _Shunned(redis.TimeoutError):
    pass


class _OpenOnesFirst(LifoQueue[Any]):
    """Holds the free connections, and None in the place of each that is yet to be made."""

    def _put(self, item: Any) -> None:
        self.queue.insert(len(self.queue) if item and item.is_connected else 0, item)


class FewConnections(BlockingConnectionPool):
    """A request waits for its turn, unless Redis has hung or is away."""

    def __init__(self, **options: Any) -> None:
        self._made: list[Any] = []
        self._shunned_until = 0.0
        super().__init__(MOST_CONNECTIONS, _SECONDS_TO_WAIT, queue_class=_OpenOnesFirst, **options)

    def make_connection(self) -> Any:
        self._made.append(connection := super().make_connection())
        return connection

    def get_connection(self) -> Any:  # type: ignore[override]
        deadline = time.monotonic() + _SECONDS_TO_WAIT
        while True:
            try:
                return super().get_connection()
            except redis.ConnectionError:
                # A Redis that is at its `maxclients` still serves the connections that it has.
                if not any(each.is_connected for each in self._made):
                    raise
                if time.monotonic() > deadline:
                    raise NoFreeConnection from None
            time.sleep(_SECONDS_BETWEEN_TRIES)

    def ensure_connection(self, connection: Any) -> None:
        if time.monotonic() < self._shunned_until:
            raise _Shunned
        super().ensure_connection(connection)

    def release(self, connection: Any) -> None:
        """After a time-out, those in line fail at once, and do not each wait for their own."""
        if type(sys.exception()) is redis.TimeoutError:
            self._shunned_until = time.monotonic() + _SECONDS_TO_SHUN_REDIS
        super().release(connection)
