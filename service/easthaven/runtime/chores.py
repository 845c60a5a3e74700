"""What every supervisor does for the store, beside running the workers and the API."""

import logging
import threading
from contextlib import suppress

from easthaven import timeouts
from easthaven.config import Settings
from easthaven.jobs.records import Jobs
from easthaven.jobs.sweeper import SECONDS_BETWEEN_SWEEPS, Sweeper
from easthaven.maintenance import migrating
from easthaven.runtime.log_relay import LogRelay
from easthaven.store import Store, StoreError, server
from easthaven.store.connection import require_whole
from easthaven.store.keys import UNCLAIMED

log = logging.getLogger(__name__)

_SECONDS_BETWEEN_LOOKS_AT_THE_ROOM = 0.1
_A_FAULT = "a fault of ours: "


class Chores:
    def __init__(
        self, store: Store, beside_an_api: bool, stopping: threading.Event, relay: LogRelay | None
    ) -> None:
        self._store, self._stopping, self._relay = store, stopping, relay
        self._beside_an_api = beside_an_api
        self._has_met_redis = self._is_prepared = False
        self._jobs = Jobs(store)
        self._sweeper = Sweeper(self._jobs)
        self._counted_lines = 0

    @property
    def _api(self) -> Settings | None:
        """The API's settings as they are now, since the file of apps may change them."""
        return self._store.settings if self._beside_an_api else None

    def prepare(self) -> None:
        """Makes the store ready for use. Raises StoreError, and the sweeps then try again."""
        self._store.capacity.require_a_fit_redis()
        self._store.capacity.make_room()
        self._jobs.tasks.check_that_workers_can_work()
        if not self._has_met_redis:
            self._meet_redis()
        migrating.prepare(self._store, self._api, self._stopping.is_set)
        self._is_prepared = True

    def start(self) -> None:
        for chore in (self._keep_sweeping, self._keep_making_room):
            threading.Thread(target=chore, daemon=True).start()

    def _meet_redis(self) -> None:
        if self._api:
            server.excuse_past_evictions(self._store.redis)
        if not server.outlives_a_crash(self._store.redis):
            log.warning(
                "warning: Redis has neither an append-only file nor a replica, so a crash would "
                "lose games and jobs. Set its `appendonly` to `yes`."
            )
        self._has_met_redis = True

    def _keep_sweeping(self) -> None:
        """Sweeps, and logs what is wrong with the store once, not for each request."""
        reported = None
        while not self._stopping.is_set():
            trouble = None
            try:
                self._sweep()
                self._store.capacity.check()
                if self._api:
                    server.require_no_new_eviction(self._store.redis)
            except StoreError as fault:
                trouble = self._store.explain(fault) or type(fault).__name__
                if trouble != reported and not self._stopping.is_set():
                    log.warning("%s", self._store.describe(fault))
            except Exception as fault:
                trouble = _A_FAULT + type(fault).__name__
                if trouble != reported:
                    log.exception("the sweeper met a fault")
            if reported and not trouble:
                log.warning("sweeps go on" if reported.startswith(_A_FAULT) else "Redis is back")
            reported = trouble
            self._stopping.wait(timeouts.seconds("BETWEEN_SWEEPS", SECONDS_BETWEEN_SWEEPS))

    def _keep_making_room(self) -> None:
        while not self._stopping.wait(_SECONDS_BETWEEN_LOOKS_AT_THE_ROOM):
            with suppress(StoreError):
                self._store.capacity.make_room()

    def _sweep(self) -> None:
        try:
            if not self._is_prepared or (self._api and self._store.redis.exists(UNCLAIMED)):
                self.prepare()
            self._jobs.tasks.check_that_workers_can_work()
            if self._api:
                self._store.capacity.announce_the_shares()
            require_whole(self._store.redis)
            self._store.clock.read()  # A step back is noticed only against a recent reading.
            self._sweeper.sweep()
        except StoreError:
            # The Redis that comes back may hold another store.
            self._sweeper, self._is_prepared = Sweeper(self._jobs), False
            raise
        if self._relay and (uncounted := self._relay.dropped - self._counted_lines):
            self._store.count("dropped_lines", uncounted)
            self._counted_lines += uncounted
