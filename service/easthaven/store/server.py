"""Which Redis the service can rely on. Valkey counts as the Redis whose version it reports."""

import re
from typing import Any

from redis import Redis

from easthaven.store.keys import OWN_PREFIXES
from easthaven.store.troubles import Unfit

NEEDED = "Easthaven needs Redis 7.0 or later, or Valkey"
_LEAST_MAJOR_VERSION = 7
_MOST_STRAY_KEYS = 10  # A host may keep a few keys of its own.


def is_new_enough(version: str) -> bool:
    major = re.match("[0-9]+", version)
    return major is not None and int(major[0]) >= _LEAST_MAJOR_VERSION


def require_new_enough(redis: Redis) -> None:
    server: Any = redis.info("server")
    if not is_new_enough(version := str(server["redis_version"])):
        raise Unfit(f"REDIS_URL leads to Redis {version}, and {NEEDED}: upgrade it")


def keys_evicted(redis: Redis) -> int:
    """Counts since Redis started."""
    stats: Any = redis.info("stats")
    return int(stats.get("evicted_keys", 0))


def is_shared(redis: Redis) -> bool:
    """Says whether another program keeps data there, going by a sample of the keys."""
    with redis.pipeline() as pipeline:
        pipeline.info("keyspace")
        pipeline.dbsize()
        pipeline.scan(count=1000)
        databases, in_our_database, (_, sample) = pipeline.execute()
    elsewhere: int = sum(database["keys"] for database in databases.values()) - in_our_database
    beside_ours = sum(not key.startswith(OWN_PREFIXES) for key in sample)
    return elsewhere + beside_ours > _MOST_STRAY_KEYS
