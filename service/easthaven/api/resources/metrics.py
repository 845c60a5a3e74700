"""Prometheus metrics. Those that come from Redis are the same on every API machine."""

from collections.abc import Iterator
from itertools import islice

from flask import Response
from prometheus_client import CollectorRegistry, generate_latest
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric
from prometheus_client.registry import Collector

from easthaven.api.http.context import context
from easthaven.api.http.request_metrics import RequestMetrics
from easthaven.api.http.routing import Blueprint
from easthaven.jobs.records import QUEUED, UNFINISHED, Jobs
from easthaven.kinds import KINDS
from easthaven.solver.verdict import VERDICTS
from easthaven.store import Store, StoreError
from easthaven.store.capacity import disk_free_bytes, disk_is_full
from easthaven.store.server import outlives_a_crash
from easthaven.store.troubles import is_a_failed_disk

_MOST_CALLERS = 20
_TOTALS = {
    "positions": ("positions", "Positions searched."),
    "overturned": ("overturned_losses", "Stored losses that were won."),
    "hits": ("worker_store_hits", "Searches that the store spared workers."),
    "shed": ("verdicts_shed", "Verdicts that were dropped to make room."),
    "dropped_lines": ("log_lines_dropped", "Lines that a standard error did not take."),
}

routes = Blueprint("metrics", __name__, description="For Prometheus.")

_REGISTRY = CollectorRegistry()


class StoreMetrics(Collector):
    def collect(self) -> Iterator[Metric]:
        refusal: StoreError | None
        try:
            jobs = context().all_jobs
            found = [*_of_the_work(jobs), *_of_the_memory(jobs.store)]
            refusal = _refusal_by(jobs.store)
        except StoreError as fault:
            found, refusal = [], fault
        yield _gauge("store_up", "Whether Redis answers.", bool(found))
        yield _gauge("store_writable", "Whether the store takes new jobs.", refusal is None)
        folder = context().settings.redis_folder
        is_full = disk_is_full(folder) or bool(refusal and is_a_failed_disk(refusal))
        yield _gauge("disk_full", "Whether the store's disk takes no more.", is_full)
        if (free := disk_free_bytes(folder)) is not None:
            yield _gauge("disk_free_bytes", "The room on the private Redis's disk.", free)
        yield from found


def _gauge(name: str, meaning: str, value: float) -> Metric:
    return GaugeMetricFamily(f"easthaven_{name}", meaning, value)


def _refusal_by(store: Store) -> StoreError | None:
    try:
        store.capacity.check()
    except StoreError as fault:
        return fault
    return None


def _of_the_work(jobs: Jobs) -> Iterator[Metric]:
    load = {state: jobs.load(state) for state in UNFINISHED}
    queued, running = (sum(load[state].values()) for state in UNFINISHED)
    age = jobs.age_of_oldest(QUEUED, KINDS)
    yield _gauge("queue_depth", "Jobs that are waiting.", queued)
    yield _gauge("queue_age_seconds", "The oldest one's wait.", age)
    yield _gauge("jobs_running", "Jobs that are running.", running)
    yield _by_caller(load)
    yield _gauge("workers", "Workers that are alive.", jobs.tasks.live_workers())
    totals = jobs.store.totals()
    verdicts = CounterMetricFamily("easthaven_verdicts", "Searches made.", labels=["verdict"])
    for kind in VERDICTS:
        verdicts.add_metric([kind], totals[kind])
    yield verdicts
    for total, (name, meaning) in _TOTALS.items():
        yield CounterMetricFamily(f"easthaven_{name}", meaning, totals[total])


def _of_the_memory(store: Store) -> Iterator[Metric]:
    usage, is_durable = store.capacity.usage(), outlives_a_crash(store.redis)
    room = usage.room
    yield _gauge("store_durable", "Whether Redis has an append-only file or a replica.", is_durable)
    yield _gauge("stored_bytes", "What the apps and the verdicts take.", usage.stored)
    yield _gauge("store_bytes", "What is used of the room.", room.used if room else usage.stored)
    if room:
        yield _gauge("store_limit_bytes", "The room: the nearer of the two limits.", room.size)


def _by_caller(load: dict[str, dict[str, int]]) -> Metric:
    """Counts the jobs of only the busiest callers, since there may be no end of addresses."""
    meaning = "Unfinished jobs of the busiest callers."
    jobs = GaugeMetricFamily("easthaven_caller_jobs", meaning, labels=["caller", "state"])
    for state, counts in load.items():
        for caller, count in islice(counts.items(), _MOST_CALLERS):
            jobs.add_metric([caller, state], count)
    return jobs


_REGISTRY.register(RequestMetrics())
_REGISTRY.register(StoreMetrics())


@routes.get("/metrics")
@routes.operation("get_metrics", "unauthorized")
@routes.response(
    200, {"type": "string"}, content_type="text/plain", example="easthaven_store_up 1.0\n"
)
def get_metrics() -> Response:
    """Get the metrics as Prometheus text"""
    return Response(
        generate_latest(_REGISTRY), content_type="text/plain; version=0.0.4; charset=utf-8"
    )
