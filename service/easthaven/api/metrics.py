"""Prometheus metrics: the API's own, summed over its processes, and the workers', from Redis."""

import os
from collections.abc import Iterator
from functools import cache
from itertools import islice

from flask import Response
from prometheus_client import CollectorRegistry, Counter, Histogram, generate_latest
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric
from prometheus_client.multiprocess import MultiProcessCollector
from prometheus_client.registry import Collector
from redis import RedisError

from easthaven.api.context import context
from easthaven.api.routing import Blueprint
from easthaven.app.kinds import KINDS
from easthaven.solver.verdict import VERDICTS
from easthaven.store.jobs import QUEUED, UNFINISHED

routes = Blueprint("metrics", __name__, description="For Prometheus.")

_MOST_CALLERS = 20
_OWN = CollectorRegistry()
_REQUESTS = Counter(
    "easthaven_requests", "Requests answered.", ["method", "route", "status"], registry=_OWN
)
_LATENCY = Histogram(
    "easthaven_request_seconds",
    "Time until an answer began.",
    ["method", "route"],
    buckets=(0.001, 0.0025, 0.005, 0.01, 0.025, 0.1, 0.25, 1, 5, 30),
    registry=_OWN,
)
STORE_HITS = Counter(
    "easthaven_store_hits", "Requests answered with a stored verdict.", registry=_OWN
)


def count_request(method: str, route: str, status: str, seconds: float) -> None:
    requests, latency = _series(method, route, status)
    requests.inc()
    latency.observe(seconds)


@cache
def _series(method: str, route: str, status: str) -> tuple[Counter, Histogram]:
    return _REQUESTS.labels(method, route, status), _LATENCY.labels(method, route)


class _FromRedis(Collector):
    def collect(self) -> Iterator[Metric]:
        try:
            store = context().store
            load = {state: store.job_lists.load(state) for state in UNFINISHED}
            age = store.job_lists.age_of_oldest(QUEUED, list(KINDS))
            workers, totals = store.tasks.live_workers(), store.verdicts.totals()
        except RedisError:
            yield GaugeMetricFamily("easthaven_store_up", "Whether Redis answers.", 0)
            return
        yield GaugeMetricFamily("easthaven_store_up", "Whether Redis answers.", 1)
        queued, running = (sum(load[state].values()) for state in UNFINISHED)
        yield GaugeMetricFamily("easthaven_queue_depth", "Jobs that are waiting.", queued)
        yield GaugeMetricFamily("easthaven_jobs_running", "Jobs that are running.", running)
        yield _by_caller(load)
        yield GaugeMetricFamily("easthaven_queue_age_seconds", "The oldest one's wait.", age)
        yield GaugeMetricFamily("easthaven_workers", "Workers that are alive.", workers)
        verdicts = CounterMetricFamily("easthaven_verdicts", "Searches made.", labels=["verdict"])
        for kind in VERDICTS:
            verdicts.add_metric([kind], totals[kind])
        yield verdicts
        yield CounterMetricFamily("easthaven_positions", "Positions searched.", totals["positions"])
        yield CounterMetricFamily(
            "easthaven_overturned_losses", "Stored losses that were won.", totals["overturned"]
        )
        yield CounterMetricFamily(
            "easthaven_worker_store_hits", "Searches that the store spared workers.", totals["hits"]
        )


def _by_caller(load: dict[str, dict[str, int]]) -> Metric:
    """Only the busiest, since there may be no end of addresses."""
    help_text = "Unfinished jobs of the busiest callers."
    jobs = GaugeMetricFamily("easthaven_caller_jobs", help_text, labels=["caller", "state"])
    for state, counts in load.items():
        for caller, count in islice(counts.items(), _MOST_CALLERS):
            jobs.add_metric([caller, state], count)
    return jobs


@routes.get("/metrics")
@routes.operation("get_metrics", "unauthorized")
@routes.response(
    200, {"type": "string"}, content_type="text/plain", example="easthaven_store_up 1.0\n"
)
def get_metrics() -> Response:
    """Get the metrics as Prometheus text"""
    registry = CollectorRegistry()
    if "PROMETHEUS_MULTIPROC_DIR" in os.environ:
        MultiProcessCollector(registry)
    else:
        registry.register(_OWN)
    registry.register(_FromRedis())
    return Response(
        generate_latest(registry), content_type="text/plain; version=0.0.4; charset=utf-8"
    )
