"""The metrics of this service's API processes."""

import math
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import accumulate

from prometheus_client.core import CounterMetricFamily, HistogramMetricFamily, Metric
from prometheus_client.registry import Collector
from prometheus_client.utils import floatToGoString

from easthaven.api.tally import Tally

TALLY = Tally()
_BUCKETS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.1, 0.25, 1, 5, 30, math.inf)
_STORE_HITS = "any any store_hits"


def count_request(method: str, route: str, status: str, seconds: float) -> None:
    TALLY.add(f"{method} {route} {status}")
    TALLY.add(f"{method} {route} bucket{bisect_left(_BUCKETS, seconds)}")
    TALLY.add(f"{method} {route} microseconds", round(seconds * 1e6))


def count_store_hit() -> None:
    TALLY.add(_STORE_HITS)


class RequestMetrics(Collector):
    def collect(self) -> Iterator[Metric]:
        totals = TALLY.totals()
        hits = totals.pop(_STORE_HITS, 0)
        yield CounterMetricFamily("easthaven_store_hits", "Requests that a verdict answered.", hits)

        by_route: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
        for name, count in sorted(totals.items()):
            method, route, what = name.split()
            by_route[method, route][what] = count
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
        yield from (requests, latency)
