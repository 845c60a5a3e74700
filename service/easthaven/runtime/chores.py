"""What every supervisor does for the store, beside running the workers and the API."""

import logging
import threading
import time
from collections.abc import Sequence
from contextlib import suppress

from easthaven import timeouts
from easthaven.apps import ApiKey
from easthaven.jobs.records import Jobs
from easthaven.jobs.sweeper import SECONDS_BETWEEN_SWEEPS, Sweeper
from easthaven.maintenance import migration
from easthaven.runtime.log_relay import LogRelay
from easthaven.store import Store, StoreError, server
from easthaven.store.connection import require_whole

log = logging.getLogger(__name__)

_SECONDS_BETWEEN_LOOKS_AT_THE_ROOM = 0.1
_LEAST_SECONDS_BETWEEN_WEIGHINGS = 1
_SHARE_OF_TIME_FOR_WEIGHING = 0.02
_A_FAULT = "a fault of ours: "


def start_chores(
    store: Store, keys: Sequence[ApiKey], stopping: threading.Event, relay: LogRelay | None
) -> None:
    chores = _Chores(store, keys, stopping, relay)
    threading.Thread(target=chores.keep_sweeping, daemon=True).start()
    if store.capacity.limit:
        threading.Thread(target=chores.keep_making_room, daemon=True).start()
        threading.Thread(target=chores.keep_weighing, daemon=True).start()


class _Chores:
    def __init__(
        self,
        store: Store,
        keys: Sequence[ApiKey],
        stopping: threading.Event,
        relay: LogRelay | None,
    ) -> None:
        self._store, self._stopping, self._relay = store, stopping, relay
        self._keys, self._is_prepared = keys, False
        self._jobs = Jobs(store)
        self._sweeper = Sweeper(self._jobs)
        self._counted_lines = 0
        self._evicted: int | None = None

    def keep_sweeping(self) -> None:
        """Sweeps, and logs what is wrong with the store once, not for each request."""
        reported = None
        while not self._stopping.is_set():
            trouble = None
            try:
                self._sweep()
                self._store.capacity.require()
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

    def keep_making_room(self) -> None:
        while not self._stopping.wait(_SECONDS_BETWEEN_LOOKS_AT_THE_ROOM):
            with suppress(StoreError):
                self._store.capacity.make_room()

    def keep_weighing(self) -> None:
        pause = 0.0
        while not self._stopping.wait(pause):
            began = time.monotonic()
            pause = _LEAST_SECONDS_BETWEEN_WEIGHINGS
            with suppress(StoreError):
                self._store.capacity.weigh()
                pause += (time.monotonic() - began) / _SHARE_OF_TIME_FOR_WEIGHING

    def _report_evictions(self) -> None:
        """The service stays short of them, so only another program can have brought one about."""
        before, self._evicted = self._evicted, server.keys_evicted(self._store.redis)
        if before is not None and self._evicted > before:
            lost = "error: Redis has evicted %d key(s), and games or jobs may be among them"
            log.error(lost, self._evicted - before)

    def _sweep(self) -> None:
        try:
            self._report_evictions()
            self._jobs.tasks.check_that_workers_can_work()
            if not self._is_prepared:
                server.require_new_enough(self._store.redis)
                migration.prepare(self._store, self._keys, self._stopping.is_set)
                self._is_prepared = True
            require_whole(self._store.redis)
            self._sweeper.sweep()
        except StoreError:
            # The Redis that comes back may hold another store.
            self._sweeper, self._is_prepared = Sweeper(self._jobs), False
            raise
        if self._relay and (uncounted := self._relay.dropped - self._counted_lines):
            self._store.count("dropped_lines", uncounted)
            self._counted_lines += uncounted
