"""A data folder's store for one command's use, whether or not a service is running on it."""

import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from redis import ConnectionError as RedisAway

from easthaven.config import Settings, SetupError
from easthaven.runtime.private_redis import home_in, url_of
from easthaven.runtime.supervisor import Supervisor
from easthaven.store import Store


@contextmanager
def store_in(folder: Path) -> Iterator[Store]:
    home = home_in(folder)
    if not os.access(home, os.R_OK | os.X_OK):
        raise SetupError(
            f"{folder} holds no store that you may read: give a service's --data-dir, or REDIS_URL"
        )
    with ExitStack() as cleanup:
        scratch = Path(cleanup.enter_context(TemporaryDirectory(dir="/tmp")))
        store = Store.at(url_of(home, scratch))
        if not _answers(store):
            store = Store.at(cleanup.enter_context(Supervisor(Settings())).start_redis(folder))
        yield store


def _answers(store: Store) -> bool:
    with suppress(RedisAway):
        return bool(store.redis.ping())
    return False
