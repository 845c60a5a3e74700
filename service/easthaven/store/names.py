"""The seeds that named deals stand for, kept for good."""

from redis import Redis

from easthaven.analysis.choosing import DealRequest
from easthaven.store.keys import name_key
from easthaven.store.room import Room


class Names:
    def __init__(self, redis: Redis, room: Room) -> None:
        self._redis, self._room = redis, room

    def seed_of(self, request: DealRequest) -> str | None:
        seed = self._redis.get(name_key(request))
        return seed.decode() if isinstance(seed, bytes) else None

    def claim(self, request: DealRequest, seed: str) -> str:
        """The name's seed: this one, unless another caller was first."""
        self._room.require()
        first = self._redis.set(name_key(request), seed, nx=True)
        return seed if first else self.seed_of(request) or seed
