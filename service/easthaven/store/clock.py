"""Redis's clock, which all machines share, and a *steady* time that goes on when that steps back.

The *set-back* is the sum of all the steps back that have been noticed. The steady time is the
clock's time and the set-back together. All three are in milliseconds.
"""

import time
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from redis import Redis

from easthaven.store.scripts import Scripts

CLOCK_LUA = Path(__file__).with_suffix(".lua")
_SCRIPTS = Scripts(CLOCK_LUA)


class Reading(NamedTuple):
    now: int
    set_back: int

    @property
    def steady(self) -> int:
        return self.now + self.set_back


class Clock:
    def __init__(self, redis: Redis) -> None:
        self._redis = redis
        self._latest = Reading(0, 0), time.monotonic()

    def read(self) -> Reading:
        return self.take(_SCRIPTS.call(self._redis, "read_the_clock", [], self.expected()))

    def expected(self) -> Reading:
        """Says what the clock should read by now, which tells how far it went before a step."""
        reading, taken = self._latest
        return Reading(reading.now + int(1000 * (time.monotonic() - taken)), reading.set_back)

    def take(self, reply: Sequence[int]) -> Reading:
        """Takes what `read_the_clock` has given."""
        self._latest = (reading := Reading(*reply)), time.monotonic()
        return reading
