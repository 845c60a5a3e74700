"""Whether the store can take more, and keeping it under its limits."""

import shutil
import time
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from redis import Redis, ResponseError
from redis.exceptions import OutOfMemoryError

from easthaven.store import server
from easthaven.store.connection import require_whole
from easthaven.store.keys import ABSENT, OVERHEAD, OWN_PREFIXES
from easthaven.store.scripts import Scripts
from easthaven.store.troubles import DiskFull, NearEviction, OverTheLimit, Unfit
from easthaven.store.verdicts import Verdicts

_SHED_ABOVE = 0.85  # of a limit
_SHARE_FOR_NEW_WORK = 0.95  # of the ceiling; the rest lets running jobs end
_SECONDS_TO_TRUST_A_LOOK = 0.25
_SECONDS_TO_SHED = 0.1
_KEYS_WEIGHED_AT_ONCE = 1000

# A Redis that evicts never refuses a write, so we must stop short of its limit. What we leave free
# is for what is written between two looks, and for connections, which take about 40 KB each.
_MEGABYTE = 2**20
_LEAST_RESERVE = 128 * _MEGABYTE
_LEAST_MEMORY_THAT_EVICTS = 192 * _MEGABYTE
_STOP_EVICTING = "set its `maxmemory-policy` to `noeviction`"

_FULL_BELOW = 128 * 1024
_SCRIPTS = Scripts(Path(__file__).with_suffix(".lua"))


class Usage(NamedTuple):
    """How much memory Redis uses, in bytes."""

    used: int
    buffers: int  # the part of that which its clients take
    redis_limit: int | None
    evicts: bool  # whether it drops keys at that limit, where it would otherwise refuse writes

    @property
    def ceiling(self) -> int | None:
        """Past this, nothing more is written."""
        if self.redis_limit and self.evicts:
            return self.redis_limit - max(_LEAST_RESERVE, self.redis_limit // 4)
        return self.redis_limit

    def is_past(self, share: float) -> bool:
        return self.ceiling is not None and self.used > share * self.ceiling


def try_a_write(redis: Redis) -> None:
    """Raises what any write would, and changes nothing."""
    redis.set(ABSENT, 1, xx=True)


class Capacity:
    def __init__(
        self, redis: Redis, verdicts: Verdicts, limit: int | None, folder: Path | None
    ) -> None:
        self.limit, self._folder = limit, folder
        self._redis, self._verdicts = redis, verdicts
        self._cursor = 0
        self._takes_work_until = self._has_room_until = 0.0

    def usage(self) -> Usage:
        memory: Any = self._redis.info("memory")
        used = memory["used_memory"] - memory.get("mem_not_counted_for_evict", 0)
        redis_limit = memory.get("maxmemory") or None
        evicts = redis_limit is not None and memory["maxmemory_policy"] != "noeviction"
        return Usage(used, memory.get("mem_clients_normal", 0), redis_limit, evicts)

    def data_in(self, usage: Usage) -> int:
        """Gives the bytes that our own keys take, which are what the store's limit counts."""
        overhead: Any = self._redis.get(OVERHEAD) or self.weigh()
        data = usage.used - usage.buffers - int(overhead)
        # Beside a small store, what the overhead has gained since it was noted may matter.
        if data > _SHED_ABOVE * (self.limit or 0) and self._redis.dbsize() <= _KEYS_WEIGHED_AT_ONCE:
            return usage.used - usage.buffers - self.weigh()
        return data

    def weigh(self) -> int:
        """Notes how much of Redis's memory is not our data, which INFO cannot tell.

        That is Redis's own needs, such as a histogram for each command that it has seen, and other
        programs' keys. It changes slowly, so going through every key is needed only now and then.
        """
        before, cursor, ours = self.usage(), None, 0
        while cursor != 0:
            following, size = _SCRIPTS.call(self._redis, "weigh", [], [cursor or 0, *OWN_PREFIXES])
            cursor, ours = int(following), ours + size
        overhead = min(each.used - each.buffers for each in (before, self.usage())) - ours
        with suppress(ResponseError):  # a Redis that takes no writes can still be weighed
            self._redis.set(OVERHEAD, overhead)
        return overhead

    def require_a_fit_redis(self) -> Usage:
        """Raises Unfit unless this Redis can be relied on. Makes room in one that can."""
        server.require_new_enough(self._redis)
        if self.usage().evicts and server.is_shared(self._redis):
            raise Unfit(
                "Redis evicts keys when it is full, and another program could fill it: "
                f"{_STOP_EVICTING}, or give Easthaven a Redis of its own"
            )
        return self.make_room()

    def require(self) -> None:
        """Does as `check` does, but trusts a look at the memory and the disk that just passed."""
        if time.monotonic() > self._takes_work_until:
            self.check()
        else:
            require_whole(self._redis)

    def check(self) -> None:
        """Raises unless new work may be stored. Work that was accepted has a little more room."""
        self._takes_work_until = 0
        if disk_is_full(self._folder):
            raise DiskFull
        usage = self.require_a_fit_redis()
        require_whole(self._redis)
        if self.limit and self.data_in(usage) > self.limit:
            raise OverTheLimit
        if usage.is_past(_SHARE_FOR_NEW_WORK):
            raise NearEviction if usage.evicts else OutOfMemoryError
        try_a_write(self._redis)
        self._takes_work_until = time.monotonic() + _SECONDS_TO_TRUST_A_LOOK

    def keep_clear_of_eviction(self) -> None:
        """Refuses for a Redis that evicts, as any other does by itself when it is full."""
        if time.monotonic() > self._has_room_until:
            usage = self.make_room()
            if usage.evicts and usage.is_past(1):
                raise NearEviction
            self._has_room_until = time.monotonic() + _SECONDS_TO_TRUST_A_LOOK

    def make_room(self) -> Usage:
        """Sheds verdicts for a moment, if the store is near a limit that calls for it."""
        usage, deadline = self.usage(), time.monotonic() + _SECONDS_TO_SHED
        if usage.evicts and (usage.redis_limit or 0) < _LEAST_MEMORY_THAT_EVICTS:
            raise Unfit(
                "Redis evicts keys when it is full, and is too small to leave a safe margin: "
                f"{_STOP_EVICTING}, or its `maxmemory` to "
                f"{_LEAST_MEMORY_THAT_EVICTS // _MEGABYTE}mb or more"
            )
        while self._must_shed(usage) and time.monotonic() < deadline:
            self._cursor, dropped = self._verdicts.shed(self._cursor)
            if not dropped:
                break
            usage = self.usage()
        return usage

    def _must_shed(self, usage: Usage) -> bool:
        if (self.limit or usage.evicts) and usage.is_past(_SHED_ABOVE):
            return True
        return self.limit is not None and self.data_in(usage) > _SHED_ABOVE * self.limit


def disk_free_bytes(folder: Path | None) -> int | None:
    """Gives the free bytes on the private Redis's disk, or None if they are not known."""
    try:
        disk = shutil.disk_usage(folder) if folder else None
    except OSError:
        return None
    return disk.free if disk and disk.total else None


def disk_is_full(folder: Path | None) -> bool:
    free = disk_free_bytes(folder)
    return free is not None and free < _FULL_BELOW
