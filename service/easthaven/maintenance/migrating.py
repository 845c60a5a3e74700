"""Brings the store's records up to date, and then rebuilds all that follows from them.

The key MIGRATING names the next *stage*, and no request or worker can change a record while it is
there. A stage can be done twice, and writes only while it is still the one that is named. So the
work can be killed and run again, and several machines can do it at once.
"""

import json
import logging
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from typing import Any

from redis import Redis, WatchError
from redis.client import Pipeline

from easthaven.config import Settings
from easthaven.contests.records import Stored, reinstate_games
from easthaven.jobs.records import reinstate_job
from easthaven.jobs.scheduling import Tasks
from easthaven.maintenance import migrations
from easthaven.maintenance.claims import Claim, claim_of, claimed, may_be_claimed
from easthaven.maintenance.records import (
    KEYS_IN_A_STEP,
    SCRIPTS,
    Record,
    batches_of_keys,
    kind_of,
    put_records,
    records_at,
)
from easthaven.store import Store
from easthaven.store.connection import format_of
from easthaven.store.keys import (
    APPS,
    EXPIRIES,
    EXPIRING,
    FORMAT,
    FORMAT_VERSION,
    JOB_LISTS,
    LOAD,
    MIGRATING,
    OF_AN_APP,
    RESTORING,
    STORED,
    TOTALS,
    UNCLAIMED,
)

log = logging.getLogger(__name__)

# The stages that change records come first. Each is a format to upgrade from, or a claim.
Stage = int | Claim | str
_UNLIST, _LIST, _COUNT = "unlist", "list", "count"

_LISTS = re.compile(
    rf"{JOB_LISTS}|{LOAD}|{OF_AN_APP}[^:]+:(standings|player|feed|closing):".encode()
)


class _Stopped(Exception):
    pass


def prepare(
    store: Store, api: Settings | None = None, is_stopping: Callable[[], bool] = lambda: False
) -> None:
    """Does any migration that the store needs. An API gives its settings, to claim its records."""
    # A restore ends with a migration of its own.
    if not store.redis.exists(RESTORING) and is_needed(store.redis, api):
        log.warning("migrating the store")
        with suppress(_Stopped):
            _Migration(store, api, is_stopping).run()
            Tasks(store.redis).enqueue_the_due()
            log.warning("the store is migrated")
    if api and store.redis.exists(UNCLAIMED):
        with store.redis.pipeline() as transaction, suppress(WatchError):
            transaction.watch(MIGRATING)
            if not is_needed(store.redis, api):
                transaction.multi()
                transaction.delete(UNCLAIMED)
                transaction.execute()


def is_needed(redis: Redis, api: Settings | None = None) -> bool:
    return _next_stage(redis, api)[1] is not None


def rebuild(store: Store) -> None:
    """Works out all that follows from the records that a restore has written."""
    store.redis.set(MIGRATING, _written(_UNLIST))
    _Migration(store, None, lambda: False).run()


def _written(stage: Stage) -> bytes:
    return json.dumps(stage).encode()


def _next_stage(redis: Redis, api: Settings | None) -> tuple[bytes | None, Stage | None]:
    """Gives what MIGRATING holds, and the stage that is due."""
    found: Any = redis.mget(MIGRATING, FORMAT)
    mark, stored_format = found
    match json.loads(mark) if mark else format_of(stored_format):
        case int(oldest) if oldest < FORMAT_VERSION:
            return mark, oldest
        case [renamed, heirs]:
            return mark, Claim(renamed, heirs)
        case named:
            claim = api and claim_of(api, stored_apps(redis))
            return mark, claim or (named if mark else None)


def stored_apps(redis: Redis) -> set[str]:
    stored: Any = redis.smembers(APPS)
    return {app.decode() for app in stored}


class _Migration:
    def __init__(self, store: Store, api: Settings | None, is_stopping: Callable[[], bool]) -> None:
        self._store, self._redis = store, store.redis
        self._api, self._is_stopping = api, is_stopping
        self._mark: bytes | None = None

    def run(self) -> None:
        while True:
            self._mark, stage = _next_stage(self._redis, self._api)
            if stage is None:
                return
            with suppress(WatchError):  # Another machine has gone on to another stage.
                self._do(stage)

    def _do(self, stage: Stage) -> None:
        if self._mark != _written(stage):
            # The format shuts out earlier releases for good.
            with self._transaction() as transaction:
                transaction.mset({MIGRATING: _written(stage), FORMAT: FORMAT_VERSION})
        elif isinstance(stage, int):
            self._upgrade(stage)
        elif isinstance(stage, Claim):
            self._claim(stage)
        else:
            {_UNLIST: self._unlist, _LIST: self._list, _COUNT: self._count}[stage]()

    def _upgrade(self, oldest: int) -> None:
        migrations.tidy(self._redis, oldest)
        for transaction, keys in self._batches():
            self._replace(transaction, keys, partial(migrations.upgraded, from_format=oldest))
            if leftovers := list(filter(migrations.is_left_over, keys)):
                transaction.unlink(*leftovers)
        self._go_on_to(_UNLIST)

    def _claim(self, claim: Claim) -> None:
        for transaction, keys in self._batches():
            self._replace(transaction, keys, partial(claimed, claim=claim, redis=self._redis))
        with self._transaction() as transaction:
            transaction.srem(APPS, *claim.former_apps)
            transaction.set(MIGRATING, _written(_UNLIST))

    def _unlist(self) -> None:
        for transaction, keys in self._batches():
            if lists := list(filter(_LISTS.match, keys)):
                transaction.unlink(*lists)
        self._go_on_to(_LIST)

    def _list(self) -> None:
        for transaction, keys in self._batches():
            games = records_at(self._redis, [key for key in keys if kind_of(key) == "game"])
            reinstate_games(transaction, [Stored.read(game.id, game.value) for game in games])
            for key in keys:
                if kind_of(key) == "job":
                    reinstate_job(transaction, key.rpartition(b":")[2].decode())
        self._go_on_to(_COUNT)

    def _count(self) -> None:
        # Verdicts that were shed meanwhile might stay in the count, and would change the totals.
        with self._transaction(TOTALS) as transaction:
            sizes = Counter[tuple[bytes, int]]()
            for keys in self._keys():
                for owner, size, minute in SCRIPTS.call(self._redis, "weigh", keys):
                    sizes[owner, minute] += size
            entries = [(*entry, size) for entry, size in sizes.items() if entry[0] and size]
            # A full Redis refuses this, and with it the whole transaction.
            transaction.set(FORMAT, FORMAT_VERSION)
            transaction.delete(STORED, EXPIRING, EXPIRIES, MIGRATING)
            for first in range(0, len(entries), KEYS_IN_A_STEP):
                some = entries[first : first + KEYS_IN_A_STEP]
                SCRIPTS.call(transaction, "book_anew", [], [part for each in some for part in each])
            if may_be_claimed(stored_apps(self._redis)):
                transaction.set(UNCLAIMED, 1)

    def _replace(
        self,
        transaction: Pipeline,
        keys: list[bytes],
        successors_of: Callable[[list[Record]], Iterable[Record]],
    ) -> None:
        """Verdicts are passed over, since they are many, and neither a step nor a claim has any."""
        wholes = [
            key
            for key in filter(migrations.holds_a_record, keys)
            if kind_of(key) != "verdict" and not migrations.holds_a_part(key)
        ]
        old = {record.key: record for record in records_at(self._redis, wholes, migrations.PARTS)}
        new = list(successors_of(list(old.values())))
        changed = [record for record in new if record != old.get(record.key)]
        put_records(transaction, changed, in_place_of=old.keys() - {record.key for record in new})

    def _go_on_to(self, stage: Stage) -> None:
        with self._transaction() as transaction:
            transaction.set(MIGRATING, _written(stage))

    def _keys(self) -> Iterator[list[bytes]]:
        for keys in batches_of_keys(self._redis):
            if self._is_stopping():
                raise _Stopped
            yield keys

    def _batches(self) -> Iterator[tuple[Pipeline, list[bytes]]]:
        """Goes through the store. Each transaction is carried out before the next is given."""
        for keys in self._keys():
            self._store.capacity.make_room()
            with self._transaction() as transaction:
                yield transaction, keys

    @contextmanager
    def _transaction(self, *also_watched: str) -> Iterator[Pipeline]:
        """Raises WatchError, and writes nothing, if another stage has been named meanwhile."""
        with self._redis.pipeline() as transaction:
            transaction.watch(MIGRATING, *also_watched)
            if transaction.get(MIGRATING) != self._mark:
                raise WatchError
            transaction.multi()
            yield transaction
            transaction.execute()
