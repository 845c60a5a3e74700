"""What a sweep costs, what it tidies, and how its failure shows."""

from unittest.mock import patch

import pytest
from redis.connection import AbstractConnection
from rq.rate_limit import RateLimitRegistry

from easthaven.analysis.games import SearchRequest
from easthaven.jobs.records import Caller, Jobs
from easthaven.jobs.scheduling import Queue, Tasks
from easthaven.jobs.searches import SolveJob
from easthaven.jobs.sweeper import Sweeper
from easthaven.rules.options import Rules
from easthaven.store import Store
from harness.service import eventually, free_port, own_redis, shortened
from tests.support.local import LocalService


@pytest.fixture
def jobs(tmp_path):
    with own_redis(tmp_path, port := free_port()):
        yield Jobs(Store.at(f"redis://127.0.0.1:{port}"))


def submit(jobs, callers, each):
    request = SearchRequest("1", rules=Rules(), budget=9)
    return [
        jobs.submit(SolveJob, request, Caller("default", f"10.0.0.{caller}", 99))
        for caller in range(callers)
        for _ in range(each)
    ]


def round_trips_of_a_sweep(jobs):
    send = AbstractConnection.send_packed_command
    with patch.object(AbstractConnection, send.__name__, autospec=True, side_effect=send) as sent:
        Sweeper(jobs).sweep()
    return sent.call_count


def test_round_trips_do_not_grow_with_the_callers(jobs):
    Sweeper(jobs).sweep()  # which loads the scripts

    def trips_with(callers):
        """Their tasks wait, are let in for more workers, and are gone."""
        made, queue = submit(jobs, callers, each=3), jobs.tasks.queues[Queue.QUICK]
        with patch.object(Tasks, "share", return_value=1):
            trips = [round_trips_of_a_sweep(jobs)]
        assert len(queue) == callers
        with patch.object(Tasks, "share", return_value=2):
            trips.append(round_trips_of_a_sweep(jobs))
            assert len(queue) == 2 * callers
            for job in made:
                jobs.cancel(job.id)
            trips.append(round_trips_of_a_sweep(jobs))
        assert not jobs.store.redis.keys("rq:rl*")
        assert all(trips)
        return trips

    assert trips_with(callers=1) == trips_with(callers=100)


def test_the_slot_of_a_task_that_is_gone_goes_to_the_next(jobs):
    first, second = submit(jobs, callers=1, each=2)
    redis, queue = jobs.store.redis, jobs.tasks.queues[Queue.QUICK]
    # The job ends, and its worker dies before it has given the slot back.
    redis.delete(f"rq:job:{queue.pop_job_id()}")
    jobs.finish(first.id, None)
    sweeper = Sweeper(jobs)
    for _ in range(3):
        sweeper.sweep()
    assert [task.partition("-")[0] for task in queue.job_ids] == [second.id]


def test_another_programs_rate_limit_is_left_alone(jobs):
    with jobs.store.redis.pipeline() as pipeline:
        RateLimitRegistry("theirs", jobs.store.redis).register(7, pipeline)
        pipeline.execute()
    Sweeper(jobs).sweep()
    assert [limit.concurrency for limit in RateLimitRegistry.all(jobs.store.redis)] == [7]


def test_a_sweeper_that_keeps_failing_shows_in_readyz_and_once_in_the_log(tmp_path):
    with LocalService(
        tmp_path, workers=1, **shortened(between_sweeps=0.05, until_unswept=2)
    ) as service:
        assert service.get("/readyz").ok
        service.redis.sadd(RateLimitRegistry.rl_keys_key, b"\xff is no text")
        eventually(lambda: service.get("/readyz").json().get("code") == "no_sweeper")
        assert service.log.count("the sweeper met a fault") == 1
        service.redis.srem(RateLimitRegistry.rl_keys_key, b"\xff is no text")
        eventually(lambda: service.get("/readyz").ok and "sweeps go on" in service.log)
