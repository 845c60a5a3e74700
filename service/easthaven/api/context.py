"""What the routes of one application share."""

import threading
import time
from dataclasses import dataclass, field

from flask import current_app
from redis import ConnectionError as RedisAway

from easthaven.config import Settings
from easthaven.store import Store

MOST_WAITERS = 256  # in each process; each holds a thread and a connection to Redis
_SECONDS_TO_SHUN_REDIS = 1


@dataclass
class Context:
    settings: Settings
    _store: Store
    waiters: threading.Semaphore = field(default_factory=lambda: threading.Semaphore(MOST_WAITERS))
    _shunned_until: float = 0

    @property
    def store(self) -> Store:
        if time.monotonic() < self._shunned_until:
            raise RedisAway("Redis does not answer")
        return self._store

    def shun_store(self) -> None:
        """While Redis hangs, most requests should fail at once and not each hold a thread."""
        self._shunned_until = time.monotonic() + _SECONDS_TO_SHUN_REDIS


def context() -> Context:
    found: Context = current_app.extensions["easthaven"]
    return found
