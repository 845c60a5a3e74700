"""Brings a store to format 2, and moves what a bare key stored to the app that now has that key."""

import logging
from collections.abc import Callable, Sequence
from typing import Any

from redis import Redis
from rq import Queue
from rq.job import Job as RQJob

from easthaven.apps import ApiKey
from easthaven.store import Store
from easthaven.store.connection import FORMAT_VERSION, format_of
from easthaven.store.contents import batches_of_keys
from easthaven.store.contests import game_id_in
from easthaven.store.game_records import custody_in, parts_of
from easthaven.store.keys import APPS, FORMAT, GAMES, MIGRATING, RESTORING
from easthaven.store.moving import MOVABLE, Mover, header_in_format_2
from easthaven.store.records import kind_of, records_at

log = logging.getLogger(__name__)

# A key's bare name -> the app that it belongs to. A restore has no keys, and finds them here.
_GIVEN_NAMES = "easthaven:given_names"
_GAME_LISTS_OF_FORMAT_1 = b"easthaven:games:"

# Commit 708f581 had queues of its own. Its jobs' records are enough to give them new tasks.
_DROP_THE_FIRST_QUEUES = f"""
local function drop(tasks, holder)
  for _, task in ipairs(tasks) do
    redis.call('DEL', '{RQJob.redis_job_namespace_prefix}' .. task)
  end
  redis.call('DEL', holder)
end
for _, worker in ipairs(redis.call('ZRANGE', 'easthaven:workers', 0, -1)) do
  drop(redis.call('HVALS', 'easthaven:claims:' .. worker), 'easthaven:claims:' .. worker)
end
for _, name in ipairs({{'easthaven-interactive', 'easthaven-surveys'}}) do
  local queue = '{Queue.redis_queue_namespace_prefix}' .. name
  drop(redis.call('LRANGE', queue, 0, -1), queue)
  redis.call('SREM', '{Queue.redis_queues_keys}', queue)
end
redis.call('DEL', 'easthaven:workers', 'easthaven:waiting', 'easthaven:bell')
"""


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
            store.tasks.enqueue_the_due()
            log.warning("the store is migrated")


def is_needed(redis: Redis) -> bool:
    is_old = format_of(redis.get(FORMAT)) < FORMAT_VERSION
    has_moves = any(redis.sismember(APPS, bare_name) for bare_name in _given_names(redis))
    return is_old or has_moves or bool(redis.exists(MIGRATING))


def migrate(store: Store, is_stopping: Callable[[], bool] = lambda: False) -> bool:
    """False if it was stopped before its end."""
    redis, given_names = store.redis, _given_names(store.redis)
    # This shuts out readers until the end, and earlier releases for good.
    redis.mset({MIGRATING: 1, FORMAT: FORMAT_VERSION})
    redis.eval(_DROP_THE_FIRST_QUEUES, 0)
    for keys in batches_of_keys(redis):
        if is_stopping():
            return False
        while not _move(store, [key for key in keys if kind_of(key) in MOVABLE], given_names):
            pass
        if lists := [key for key in keys if key.startswith(_GAME_LISTS_OF_FORMAT_1)]:
            redis.unlink(*lists)
    with redis.pipeline() as pipeline:
        for bare_name in given_names:
            pipeline.srem(APPS, bare_name)
        pipeline.delete(MIGRATING)
        pipeline.execute()
    return True


def _move(store: Store, keys: list[bytes], given_names: dict[str, str]) -> bool:
    """False if a game has changed since it was read, so that these keys need another go."""
    mover = Mover(given_names, are_stored=True)
    for record in records_at(store.redis, keys):
        mover.add(record)
    batch = mover.take_batch()
    ids = [game_id_in(attempt.value) for attempt in batch.shared_attempts]
    games: Any = store.redis.mget(GAMES + game_id for game_id in ids) if ids else []
    app_of_game = {
        game_id: custody_in(header_in_format_2(parts_of(game)[0])).app
        for game_id, game in zip(ids, games, strict=True)
        if game
    }
    results = mover.write(store, batch, app_of_game).execute()
    return all(results[len(results) - len(batch.games) :])


def _given_names(redis: Redis) -> dict[str, str]:
    stored: Any = redis.hgetall(_GIVEN_NAMES)
    return {bare_name.decode(): app.decode() for bare_name, app in stored.items()}
