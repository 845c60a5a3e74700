"""A data folder's store for one command's use, whether or not a service is running on it."""

import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from pathlib import Path

from redis import BusyLoadingError
from redis import ConnectionError as RedisAway

from easthaven.config import Settings, SetupError
from easthaven.maintenance import migrating
from easthaven.runtime.data_folder import DataFolder
from easthaven.runtime.supervisor import Supervisor
from easthaven.store import Store, StoreError


@contextmanager
def store_in(
    folder: Path, limit: int | None, may_be_new: bool = False, migrates: bool = False
) -> Iterator[Store]:
    """Opens a folder's store. `migrates` brings it up to date, unless a service runs on it."""
    settings = Settings(store_limit=limit)
    with ExitStack() as cleanup:
        found = DataFolder(folder, cleanup)
        if not may_be_new and not os.access(found.home, os.R_OK | os.X_OK):
            raise SetupError(
                f"{folder} holds no store that you may read: give a service's --data-dir, or "
                "REDIS_URL"
            )
        store = Store.at(found.url, replace(settings, redis_folder=found.home))
        if not _answers(store):
            supervisor = cleanup.enter_context(Supervisor(settings))
            store = supervisor.start_redis(folder)
            if migrates:
                migrating.prepare(store)
        yield store


def _answers(store: Store) -> bool:
    try:
        store.key_count()
    except StoreError as fault:
        return isinstance(fault, BusyLoadingError) or not isinstance(fault, RedisAway)
    return True
