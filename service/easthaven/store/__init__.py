"""What everything that is kept in Redis shares. `keys` lists the keys."""

from collections import Counter
from typing import Any

from redis import Redis, RedisError

from easthaven.config import Settings
from easthaven.store import troubles
from easthaven.store.capacity import Capacity, disk_is_full
from easthaven.store.clock import Clock
from easthaven.store.connection import connect
from easthaven.store.keys import TOTALS
from easthaven.store.verdicts import Verdicts

StoreError = RedisError  # Any use of the store raises this if Redis is away, hung or full.


class Store:
    def __init__(self, redis: Redis, settings: Settings | None = None) -> None:
        self.redis = redis
        self.settings = settings or Settings()  # are replaced when the file of apps changes
        self.clock = Clock(redis)
        self.verdicts = Verdicts(redis)
        self.capacity = Capacity(redis, self.verdicts, lambda: self.settings)

    @classmethod
    def at(cls, url: str, settings: Settings | None = None) -> "Store":
        """Connects on first use, so it can be made while Redis is away."""
        return cls(connect(url), settings)

    def count(self, name: str, count: int) -> None:
        """Adds to one of the totals that the metrics show."""
        self.redis.hincrby(TOTALS, name, count)

    def totals(self) -> Counter[str]:
        stored: Any = self.redis.hgetall(TOTALS)
        return Counter({name.decode(): int(count) for name, count in stored.items()})

    def key_count(self) -> int:
        """Counts every key in the database, including RQ's and any other program's."""
        return self.redis.dbsize()

    def explain(self, error: RedisError) -> str | None:
        """Says what is wrong in words that a client may see. Gives None for an unforeseen error."""
        is_full = disk_is_full(self.settings.redis_folder)
        return troubles.DISK_FULL if is_full else troubles.explained(error)

    def describe(self, error: RedisError) -> str:
        """Says what is wrong for an operator, which may give away where Redis is."""
        explanation, said = self.explain(error), troubles.what_redis_said(error)
        if explanation is None:
            return f"Redis refuses a command: {said}"
        is_away = explanation == troubles.UNREACHABLE
        return f"{explanation}: {said}" if is_away else explanation
