"""What the routes of one application share."""

import logging
import time
from functools import lru_cache

from flask import current_app, request
from redis import ConnectionError as RedisAway
from redis import TimeoutError as RedisHung

from easthaven.api.callers import APP, caller_in
from easthaven.api.places import Places
from easthaven.config import Settings
from easthaven.store import Store, StoreError
from easthaven.store.app_data import AppData
from easthaven.store.jobs import Caller

log = logging.getLogger(__name__)

_SECONDS_TO_SHUN_REDIS = 1


class Context:
    def __init__(self, settings: Settings, store: Store) -> None:
        self.settings, self._store = settings, store
        self._shunned_until = 0.0
        self._data_for = lru_cache(maxsize=1024)(AppData)
        # Each place holds one of gunicorn's threads, and together they leave some free.
        self.waits = Places(for_a_caller=512)
        self.deal_searches = Places(for_a_caller=256)
        self.line_for_checks = Places(for_a_caller=64)
        self.checks = Places(for_a_caller=1, patience=1)

    @property
    def data(self) -> AppData:
        """Is all that a view may reach of the store: what belongs to the request's app."""
        caller = Caller(request.environ[APP], caller_in(request.environ), self.settings.max_queued)
        return self._data_for(self.whole_store, caller)

    @property
    def whole_store(self) -> Store:
        """Is for what serves the operator, and for finding out whose a token is."""
        if time.monotonic() < self._shunned_until:
            raise RedisAway("Redis does not answer")
        return self._store

    def describe(self, error: StoreError) -> str:
        return self._store.describe(error)

    def note_refusal(self, error: StoreError) -> str:
        """Gives the reason for a client."""
        if isinstance(error, RedisHung):
            # Most requests should then fail at once, and not each hold a thread.
            self._shunned_until = time.monotonic() + _SECONDS_TO_SHUN_REDIS
        if reason := self._store.explain(error):
            return reason
        log.error("%s", self.describe(error))
        return "Redis refuses to do the work; the service's log says why"


def context() -> Context:
    found: Context = current_app.extensions["easthaven"]
    return found
