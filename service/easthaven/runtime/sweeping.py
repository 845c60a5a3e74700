"""Runs the store's sweeper, beside the workers and the API."""

import logging
import threading

from easthaven.store import Store, StoreError
from easthaven.store.sweeper import SECONDS_BETWEEN_SWEEPS, Sweeper

log = logging.getLogger(__name__)


def keep_sweeping(store: Store, stopping: threading.Event, *, reachable: bool) -> None:
    sweeper = Sweeper(store)
    while not stopping.is_set():
        try:
            sweeper.sweep()
            if not reachable:
                log.warning("Redis is back")
            reachable = True
        except StoreError as fault:
            if reachable and not stopping.is_set():
                log.warning("waiting for Redis: %s", fault)
            sweeper, reachable = Sweeper(store), False
        except Exception:
            log.exception("the sweeper met a fault")
        stopping.wait(SECONDS_BETWEEN_SWEEPS)
