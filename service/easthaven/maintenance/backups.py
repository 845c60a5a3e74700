"""Copying a store out while it is in use, and into an empty one.

Only what cannot be worked out is copied. Lists and queues are made anew.
"""

import pickle
import re
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import IO

from redis import Redis

from easthaven.jobs.scheduling import Tasks
from easthaven.maintenance import migration
from easthaven.maintenance.backup_file import bad_record
from easthaven.maintenance.moving import Mover
from easthaven.maintenance.record_checks import FAULTS_OF_READING, is_a_sound_game, is_sound
from easthaven.maintenance.records import (
    BYTES_IN_A_STEP,
    PARTS,
    Advance,
    Record,
    batches_of_keys,
    kind_of,
    records_at,
    started_in,
)
from easthaven.store import Store
from easthaven.store.connection import format_of, time_on
from easthaven.store.keys import APPS, FORMAT, MIGRATING, RESTORING
from easthaven.store.troubles import MigratedMeanwhile, Migrating, Restoring

# Who has a job in hand, which no one has in the store that it is restored to.
_PASSING_FIELD = re.compile(rb"listed|strands|next|chunk:.*")
_MADE_WITH_A_GAME = ("game", "attempt", "terms", "shared_attempt", "receipt")
_RECORDS_IN_A_STEP = 1000


class HasData(Exception):
    pass


def format_to_back_up(redis: Redis) -> int:
    """Gives the store's format, which a backup keeps, since an earlier release may be running."""
    stored_format, restoring, migrating = redis.mget(FORMAT, RESTORING, MIGRATING)
    if restoring or migrating:
        raise Restoring if restoring else Migrating
    return format_of(stored_format)


def records_in(redis: Redis, store_format: int, advance: Advance) -> Iterator[Record]:
    began, apps = time_on(redis), redis.smembers(APPS)
    for keys in batches_of_keys(redis, advance):
        wholes = [key for key in keys if kind_of(key) not in (None, *PARTS)]
        for record in records_at(redis, wholes):
            key, lifetime, value = record
            if isinstance(value, dict):
                fields = {n: part for n, part in value.items() if not _PASSING_FIELD.fullmatch(n)}
                yield Record(key, lifetime, fields)
            # A game that starts meanwhile might be met without its attempt or its name.
            elif kind_of(key) not in _MADE_WITH_A_GAME or started_in(value) <= began:
                yield record
    # A migration moves keys to where the scan has been, and one that renames an app unlists it.
    if format_to_back_up(redis) != store_format or not apps <= redis.smembers(APPS):
        raise MigratedMeanwhile


class Restore:
    """A backup that has been checked, and made ready to write. Nothing is written until `into`."""

    def __init__(self, records: Iterable[Record], scratch: IO[bytes]) -> None:
        """Raises BadBackup. The records wait in `scratch`, so that each is decoded only once."""
        self._scratch, self._mover = scratch, Mover({}, are_stored=False)
        self._counts: list[int] = []  # of the records in each batch
        self.count = 0
        for batch in _batches(records):
            for record in batch:
                if not self._add(record):
                    raise bad_record(self.count)
                self.count += 1
            pickle.dump(self._mover.take_batch(), scratch)
            self._counts.append(len(batch))

    def into(self, store: Store, digest: str, advance: Advance) -> None:
        """Raises HasData. If it is cut short, it can be done again with the same `digest`."""
        redis = store.redis
        store.capacity.require_a_fit_redis()
        if (unfinished := redis.get(RESTORING)) != digest.encode():
            if unfinished:
                raise Restoring
            kinds = (kind_of(key) for keys in batches_of_keys(redis) for key in keys)
            has_data = any(kind not in (None, "totals") for kind in kinds)
            if has_data or not redis.set(RESTORING, digest, nx=True):
                raise HasData
        self._scratch.seek(0)
        # Redis works on one transaction while the next is made. Each is synced to disk only once.
        with ThreadPoolExecutor(1) as sender:
            sent = sender.submit(redis.pipeline().execute)
            for count in self._counts:
                batch = pickle.load(self._scratch)
                self._mover.write(transaction := redis.pipeline(), batch, self._mover.app_of_game)
                sent.result()
                store.capacity.keep_clear_of_eviction()
                sent = sender.submit(transaction.execute)
                advance(count)
            sent.result()
        if migration.is_needed(redis):
            migration.migrate(store)
        redis.delete(RESTORING)
        Tasks(redis).enqueue_the_due()

    def _add(self, record: Record) -> bool:
        """Takes a record in, or gives False if it is not sound."""
        try:
            if not is_sound(record):
                return False
            game = self._mover.add(record)
            return game is None or is_a_sound_game(game)
        except FAULTS_OF_READING:
            return False


def _batches(records: Iterable[Record]) -> Iterator[list[Record]]:
    batch: list[Record] = []
    size = 0
    for record in records:
        batch.append(record)
        value = record.value
        size += len(value) if isinstance(value, bytes) else sum(map(len, value.values()))
        if len(batch) == _RECORDS_IN_A_STEP or size > BYTES_IN_A_STEP:
            yield batch
            batch, size = [], 0
    yield batch
