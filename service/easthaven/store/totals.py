"""Counts for the metrics, which every machine adds to."""

from collections import Counter
from typing import Any

from redis import Redis

from easthaven.store.keys import TOTALS


def add_to_total(redis: Redis, name: str, count: int) -> None:
    redis.hincrby(TOTALS, name, count)


def totals_in(redis: Redis) -> Counter[str]:
    stored: Any = redis.hgetall(TOTALS)
    return Counter({name.decode(): int(count) for name, count in stored.items()})
