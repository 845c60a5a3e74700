"""Tells the requests that wait when their jobs end. One thread listens for them all."""

import threading
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from redis import Redis, RedisError

from easthaven.store.connection import LONGEST_BLOCK_SECONDS
from easthaven.store.keys import ENDINGS

_SECONDS_BETWEEN_ROLL_CALLS = 1
_SECONDS_AFTER_AN_ERROR = 0.25


class Endings:
    def __init__(self, redis: Redis, ended_among: Callable[[list[str]], list[str]]) -> None:
        self._redis, self._ended_among = redis, ended_among
        self._waiters: dict[str, set[threading.Event]] = {}
        self._is_listening = False
        self._lock = threading.Lock()

    @contextmanager
    def watching(self, job_id: str) -> Iterator[threading.Event]:
        """Gives an event that is set when the job may have ended, or Redis cannot say."""
        news = threading.Event()
        with self._lock:
            if not self._is_listening:
                threading.Thread(target=self._listen, daemon=True).start()
                self._is_listening = True
            self._waiters.setdefault(job_id, set()).add(news)
        try:
            yield news
        finally:
            with self._lock:
                self._waiters[job_id].remove(news)
                if not self._waiters[job_id]:
                    del self._waiters[job_id]

    def _listen(self) -> None:
        last, roll_called = b"0", time.monotonic()
        while awaited := self._awaited():
            try:
                found: Any = self._redis.xread({ENDINGS: last}, block=1000 * LONGEST_BLOCK_SECONDS)
                for _, entries in found:
                    last = entries[-1][0]
                    self._wake(fields[b"job"].decode() for _, fields in entries)
                # The stream is kept short, so an ending may have left it unheard.
                if time.monotonic() - roll_called > _SECONDS_BETWEEN_ROLL_CALLS:
                    self._wake(self._ended_among(awaited))
                    roll_called = time.monotonic()
            except RedisError:
                self._wake(awaited)
                time.sleep(_SECONDS_AFTER_AN_ERROR)

    def _awaited(self) -> list[str]:
        """Gives the ids of the jobs. With none, the thread must end."""
        with self._lock:
            self._is_listening = bool(self._waiters)
            return list(self._waiters)

    def _wake(self, job_ids: Iterable[str]) -> None:
        with self._lock:
            for job_id in job_ids:
                for news in self._waiters.get(job_id, ()):
                    news.set()
