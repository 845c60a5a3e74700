"""Lets a game have one costly request at work, among all the API processes of all machines."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress

from redis import Redis, RedisError

from easthaven.store.keys import BUSY

_SECONDS_TO_WAIT = 1
_SECONDS_BETWEEN_TRIES = 0.02
_SECONDS_TO_OUTLIVE_A_DEATH = 10  # A request may wait for a slot for most of this.


@contextmanager
def alone_at_work(redis: Redis, game_id: str) -> Iterator[bool]:
    """Gives whether the request may go on."""
    lock = redis.lock(BUSY + game_id, _SECONDS_TO_OUTLIVE_A_DEATH, _SECONDS_BETWEEN_TRIES)
    try:
        may_go_on = bool(lock.acquire(blocking_timeout=_SECONDS_TO_WAIT))
    except RedisError:
        may_go_on = True  # A Redis that takes no lock is no reason to refuse.
    try:
        yield may_go_on
    finally:
        with suppress(RedisError):  # which is also raised if the lock is not ours
            lock.release()
