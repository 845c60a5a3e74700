"""The metrics of this service's API processes, which they share in memory.

prometheus-client would share them in files, and a process dies if those are removed or their disk
is full.
"""

import math
import mmap
import struct
import threading
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from itertools import accumulate

from prometheus_client.core import CounterMetricFamily, HistogramMetricFamily, Metric
from prometheus_client.utils import floatToGoString

_ROWS = 2**20
_SPARE_REGIONS = 30
_NAME = struct.Struct("120s")
_COUNT = struct.Struct("Q")
_ROW_SIZE = _NAME.size + _COUNT.size
_BUCKETS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.1, 0.25, 1, 5, 30, math.inf)
_STORE_HITS = "any any store_hits"
_AN_APP = "app"  # stands where a method would


class Tally:
    """Counts that are made before the processes fork. Each writes to a region of its own."""

    def __init__(self) -> None:
        self._memory = mmap.mmap(-1, _ROWS * _ROW_SIZE)
        self._counts = memoryview(self._memory).cast("Q")
        self._lock = threading.Lock()
        self.divide_among(processes=1)

    def divide_among(self, processes: int) -> None:
        """Each app takes some rows, so a region is as large as it can be."""
        # A reload starts the new processes before it ends the old.
        self._regions = 2 * processes + _SPARE_REGIONS
        self._rows = _ROWS // self._regions
        self.count_in(0)

    def count_in(self, region: int) -> None:
        self._region, self._index_of = region, dict(self._rows_in(region))

    def add(self, name: str, amount: int = 1) -> None:
        with self._lock:
            if name not in self._index_of:
                if len(self._index_of) == self._rows:
                    return
                offset = (self._region * self._rows + len(self._index_of)) * _ROW_SIZE
                _NAME.pack_into(self._memory, offset, name.encode())
                self._index_of[name] = _index_of_count(offset)
            self._counts[self._index_of[name]] += amount

    def totals(self) -> Counter[str]:
        totals = Counter[str]()
        for region in range(self._regions):
            for name, index in self._rows_in(region):
                # Until its first count, a name may be half written.
                if self._counts[index]:
                    totals[name] += self._counts[index]
        return totals

    def _rows_in(self, region: int) -> Iterator[tuple[str, int]]:
        first = region * self._rows * _ROW_SIZE
        for offset in range(first, first + self._rows * _ROW_SIZE, _ROW_SIZE):
            if not (name := _NAME.unpack_from(self._memory, offset)[0].rstrip(b"\0")):
                return
            yield name.decode(), _index_of_count(offset)


def _index_of_count(row_offset: int) -> int:
    return (row_offset + _NAME.size) // _COUNT.size


TALLY = Tally()


def count_request(method: str, route: str, status: str, seconds: float) -> None:
    TALLY.add(f"{method} {route} {status}")
    TALLY.add(f"{method} {route} bucket{bisect_left(_BUCKETS, seconds)}")
    TALLY.add(f"{method} {route} microseconds", round(seconds * 1e6))


def count_request_of(app: str, status: str) -> None:
    TALLY.add(f"{_AN_APP} {app} {status}")


def count_store_hit() -> None:
    TALLY.add(_STORE_HITS)


def request_metrics(is_shown: Callable[[str], bool]) -> Iterator[Metric]:
    """`is_shown` chooses the apps."""
    totals = TALLY.totals()
    hits = totals.pop(_STORE_HITS, 0)
    yield CounterMetricFamily("easthaven_store_hits", "Requests that a verdict answered.", hits)

    by_app = CounterMetricFamily(
        "easthaven_app_requests", "An app's requests.", labels=["app", "status"]
    )
    by_route: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    for name, count in sorted(totals.items()):
        method, route_or_app, what = name.split()
        if method != _AN_APP:
            by_route[method, route_or_app][what] = count
        elif is_shown(route_or_app):
            by_app.add_metric([route_or_app, what], count)
    requests = CounterMetricFamily(
        "easthaven_requests", "Requests answered.", labels=["method", "route", "status"]
    )
    latency = HistogramMetricFamily(
        "easthaven_request_seconds", "Time until an answer began.", labels=["method", "route"]
    )
    for labels, counts in by_route.items():
        for status in filter(str.isdigit, counts):
            requests.add_metric([*labels, status], counts[status])
        within = accumulate(counts[f"bucket{index}"] for index in range(len(_BUCKETS)))
        buckets = list(zip(map(floatToGoString, _BUCKETS), within, strict=True))
        latency.add_metric(labels, buckets, counts["microseconds"] / 1e6)
    yield from (requests, latency, by_app)
