"""Bounds on what the requests to one API process may do at once, of which no caller has all."""

import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from weakref import WeakValueDictionary


class Places:
    def __init__(self, for_a_caller: int, patience: float = 0) -> None:
        """There are twice as many in all. A request waits up to `patience` seconds, twice."""
        self._for_a_caller, self._patience = for_a_caller, patience
        self._all = threading.Semaphore(2 * for_a_caller)
        self._own: WeakValueDictionary[str, threading.Semaphore] = WeakValueDictionary()
        self._lock = threading.Lock()

    @contextmanager
    def one_for(self, caller: str) -> Iterator[bool]:
        """Gives whether there was one."""
        with self._lock:
            own = self._own.setdefault(caller, threading.Semaphore(self._for_a_caller))
        with ExitStack() as held:
            for places in (own, self._all):
                if not (got_one := places.acquire(timeout=self._patience)):
                    break
                held.callback(places.release)
            yield got_one
