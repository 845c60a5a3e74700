"""Counts that a server's processes share in memory.

prometheus-client would share them in files, and a process dies if those are removed or their disk
is full.
"""

import mmap
import struct
import threading
from collections import Counter
from collections.abc import Iterator

_PLACES = 512  # twice the most processes, since a reload starts the new before it ends the old
_ROWS_IN_A_PLACE = 2048
_NAME = struct.Struct("120s")
_COUNT = struct.Struct("Q")
_ROW_SIZE = _NAME.size + _COUNT.size


class Tally:
    """Make it before the processes are forked. Each writes to a place of its own."""

    def __init__(self) -> None:
        self._memory = mmap.mmap(-1, _PLACES * _ROWS_IN_A_PLACE * _ROW_SIZE)
        self._counts = memoryview(self._memory).cast("Q")
        self._lock = threading.Lock()
        self.count_in(0)

    def count_in(self, place: int) -> None:
        self._place, self._index_of = place, dict(self._rows_in(place))

    def add(self, name: str, amount: int = 1) -> None:
        with self._lock:
            if name not in self._index_of:
                if len(self._index_of) == _ROWS_IN_A_PLACE:
                    return
                offset = (self._place * _ROWS_IN_A_PLACE + len(self._index_of)) * _ROW_SIZE
                _NAME.pack_into(self._memory, offset, name.encode())
                self._index_of[name] = _index_of_count(offset)
            self._counts[self._index_of[name]] += amount

    def totals(self) -> Counter[str]:
        totals = Counter[str]()
        for place in range(_PLACES):
            for name, index in self._rows_in(place):
                # Until its first count, a name may be half written.
                if self._counts[index]:
                    totals[name] += self._counts[index]
        return totals

    def _rows_in(self, place: int) -> Iterator[tuple[str, int]]:
        first = place * _ROWS_IN_A_PLACE * _ROW_SIZE
        for offset in range(first, first + _ROWS_IN_A_PLACE * _ROW_SIZE, _ROW_SIZE):
            if not (name := _NAME.unpack_from(self._memory, offset)[0].rstrip(b"\0")):
                return
            yield name.decode(), _index_of_count(offset)


def _index_of_count(row_offset: int) -> int:
    return (row_offset + _NAME.size) // _COUNT.size
