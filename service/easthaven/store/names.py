"""The seeds that named deals stand for, kept for good."""

from hashlib import sha256

from redis import Redis


class Names:
    def __init__(self, redis: Redis) -> None:
        self._redis = redis

    def seed_of(self, name: str) -> str | None:
        seed = self._redis.get(_key(name))
        return seed.decode() if isinstance(seed, bytes) else None

    def claim(self, name: str, seed: str) -> str:
        """The name's seed: this one, unless another caller was first."""
        return seed if self._redis.set(_key(name), seed, nx=True) else self.seed_of(name) or seed


def _key(name: str) -> str:
    # A name may hold a contest's secret, so only its digest is stored.
    return f"easthaven:name:{sha256(name.encode()).hexdigest()}"
