"""Whether the store can take more, and keeping it under its limit."""

import shutil
import time
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from redis import Redis
from redis.exceptions import NoPermissionError, OutOfMemoryError

from easthaven.store.connection import require_whole
from easthaven.store.keys import ABSENT
from easthaven.store.troubles import DiskFull, OverTheLimit
from easthaven.store.verdicts import Verdicts

_SHED_ABOVE = 0.85  # of the limit
_SHARE_FOR_NEW_WORK = 0.95  # of Redis's own limit; the rest lets running jobs end
_SECONDS_TO_TRUST_A_LOOK = 0.25
_SECONDS_TO_SHED = 0.1

_FULL_BELOW = 128 * 1024


class Usage(NamedTuple):
    """How much memory Redis uses, in bytes."""

    used: int
    data: int  # without Redis's own needs and its clients' buffers
    redis_limit: int | None  # past this, Redis refuses to write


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
        self._trusted_until = 0.0

    def usage(self) -> Usage:
        memory: Any = self._redis.info("memory")
        used = memory["used_memory"] - memory.get("mem_not_counted_for_evict", 0)
        overhead = memory.get("used_memory_startup", 0) + memory.get("mem_clients_normal", 0)
        refuses = memory.get("maxmemory_policy") == "noeviction"
        return Usage(used, used - overhead, (refuses and memory.get("maxmemory")) or None)

    def require(self) -> None:
        """Does as `check` does, but trusts a look at the memory and the disk that just passed."""
        if time.monotonic() > self._trusted_until:
            self.check()
        else:
            require_whole(self._redis)

    def check(self) -> None:
        """Raises unless new work may be stored. Work that was accepted goes on regardless."""
        self._trusted_until = 0
        if disk_is_full(self._folder):
            raise DiskFull
        require_whole(self._redis)
        with suppress(NoPermissionError):  # without INFO, a write must find it out
            usage = self.make_room()
            if self.limit and usage.data > self.limit:
                raise OverTheLimit
            if usage.redis_limit and usage.used > _SHARE_FOR_NEW_WORK * usage.redis_limit:
                raise OutOfMemoryError
        try_a_write(self._redis)
        self._trusted_until = time.monotonic() + _SECONDS_TO_TRUST_A_LOOK

    def make_room(self) -> Usage:
        """Sheds verdicts for a moment, if there is a limit and the store is near it."""
        usage, deadline = self.usage(), time.monotonic() + _SECONDS_TO_SHED
        while self._is_near_the_limit(usage) and time.monotonic() < deadline:
            self._cursor, dropped = self._verdicts.shed(self._cursor)
            if not dropped:
                break
            usage = self.usage()
        return usage

    def _is_near_the_limit(self, usage: Usage) -> bool:
        if self.limit is None:
            return False
        return usage.used > _SHED_ABOVE * min(self.limit, usage.redis_limit or self.limit)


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
