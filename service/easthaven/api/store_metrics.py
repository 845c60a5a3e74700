"""The metrics that come from Redis, and so are the same on every API machine."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric
from prometheus_client.registry import Collector

from easthaven.api.context import context
from easthaven.app.kinds import KINDS
from easthaven.solver.verdict import VERDICTS
from easthaven.store import Store, StoreError, disk
from easthaven.store.jobs import QUEUED, UNFINISHED
from easthaven.store.troubles import is_a_failed_disk

_MOST_CALLERS = 20
_TOTALS = {
    "positions": ("positions", "Positions searched."),
    "overturned": ("overturned_losses", "Stored losses that were won."),
    "hits": ("worker_store_hits", "Searches that the store spared workers."),
    "shed": ("verdicts_shed", "Verdicts that were dropped to make room."),
    "dropped_lines": ("log_lines_dropped", "Lines that a standard error did not take."),
}


class StoreMetrics(Collector):
    def collect(self) -> Iterator[Metric]:
        refusal: StoreError | None
        try:
            store = context().whole_store
            found = [*_of_the_work(store), *_of_the_memory(store)]
            refusal = _refusal_by(store)
        except StoreError as fault:
            found, refusal = [], fault
        yield _gauge("store_up", "Whether Redis answers.", bool(found))
        yield _gauge("store_writable", "Whether the store takes new jobs.", refusal is None)
        folder = context().settings.redis_folder
        is_full = disk.is_full(folder) or bool(refusal and is_a_failed_disk(refusal))
        yield _gauge("disk_full", "Whether the store's disk takes no more.", is_full)
        if (free := disk.free_bytes(folder)) is not None:
            yield _gauge("disk_free_bytes", "The room on the private Redis's disk.", free)
        yield from found


def _gauge(name: str, meaning: str, value: float) -> Metric:
    return GaugeMetricFamily(f"easthaven_{name}", meaning, value)


def _refusal_by(store: Store) -> StoreError | None:
    try:
        store.room.check()
    except StoreError as fault:
        return fault
    return None


def _of_the_work(store: Store) -> Iterator[Metric]:
    load = {state: store.job_lists.load(state) for state in UNFINISHED}
    queued, running = (sum(load[state].values()) for state in UNFINISHED)
    age = store.job_lists.age_of_oldest(QUEUED, list(KINDS))
    yield _gauge("queue_depth", "Jobs that are waiting.", queued)
    yield _gauge("queue_age_seconds", "The oldest one's wait.", age)
    yield _gauge("jobs_running", "Jobs that are running.", running)
    yield _by_caller(load)
    yield _gauge("workers", "Workers that are alive.", store.tasks.live_workers())
    totals = store.totals()
    verdicts = CounterMetricFamily("easthaven_verdicts", "Searches made.", labels=["verdict"])
    for kind in VERDICTS:
        verdicts.add_metric([kind], totals[kind])
    yield verdicts
    for total, (name, meaning) in _TOTALS.items():
        yield CounterMetricFamily(f"easthaven_{name}", meaning, totals[total])


def _of_the_memory(store: Store) -> Iterator[Metric]:
    with suppress(StoreError):  # its user may not be allowed to ask
        usage = store.room.usage()
        yield _gauge("store_bytes", "The memory that Redis uses.", usage.used)
        if limits := list(filter(None, (store.room.limit, usage.redis_limit))):
            yield _gauge("store_limit_bytes", "The most that it may use.", min(limits))


def _by_caller(load: dict[str, dict[str, int]]) -> Metric:
    """Only the busiest, since there may be no end of addresses."""
    meaning = "Unfinished jobs of the busiest callers."
    jobs = GaugeMetricFamily("easthaven_caller_jobs", meaning, labels=["caller", "state"])
    for state, counts in load.items():
        for caller, count in islice(counts.items(), _MOST_CALLERS):
            jobs.add_metric([caller, state], count)
    return jobs
