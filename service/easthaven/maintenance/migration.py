"""Brings a store to format 2, and moves what a bare key stored to the app that now has that key."""

import logging
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Any

from redis import Redis, WatchError
from redis.client import Pipeline

from easthaven.apps import ApiKey
from easthaven.contests.attempts import game_id_in
from easthaven.contests.encoding import ownership_in, parts_of
from easthaven.jobs.scheduling import Tasks
from easthaven.maintenance.moving import MOVABLE, SCRIPTS, Mover, header_in_format_2
from easthaven.maintenance.records import batches_of_keys, kind_of, records_at
from easthaven.store import Store
from easthaven.store.connection import FORMAT_VERSION, format_of
from easthaven.store.keys import APPS, FORMAT, GAMES, MIGRATING, RESTORING

log = logging.getLogger(__name__)

# A key's bare name -> the app that it belongs to. A restore has no keys, and finds them here.
_GIVEN_NAMES = "easthaven:given_names"
_GAME_LISTS_OF_FORMAT_1 = b"easthaven:games:"


def prepare(
    store: Store, keys: Sequence[ApiKey], is_stopping: Callable[[], bool] = lambda: False
) -> None:
    """Does whatever migration a service with these keys needs before it can use the store."""
    redis, known = store.redis, _given_names(store.redis)
    for key in keys:
        if key.given_name is None and key.bare_name in known:
            redis.hdel(_GIVEN_NAMES, key.bare_name)
        elif key.given_name and key.given_name != known.get(key.bare_name):
            redis.hset(_GIVEN_NAMES, key.bare_name, key.given_name)
    # A restore ends with a migration of its own.
    if not redis.exists(RESTORING) and is_needed(redis):
        log.warning("migrating the store")
        if migrate(store, is_stopping):
            Tasks(redis).enqueue_the_due()
            log.warning("the store is migrated")


def is_needed(redis: Redis) -> bool:
    is_old = format_of(redis.get(FORMAT)) < FORMAT_VERSION
    has_moves = any(redis.sismember(APPS, bare_name) for bare_name in _given_names(redis))
    return is_old or has_moves or bool(redis.exists(MIGRATING))


def migrate(store: Store, is_stopping: Callable[[], bool] = lambda: False) -> bool:
    """Gives False if it was stopped before its end."""
    # Another machine may name a key meanwhile. The work then starts again under the new names,
    # since records that went on being moved under the old ones would be left behind.
    while True:
        with suppress(WatchError):
            return _migrate_under(_given_names(store.redis), store, is_stopping)


def _migrate_under(
    given_names: dict[str, str], store: Store, is_stopping: Callable[[], bool]
) -> bool:
    redis = store.redis
    # This shuts out readers until the end, and earlier releases for good.
    redis.mset({MIGRATING: 1, FORMAT: FORMAT_VERSION})
    SCRIPTS.call(redis, "drop_the_first_queues", [])
    for keys in batches_of_keys(redis):
        if is_stopping():
            return False
        store.capacity.keep_clear_of_eviction()
        while not _move(redis, [key for key in keys if kind_of(key) in MOVABLE], given_names):
            pass
        if lists := [key for key in keys if key.startswith(_GAME_LISTS_OF_FORMAT_1)]:
            redis.unlink(*lists)
    with _transaction_under(given_names, redis) as transaction:
        for bare_name in given_names:
            transaction.srem(APPS, bare_name)
        transaction.delete(MIGRATING)
        transaction.execute()
    return True


def _move(redis: Redis, keys: list[bytes], given_names: dict[str, str]) -> bool:
    """Gives False if a game has changed since it was read, so that these keys need another go."""
    mover = Mover(given_names, are_stored=True)
    for record in records_at(redis, keys):
        mover.add(record)
    batch = mover.take_batch()
    ids = [game_id_in(attempt.value) for attempt in batch.shared_attempts]
    games: Any = redis.mget(GAMES + game_id for game_id in ids) if ids else []
    app_of_game = {
        game_id: ownership_in(header_in_format_2(parts_of(game)[0])).app
        for game_id, game in zip(ids, games, strict=True)
        if game
    }
    with _transaction_under(given_names, redis) as transaction:
        mover.write(transaction, batch, app_of_game)
        results = transaction.execute()
    return all(results[len(results) - len(batch.games) :])


@contextmanager
def _transaction_under(given_names: dict[str, str], redis: Redis) -> Iterator[Pipeline]:
    """Opens a transaction that raises WatchError unless the keys still have these names."""
    with redis.pipeline() as pipeline:
        pipeline.watch(_GIVEN_NAMES)
        if _given_names(pipeline) != given_names:
            raise WatchError
        pipeline.multi()
        yield pipeline


def _given_names(redis: Redis) -> dict[str, str]:
    stored: Any = redis.hgetall(_GIVEN_NAMES)
    return {bare_name.decode(): app.decode() for bare_name, app in stored.items()}
