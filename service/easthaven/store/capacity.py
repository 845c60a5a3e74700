"""How full the store is, and who may add to it. ledger.lua keeps the counts that this rests on."""

import json
import shutil
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

from redis import Redis, ResponseError
from redis.exceptions import OutOfMemoryError

from easthaven.config import Settings
from easthaven.store import server
from easthaven.store.connection import require_whole
from easthaven.store.keys import SHARES, SHEDDABLE
from easthaven.store.scripts import Scripts
from easthaven.store.troubles import DiskFull, OverQuota, OverTheLimit, recognised
from easthaven.store.verdicts import Verdicts

# These are parts of the room.
_CROWDED = 0.8  # Past this, verdicts are shed, and an app that is over its share gets no new work.
_NEARLY_FULL = 0.9  # Nothing that such an app was allowed may take the store past this.
_MOST_OF_MAXMEMORY = 0.95  # The rest lets running jobs end.
_LEEWAY_OF_RUNNING_WORK = {"crowded": False, "full": False}

_WORTH_A_SEARCH = 0.01  # of what is stored. Fewer verdicts than this are shed at leisure.
_SECONDS_TO_TRUST_A_LOOK = 0.25
_SECONDS_TO_SHED = 0.1
SECONDS_TO_KEEP_THE_SHARES = 10
_FULL_BELOW = 128 * 1024
_SCRIPTS = Scripts()


class Room(NamedTuple):
    """One of the two limits on the store, in bytes."""

    size: int
    used: int
    full: float  # No new work is taken past this.
    refusal: type[OutOfMemoryError]


class Usage(NamedTuple):
    """What is stored, in bytes."""

    by_app: dict[str, int]
    verdicts: int
    redis: server.Memory
    limit: int | None

    @property
    def stored(self) -> int:
        return sum(self.by_app.values()) + self.verdicts

    @property
    def rooms(self) -> list[Room]:
        """The store's limit is judged by our count, and Redis's by its own figure."""
        rooms = []
        if self.limit:
            rooms.append(Room(self.limit, self.stored, self.limit, OverTheLimit))
        if most := self.redis.limit:
            rooms.append(Room(most, self.redis.used, _MOST_OF_MAXMEMORY * most, OutOfMemoryError))
        return rooms

    @property
    def room(self) -> Room | None:
        """The nearer of the two."""
        return min(self.rooms, key=lambda room: room.full - room.used, default=None)

    def lines(self, apps: int, max_stored: int | None = None) -> dict[str, Any]:
        """Gives the counts at which `require_room` in ledger.lua refuses."""
        lines: dict[str, Any] = {"max_stored": max_stored or False}
        if (room := self.room) is None:
            return lines
        uncounted = room.used - self.stored
        lines |= {"full": room.full - uncounted, "refusal": room.refusal.__name__}
        if apps > 1:
            lines["share"] = _CROWDED * room.size / apps
            lines["crowded"] = _CROWDED * room.size - uncounted
            lines["nearly_full"] = _NEARLY_FULL * room.size - uncounted
        return lines


class Capacity:
    def __init__(self, redis: Redis, verdicts: Verdicts, settings: Callable[[], Settings]) -> None:
        self._redis, self._verdicts, self._settings = redis, verdicts, settings
        self._cursor = 0
        self._trusted: tuple[float, Usage] | None = None  # until when, and what was seen

    def usage(self) -> Usage:
        found = _SCRIPTS.call(self._redis, "counts", [])
        info: Any = self._redis.info("memory")
        by_app = {
            owner.decode(): max(0, int(size))
            for owner, size in zip(found[::2], found[1::2], strict=True)
        }
        verdicts, memory = by_app.pop(SHEDDABLE, 0), server.memory_in(info, self._redis)
        return Usage(by_app, verdicts, memory, self._settings().store_limit)

    def require_a_fit_redis(self) -> None:
        server.require_fit(self._redis, self._settings().redis_policy)

    def check(self) -> None:
        """Raises unless an app that is within its share can store new work."""
        self._require_room("", self._look().lines(apps=1))
        server.try_a_write(self._redis)

    def allowance(self, app: str, despite_its_quota: bool = False) -> str:
        """Gives what a script that stores new work must pass to `require_room`.

        The script compares that with the counts, so no flood of requests can slip past it.
        """
        trusted = self._trusted
        usage = trusted[1] if trusted and time.monotonic() < trusted[0] else self._look()
        if despite_its_quota:
            return json.dumps(usage.lines(apps=1))
        settings = self._settings()
        max_stored = settings.limits_of(app).max_stored
        return json.dumps(usage.lines(len(settings.apps), max_stored))

    def announce_the_shares(self) -> None:
        """Tells the workers, which may have neither the API's apps nor its limits."""
        settings = self._settings()
        max_stored = {app: limits.max_stored for app, limits in settings.own_limits.items()}
        shares = json.dumps([settings.store_limit, len(settings.apps), max_stored])
        self._redis.set(SHARES, shares, ex=SECONDS_TO_KEEP_THE_SHARES)

    def may_grow(self, app: str, as_new_work: bool = False) -> bool:
        """Says whether an app's running work may store more, by the limits that were announced."""
        announced: Any = self._redis.get(SHARES)
        limit, apps, max_stored = json.loads(announced or "[null, 1, {}]")
        lines = self.usage()._replace(limit=limit).lines(apps, max_stored.get(app))
        try:
            self._require_room(app, lines if as_new_work else lines | _LEEWAY_OF_RUNNING_WORK)
        except (OverQuota, OutOfMemoryError):
            return False
        return True

    def make_room(self) -> Usage:
        """Sheds verdicts for a moment, if the store is crowded."""
        usage, deadline = self.usage(), time.monotonic() + _SECONDS_TO_SHED
        while self._is_crowded(usage) and time.monotonic() < deadline:
            self._cursor, dropped = self._verdicts.shed(self._cursor, usage.verdicts)
            if not dropped and usage.verdicts <= _WORTH_A_SEARCH * usage.stored:
                break
            usage = self.usage()
        return usage

    def _look(self) -> Usage:
        self._trusted = None
        if disk_is_full(self._settings().redis_folder):
            raise DiskFull
        self.require_a_fit_redis()
        require_whole(self._redis)
        usage = self.make_room()
        self._trusted = time.monotonic() + _SECONDS_TO_TRUST_A_LOOK, usage
        return usage

    def _require_room(self, app: str, lines: dict[str, Any]) -> None:
        try:
            _SCRIPTS.call(self._redis, "require_room_alone", [], [app, json.dumps(lines)])
        except ResponseError as error:
            raise recognised(error) from None

    def _is_crowded(self, usage: Usage) -> bool:
        if any(room.used > _CROWDED * room.size for room in usage.rooms):
            return True
        # A Redis that does not tell its limit shows it only by refusing a write.
        try:
            if usage.redis.limit is None:
                server.try_a_write(self._redis)
        except OutOfMemoryError:
            return True
        return False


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
