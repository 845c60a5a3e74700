"""Copying a store's records out while it is in use, and into an empty one."""

import pickle
import re
import time
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import IO, Any

from redis import Redis

from easthaven.jobs.scheduling import Tasks
from easthaven.maintenance import migrating, migrations
from easthaven.maintenance.backup_file import bad_record
from easthaven.maintenance.record_checks import FAULTS_OF_READING, is_a_lifetime, is_sound
from easthaven.maintenance.records import (
    BYTES_IN_A_STEP,
    KEYS_IN_A_STEP,
    Advance,
    Record,
    batches_of_keys,
    kind_of,
    put_records,
    records_at,
)
from easthaven.store import Store
from easthaven.store.capacity import SECONDS_TO_KEEP_THE_SHARES
from easthaven.store.connection import format_of
from easthaven.store.keys import (
    APPS,
    CLOCK,
    FORMAT,
    FORMAT_VERSION,
    GAMES,
    JOBS,
    MIGRATING,
    RESTORING,
    SHARES,
    UNCLAIMED,
)
from easthaven.store.troubles import MigratedMeanwhile, Migrating, Restoring

# What a job weighs and who has it in hand, which do not hold in the store that it is restored to.
_PASSING_FIELD = re.compile(
    b"|".join([rb"weight|strands|next|chunk:.*", *migrations.PASSING_FIELDS])
)
# An attempt ends in its game's id, and a receipt in that of the game or job that it names.
_ID_AT_THE_END = re.compile(rb",(?:([0-9a-f]{24})(?:-resumed)?|([0-9a-f]{32}))\Z")
_SECONDS_BETWEEN_LOOKS_FOR_A_CLAIM = 0.05


class HasData(Exception):
    pass


def format_to_back_up(redis: Redis) -> int:
    """Gives the store's format, which a backup keeps, since an earlier release may be running."""
    stored_format, restoring, migrating = redis.mget(FORMAT, RESTORING, MIGRATING)
    if restoring or migrating:
        raise Restoring if restoring else Migrating
    return format_of(stored_format)


def records_in(redis: Redis, store_format: int, advance: Advance) -> Iterator[Record]:
    """Goes through the store twice: for the games and jobs, and then for the rest.

    A game's attempt, name and terms are there by the time that it is, and stay. So the second pass
    meets them for each game of the first. It leaves out what names a later game or job.
    """
    apps, copied = redis.smembers(APPS), set[bytes]()
    for keys in batches_of_keys(redis, advance):
        wholes = [key for key in keys if kind_of(key) in ("game", "job") and key not in copied]
        for record in records_at(redis, wholes, migrations.PARTS):
            copied.add(record.key)
            yield _without_passing_fields(record)
    for keys in batches_of_keys(redis, advance):
        rest = [
            key
            for key in filter(migrations.holds_a_record, keys)
            if kind_of(key) not in ("game", "job") and not migrations.holds_a_part(key)
        ]
        records = list(records_at(redis, rest))
        named = list(map(_key_named_in, records))
        too_late = _those_there(redis, set(filter(None, named)) - copied)
        yield from (each for each, key in zip(records, named, strict=True) if key not in too_late)
    # A migration moves keys to where the scan has been, and one that renames an app unlists it.
    if format_to_back_up(redis) != store_format or not apps <= redis.smembers(APPS):
        raise MigratedMeanwhile


def _without_passing_fields(record: Record) -> Record:
    if kind_of(record.key) != "job":
        return record
    kept = {name: part for name, part in record.value.items() if not _PASSING_FIELD.fullmatch(name)}
    return record._replace(value=kept)


def _key_named_in(record: Record) -> bytes | None:
    if kind_of(record.key) in ("verdict", "totals"):
        return None
    named = _ID_AT_THE_END.search(record.value)
    return named and (GAMES.encode() + named[1] if named[1] else JOBS.encode() + named[2])


def _those_there(redis: Redis, keys: set[bytes]) -> set[bytes]:
    with redis.pipeline(transaction=False) as pipeline:
        for key in keys:
            pipeline.exists(key)
        return {key for key, is_there in zip(keys, pipeline.execute(), strict=True) if is_there}


class Restore:
    """A backup that has been upgraded and checked. Nothing is written until `into`."""

    def __init__(self, records: Iterable[Record], store_format: int, scratch: IO[bytes]) -> None:
        """Raises BadBackup. The records wait in `scratch`, so that each is decoded only once."""
        self._scratch = scratch
        self._counts: list[int] = []  # of the backup's records in each batch
        self.count = 0
        try:
            for batch in _batches(self._checked(records, store_format)):
                pickle.dump(batch, scratch)
                self._counts.append(self.count - sum(self._counts))
        except FAULTS_OF_READING:
            raise bad_record(self.count - 1) from None

    def into(self, store: Store, digest: str, advance: Advance) -> None:
        """Raises HasData. If it is cut short, it can be done again with the same `digest`."""
        redis = store.redis
        store.capacity.require_a_fit_redis()
        if (unfinished := redis.get(RESTORING)) != digest.encode():
            if unfinished:
                raise Restoring
            keys = (key for keys in batches_of_keys(redis) for key in keys)
            has_data = any(map(migrations.holds_data, keys))
            if has_data or not redis.set(RESTORING, digest, nx=True):
                raise HasData
        redis.set(FORMAT, FORMAT_VERSION)
        redis.delete(CLOCK)  # The backup's games know nothing of this store's steps back.
        self._scratch.seek(0)
        # Redis works on one transaction while the next is made. Each is synced to disk only once.
        with ThreadPoolExecutor(1) as sender:
            sent: Any = sender.submit(redis.pipeline().execute)
            for count in self._counts:
                put_records(transaction := redis.pipeline(), pickle.load(self._scratch))
                sent.result()
                sent = sender.submit(transaction.execute)
                advance(count)
            sent.result()
        migrating.rebuild(store)
        redis.delete(RESTORING)
        Tasks(redis).enqueue_the_due()
        _let_a_running_api_claim(redis)

    def _checked(self, records: Iterable[Record], store_format: int) -> Iterator[Record]:
        def counted() -> Iterator[Record]:
            for record in records:
                self.count += 1
                if not is_a_lifetime(record.lifetime):
                    raise ValueError
                yield record

        for record in migrations.upgraded(counted(), store_format):
            if not is_sound(record):
                raise ValueError
            yield record


def _batches(records: Iterable[Record]) -> Iterator[list[Record]]:
    batch: list[Record] = []
    size = 0
    for record in records:
        batch.append(record)
        value = record.value
        size += len(value) if isinstance(value, bytes) else sum(map(len, value.values()))
        if len(batch) == KEYS_IN_A_STEP or size > BYTES_IN_A_STEP:
            yield batch
            batch, size = [], 0
    yield batch


def _let_a_running_api_claim(redis: Redis) -> None:
    """Waits a little, so that the service answers as soon as the restore says that it is done."""
    deadline = time.monotonic() + SECONDS_TO_KEEP_THE_SHARES
    while redis.exists(SHARES, UNCLAIMED) == 2 and time.monotonic() < deadline:
        time.sleep(_SECONDS_BETWEEN_LOOKS_FOR_A_CLAIM)
