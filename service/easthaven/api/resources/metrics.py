"""Prometheus metrics. Those that come from Redis are the same on every API machine."""

from collections import Counter
from collections.abc import Callable, Iterator
from itertools import islice

from flask import Response, request
from prometheus_client import generate_latest
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric
from prometheus_client.registry import Collector

from easthaven.api.http.context import APP, context
from easthaven.api.http.request_metrics import request_metrics
from easthaven.api.http.routing import Blueprint
from easthaven.jobs.records import QUEUED, UNFINISHED, Jobs
from easthaven.kinds import KINDS
from easthaven.solver.verdict import VERDICTS
from easthaven.store import Store, StoreError
from easthaven.store.capacity import Usage, disk_free_bytes, disk_is_full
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

IsShown = Callable[[str], bool]  # is asked of an app's or a caller's name


class _Metrics(Collector):
    def __init__(self, is_shown: IsShown) -> None:
        self._is_shown = is_shown

    def collect(self) -> Iterator[Metric]:
        yield from request_metrics(self._is_shown)
        if (settings := context().settings).apps_file:
            meaning = "Whether the file of apps is wrong, so that an earlier one is in force."
            yield _gauge("apps_file_refused", meaning, settings.apps_file_is_refused)
        yield from _of_the_store(context().all_jobs, self._is_shown)


def _of_the_store(jobs: Jobs, is_shown: IsShown) -> Iterator[Metric]:
    refusal: StoreError | None
    try:
        totals, usage = jobs.store.totals(), jobs.store.capacity.usage()
        found = [
            *_of_the_work(jobs, totals, is_shown),
            *_of_the_memory(jobs.store, usage),
            *_of_each_app(totals, usage, is_shown),
        ]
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


def _of_the_work(jobs: Jobs, totals: Counter[str], is_shown: IsShown) -> Iterator[Metric]:
    load = {state: jobs.load(state) for state in UNFINISHED}
    queued, running = (sum(load[state].values()) for state in UNFINISHED)
    age = jobs.age_of_oldest(QUEUED, KINDS)
    yield _gauge("queue_depth", "Jobs that are waiting.", queued)
    yield _gauge("queue_age_seconds", "The oldest one's wait.", age)
    yield _gauge("jobs_running", "Jobs that are running.", running)
    yield _by_caller(load, is_shown)
    yield _gauge("workers", "Workers that are alive.", jobs.tasks.live_workers())
    verdicts = CounterMetricFamily("easthaven_verdicts", "Searches made.", labels=["verdict"])
    for kind in VERDICTS:
        verdicts.add_metric([kind], totals[kind])
    yield verdicts
    for total, (name, meaning) in _TOTALS.items():
        yield CounterMetricFamily(f"easthaven_{name}", meaning, totals[total])


def _of_the_memory(store: Store, usage: Usage) -> Iterator[Metric]:
    room, is_durable = usage.room, outlives_a_crash(store.redis)
    yield _gauge("store_durable", "Whether Redis has an append-only file or a replica.", is_durable)
    yield _gauge("stored_bytes", "What the apps and the verdicts take.", usage.stored)
    yield _gauge("store_bytes", "What is used of the room.", room.used if room else usage.stored)
    if room:
        yield _gauge("store_limit_bytes", "The room: the nearer of the two limits.", room.size)


def _by_caller(load: dict[str, dict[str, int]], is_shown: IsShown) -> Metric:
    """Counts the jobs of only the busiest callers, since there may be no end of addresses."""
    meaning = "Unfinished jobs of the busiest callers."
    jobs = GaugeMetricFamily("easthaven_caller_jobs", meaning, labels=["caller", "state"])
    for state, counts in load.items():
        for caller in islice(filter(is_shown, counts), _MOST_CALLERS):
            jobs.add_metric([caller, state], counts[caller])
    return jobs


def _of_each_app(totals: Counter[str], usage: Usage, is_shown: IsShown) -> Iterator[Metric]:
    """An app that has been removed is still shown, since its data is still there."""
    ended = CounterMetricFamily(
        "easthaven_app_jobs", "An app's jobs that have ended.", labels=["app", "kind", "state"]
    )
    apps = context().settings.apps | usage.by_app.keys()
    for name, count in sorted(totals.items()):
        match name.split():
            case ["jobs", app, kind, state] if is_shown(app):
                ended.add_metric([app, kind, state], count)
    work = CounterMetricFamily(
        "easthaven_app_work_seconds", "The workers' processor time for an app.", labels=["app"]
    )
    stored = GaugeMetricFamily("easthaven_app_stored_bytes", "What an app stores.", labels=["app"])
    for app in filter(is_shown, sorted(apps)):
        work.add_metric([app], totals[f"microseconds {app}"] / 1e6)
        stored.add_metric([app], usage.by_app.get(app, 0))
    yield from (ended, work, stored)


@routes.get("/metrics")
@routes.operation("get_metrics", "unauthorized")
@routes.response(
    200, {"type": "string"}, content_type="text/plain", example="easthaven_store_up 1.0\n"
)
def get_metrics() -> Response:
    """Get the metrics as Prometheus text

    An app's key sees the totals, and its own app alone. The key for the metrics sees every app.
    """
    # With no keys there is one app, and its callers are addresses.
    own = request.environ.get(APP) if context().settings.api_keys else None
    text = generate_latest(_Metrics(lambda name: own in (None, name)))
    return Response(text, content_type="text/plain; version=0.0.4; charset=utf-8")
