"""Jobs by app, state and kind. A job is in one list of its app's, and one of everyone's."""

import time
from collections.abc import Sequence
from itertools import product
from typing import Any, NamedTuple

from redis import Redis

from easthaven.apps import EVERYONE

_LIST = "easthaven:jobs:"  # and an app, a state and a kind: job -> when it was submitted
LOAD = "easthaven:load:"  # and an unfinished state: caller -> how many jobs

# For a script that has changed a job's state. The job's field `listed` says where it was.
RELIST = f"""
local function is_unfinished(state) return state == 'queued' or state == 'running' end

local function add_load(state, caller, change)
  if not is_unfinished(state) then return end
  if tonumber(redis.call('ZINCRBY', '{LOAD}' .. state, change, caller)) <= 0 then
    redis.call('ZREM', '{LOAD}' .. state, caller)
  end
end

local function forget_expired(list, job_prefix)
  for _, id in ipairs(redis.call('ZRANGE', list, 0, 1)) do
    if redis.call('EXISTS', job_prefix .. id) == 0 then redis.call('ZREM', list, id) end
  end
end

local function lists_for(app, state, kind)
  local rest = ':' .. state .. ':' .. kind
  return {{'{_LIST}' .. app .. rest, '{_LIST}{EVERYONE}' .. rest}}
end

local function unlist(job, id)
  local app, caller, kind, listed =
    unpack(redis.call('HMGET', job, 'app', 'caller', 'kind', 'listed'))
  if not listed then return end
  for _, list in ipairs(lists_for(app, listed, kind)) do redis.call('ZREM', list, id) end
  add_load(listed, caller, -1)
  redis.call('HDEL', job, 'listed')
end

local function relist(job, id)
  unlist(job, id)
  local app, caller, kind, state, submitted, kept =
    unpack(redis.call('HMGET', job, 'app', 'caller', 'kind', 'state', 'submitted', 'kept'))
  for _, list in ipairs(lists_for(app, state, kind)) do
    redis.call('ZADD', list, submitted, id)
    if not is_unfinished(state) then
      forget_expired(list, string.sub(job, 1, -#id - 1))
      redis.call('EXPIRE', list, kept)
    end
  end
  add_load(state, caller, 1)
  redis.call('HSET', job, 'listed', state)
end

local function microseconds()
  local now = redis.call('TIME')
  return now[1] .. string.format('%06d', now[2])
end
"""


class Entry(NamedTuple):
    submitted: int  # in microseconds, by Redis's clock
    job_id: str
    kind: str


class JobLists:
    def __init__(self, redis: Redis) -> None:
        self._redis = redis

    def newest(
        self,
        app: str,
        states: Sequence[str],
        kinds: Sequence[str],
        before: int | None,
        count: int,
    ) -> list[Entry]:
        """Some of them may have expired."""
        lists = list(product(states, kinds))
        with self._redis.pipeline(transaction=False) as pipeline:
            for state, kind in lists:
                latest = "+inf" if before is None else f"({before}"
                key = _list_key(app, state, kind)
                pipeline.zrevrangebyscore(key, latest, "-inf", 0, count, withscores=True)
            entries = [
                Entry(int(submitted), job_id.decode(), kind)
                for (_, kind), found in zip(lists, pipeline.execute(), strict=True)
                for job_id, submitted in found
            ]
        return sorted(entries, reverse=True)[:count]

    def load(self, state: str) -> dict[str, int]:
        """How many jobs each caller has in an unfinished state, the busiest first."""
        counts: Any = self._redis.zrevrange(LOAD + state, 0, -1, withscores=True)
        return {caller.decode(): int(count) for caller, count in counts}

    def age_of_oldest(self, state: str, kinds: Sequence[str]) -> float:
        with self._redis.pipeline(transaction=False) as pipeline:
            for kind in kinds:
                pipeline.zrange(_list_key(EVERYONE, state, kind), 0, 0, withscores=True)
            times = [submitted / 1e6 for oldest in pipeline.execute() for _, submitted in oldest]
        return max(0, time.time() - min(times)) if times else 0


def _list_key(app: str, state: str, kind: str) -> str:
    return f"{_LIST}{app}:{state}:{kind}"
