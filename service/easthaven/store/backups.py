"""Copying a store out while it is in use, and into an empty one.

Only what cannot be worked out is copied, each job in one step. Lists and queues are made anew.
"""

import re
from collections.abc import Iterable, Iterator

from redis import Redis

from easthaven.store import Store, first_release
from easthaven.store.backup_file import Record
from easthaven.store.contents import Advance, batches_of_keys
from easthaven.store.games import started_in
from easthaven.store.keys import (
    ATTEMPTS,
    GAMES,
    JOBS,
    LATER_TOKENS,
    NAMES,
    PARTS_OF_A_JOB,
    RESTORING,
    TOTALS,
    VERDICTS,
)
from easthaven.store.troubles import Restoring

_JOB = re.compile(f"{JOBS}([0-9a-f]{{32}})".encode())
_GAME = re.compile(f"{GAMES}([0-9a-f]+)".encode())
_WHOLE_IN_ONE_KEY = (VERDICTS.encode(), NAMES.encode(), ATTEMPTS.encode())
# Who has a job in hand, which no one has in the store that it is restored to.
_PASSING_FIELD = re.compile(rb"listed|strands|next|chunk:.*")
_RECORDS_IN_A_STEP = 500
_BYTES_IN_A_STEP = 4_000_000

# Gives how many of the keys it has read, and the key, lifetime and value of each that it found.
_READ = f"""
local found, size = {{}}, 0
local function read(key)
  local kind, value = redis.call('TYPE', key).ok
  if kind == 'string' then value = redis.call('GET', key); size = size + #value
  elseif kind == 'hash' then value = redis.call('HGETALL', key); size = size + #table.concat(value)
  else return end
  table.insert(found, {{key, math.max(0, redis.call('PTTL', key)), value}})
end
for index, key in ipairs(KEYS) do
  if string.find(key, '^{JOBS}') or string.find(key, '^{GAMES}') then
    for _, part in ipairs(ARGV) do read(key .. part) end
  end
  read(key)
  if index == #KEYS or size > {_BYTES_IN_A_STEP} then return {{index, found}} end
end
"""


class HasData(Exception):
    pass


def records_in(store: Store, advance: Advance) -> Iterator[Record]:
    """A job or a game comes after its parts, so that it is whole as soon as it is restored."""
    redis, began = store.redis, store.games.time()
    if redis.exists(RESTORING):
        raise Restoring
    read = redis.register_script(_READ)
    for batch in batches_of_keys(redis, advance):
        keys = [key for key in batch if _is_data(key) or key == TOTALS.encode()]
        while keys:
            count, found = read(keys, [*PARTS_OF_A_JOB, LATER_TOKENS])
            del keys[:count]
            for key, lifetime, value in found:
                # A game that starts meanwhile might be met without its attempt or its name.
                has_a_start = _GAME.fullmatch(key) or key.startswith(ATTEMPTS.encode())
                if has_a_start and started_in(value) > began:
                    continue
                yield Record(key, lifetime, value if isinstance(value, bytes) else _fields(value))


def restore(store: Store, records: Iterable[Record], digest: str) -> None:
    """Raises HasData. If it is cut short, it can be done again with the same `digest`."""
    redis = store.redis
    if redis.get(RESTORING) != digest.encode():
        has_data = any(any(map(_is_data, keys)) for keys in batches_of_keys(redis))
        if has_data or not redis.set(RESTORING, digest, nx=True):
            raise HasData
    for batch in _batches(records):
        _write(redis, batch)
        for job in filter(None, (_JOB.fullmatch(record.key) for record in batch)):
            store.jobs.adopt(job[1].decode(), first_release.CALLER)
            store.jobs.reinstate(job[1].decode())
        for game in filter(None, (_GAME.fullmatch(record.key) for record in batch)):
            store.games.reinstate(game[1].decode())
    redis.delete(RESTORING)


def _is_data(key: bytes) -> bool:
    return key.startswith(_WHOLE_IN_ONE_KEY) or bool(_JOB.fullmatch(key) or _GAME.fullmatch(key))


def _fields(pairs: list[bytes]) -> dict[bytes, bytes]:
    fields = zip(pairs[::2], pairs[1::2], strict=True)
    return {name: value for name, value in fields if not _PASSING_FIELD.fullmatch(name)}


def _batches(records: Iterable[Record]) -> Iterator[list[Record]]:
    batch: list[Record] = []
    size = 0
    for record in records:
        batch.append(record)
        size += len(record.value) if isinstance(record.value, bytes) else 0
        if len(batch) == _RECORDS_IN_A_STEP or size > _BYTES_IN_A_STEP:
            yield batch
            batch, size = [], 0
    yield batch


def _write(redis: Redis, records: list[Record]) -> None:
    """What an earlier try has written stays, since a worker may have gone on with it."""
    with redis.pipeline() as pipeline:
        for key, lifetime, value in records:
            if isinstance(value, bytes):
                pipeline.set(key, value, px=lifetime or None, nx=True)
                continue
            for name, part in value.items():
                pipeline.hsetnx(key, name, part)
            if lifetime:
                pipeline.pexpire(key, lifetime)
        pipeline.execute()
