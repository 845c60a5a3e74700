"""The seeds that an app's named deals stand for, kept for good.

A value is the time at which it was made, a comma and the seed.
"""

from redis import Redis

from easthaven.analysis.choosing import DealRequest
from easthaven.store import gate
from easthaven.store.keys import APPS, SHARED_NAMES, app_key, deal_digest
from easthaven.store.room import Room

_CLAIM = f"""
local name, app, seed, time = KEYS[1], ARGV[1], ARGV[2], redis.call('TIME')
local made = time[1] .. string.format('%03d', math.floor(time[2] / 1000))
redis.call('SET', name, made .. ',' .. seed, 'NX')
redis.call('SADD', '{APPS}', app)
return redis.call('GET', name)
"""


class Names:
    def __init__(self, redis: Redis, room: Room, app: str) -> None:
        self._redis, self._room, self._app = redis, room, app

    def seed_of(self, request: DealRequest) -> str | None:
        shared, own = gate.read(
            self._redis, SHARED_NAMES + deal_digest(request), self._key(request)
        )
        if shared:
            return shared.decode()
        return _seed_in(own) if own else None

    def claim(self, request: DealRequest, seed: str) -> str:
        """Gives the name's seed: this one, unless another request was first."""
        self._room.require()
        return _seed_in(self._redis.eval(_CLAIM, 1, self._key(request), self._app, seed))

    def _key(self, request: DealRequest) -> str:
        return app_key(self._app, "name", deal_digest(request))


def _seed_in(value: bytes) -> str:
    return value.decode().partition(",")[2]
