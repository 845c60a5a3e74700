"""What Redis says of itself, and whether the service can rely on it.

Valkey counts as the Redis whose version it reports. A hosted Redis may leave out much of INFO.
"""

import re
import time
from contextlib import suppress
from typing import Any, NamedTuple

from redis import Redis, ResponseError

from easthaven.rules.errors import quoted
from easthaven.store.keys import ABSENT, EVICTED
from easthaven.store.troubles import Evicted, Unfit

NEEDED = "Easthaven needs Redis 7.0 or later, or Valkey"
_LEAST_MAJOR_VERSION = 7
_SECONDS_BETWEEN_LOOKS_AT_A_REWRITE = 0.05


class Memory(NamedTuple):
    used: int
    limit: int | None  # 0 if Redis says that it has none, and None if it does not say
    policy: str | None


def memory_in(info: dict[str, Any], redis: Redis) -> Memory:
    """Takes the memory section of INFO, and asks CONFIG for what that leaves out."""

    def setting(name: str) -> str | None:
        if told := str(info.get(name.replace("-", "_"), "")):
            return told
        with suppress(ResponseError):
            configured: Any = redis.config_get(name)
            return configured.get(name) or None
        return None

    limit = setting("maxmemory")
    used = info["used_memory"] - info.get("mem_not_counted_for_evict", 0)
    return Memory(used, None if limit is None else int(limit), setting("maxmemory-policy"))


def is_new_enough(version: str) -> bool:
    major = re.match("[0-9]+", version)
    return major is not None and int(major[0]) >= _LEAST_MAJOR_VERSION


def require_fit(redis: Redis, stated_policy: str | None) -> None:
    """Raises Unfit unless Redis is new enough and never evicts."""
    if not is_new_enough(version := str(_info(redis, "server")["redis_version"])):
        raise Unfit(f"REDIS_URL leads to Redis {version}, and {NEEDED}: upgrade it")
    memory = memory_in(_info(redis, "memory"), redis)
    if not (policy := memory.policy or stated_policy):
        raise Unfit(
            "Redis does not say whether it evicts keys: see that its `maxmemory-policy` is "
            "`noeviction`, and then set EASTHAVEN_REDIS_POLICY=noeviction"
        )
    if policy != "noeviction" and memory.limit != 0:
        source = "" if memory.policy else " (as EASTHAVEN_REDIS_POLICY says)"
        raise Unfit(
            f"Redis would evict games and jobs under its policy {quoted(policy)}{source}: set its "
            "`maxmemory-policy` to `noeviction`"
        )


def try_a_write(redis: Redis) -> None:
    """Raises what any write would, and changes nothing."""
    redis.set(ABSENT, 1, xx=True)


def excuse_past_evictions(redis: Redis) -> None:
    if evicted := _keys_evicted(redis):
        redis.set(EVICTED, evicted)


def require_no_new_eviction(redis: Redis) -> None:
    """Raises Evicted. Redis counts from 0 again when it restarts."""
    excused: Any = redis.get(EVICTED)
    if _keys_evicted(redis) not in (0, int(excused or 0)):
        raise Evicted


def outlives_a_crash(redis: Redis) -> bool:
    has_a_file = _info(redis, "persistence").get("aof_enabled")
    return bool(has_a_file or _info(redis, "replication").get("connected_slaves"))


def run_id(redis: Redis) -> object:
    """Gives what changes when Redis restarts or fails over, if Redis tells it."""
    with suppress(ResponseError):
        return _info(redis, "server").get("run_id")
    return None


def rewrite_its_file(redis: Redis) -> bool:
    """Has Redis rewrite its append-only file, which until then holds all that was ever dropped.

    Gives False if it has no such file, may not be asked, or fails.
    """

    def when_idle() -> dict[str, Any]:
        while True:
            state = _info(redis, "persistence")
            if not state.get("aof_rewrite_in_progress") and not state.get("aof_rewrite_scheduled"):
                return state
            time.sleep(_SECONDS_BETWEEN_LOOKS_AT_A_REWRITE)

    with suppress(ResponseError):
        # A rewrite that is under way may hold what has been dropped since it began.
        if when_idle().get("aof_enabled"):
            run = run_id(redis)
            redis.bgrewriteaof()
            return when_idle().get("aof_last_bgrewrite_status") == "ok" and run_id(redis) == run
    return False


def _keys_evicted(redis: Redis) -> int:
    return int(_info(redis, "stats").get("evicted_keys", 0))


def _info(redis: Redis, section: str) -> dict[str, Any]:
    found: Any = redis.info(section)
    return dict(found)
