"""Nothing accepted is lost. These tests kill only processes of services that they start."""

import re
import resource
import signal
import time
from collections import Counter
from contextlib import suppress
from functools import cache

import psutil
import pytest
from rq import Worker

import easthaven
from easthaven.jobs.scheduling import Tasks
from easthaven.store import Store
from harness.service import (
    ENDLESS,
    Service,
    eventually,
    free_port,
    is_gone,
    own_redis,
    shortened,
)

SLOW = ENDLESS | {"budget": 600_000}  # it outlasts the survey
SURVEY = {"rules": "open", "count": 1600, "prefix": "crash-", "budget": 5000}
WATCHFUL = shortened(between_sweeps=0.5, until_dead=4)


@cache
def survey_verdicts():
    seeds = [f"crash-{number}" for number in range(1, 1601)]
    return [easthaven.solve(seed, rules="open", budget=5000).verdict for seed in seeds]


def assert_right(service, solve, survey):
    result = service.ended(solve)["result"]
    assert (result["verdict"], result["positions"]) == ("undecided", SLOW["budget"])
    outcomes = service.ended(survey)["result"]["outcomes"]
    assert Counter({name: part["count"] for name, part in outcomes.items()}) == Counter(
        survey_verdicts()
    )


def start_work(service):
    solve, survey = service.running("solves", SLOW), service.running("surveys", SURVEY)
    eventually(lambda: service.get(survey).json()["result"])
    return solve, survey


@pytest.mark.parametrize("locked", [False, True], ids=["RQ retries", "RQ's cleanup is locked"])
def test_workers_killed_in_a_solve_and_in_a_survey(tmp_path, locked):
    with Service(tmp_path, **WATCHFUL) as service:
        solve, survey = start_work(service)
        if locked:  # as by a process that died in it
            eventually(lambda: service.redis.set("rq:clean_started_registry:easthaven-long", 1))
        for victim in service.workers():
            victim.kill()
        assert_right(service, solve, survey)
        assert len(service.workers()) == 4
        assert "has lost its worker" in service.log
        assert ("had vanished" in service.log) == locked


def test_a_worker_that_was_taken_for_dead_comes_back_and_does_no_harm(tmp_path):
    with Service(tmp_path, **WATCHFUL) as service:
        solve, survey = start_work(service)
        sleepers = service.workers()
        for sleeper in sleepers:
            sleeper.suspend()
        eventually(lambda: service.get("/readyz").json().get("code") == "no_worker")
        eventually(lambda: "has lost its worker" in service.log)
        for sleeper in sleepers:
            sleeper.resume()
        assert_right(service, solve, survey)
        eventually(lambda: "easthaven_workers 2.0" in service.get("/metrics").text)
        assert service.workers() == sleepers


def test_a_job_that_kills_three_workers_fails_and_the_queue_moves_on(tmp_path):
    with Service(tmp_path, workers=1) as service:
        poison, store = service.running("solves", ENDLESS), Store.at(service.redis_url)
        started = Tasks(store.redis).queues["long"].started_job_registry
        for _ in range(3):
            eventually(lambda: started.get_job_ids(cleanup=False))
            eventually(
                lambda: Tasks(store.redis).fetch(*started.get_job_ids(cleanup=False)).is_started
            )
            [victim] = service.processes("easthaven_workers quick medium long")
            victim.kill()
            # Its heartbeat is made to expire now, which the tests above wait for.
            eventually(lambda victim=victim: is_gone(victim))
            started.cleanup(time.time() + 3600)
        job = service.ended(poison)
        assert (job["state"], job["error"]["code"]) == ("failed", "worker_lost")
        assert service.result("surveys", {"count": 300, "budget": 9})["deals"] == 300
        eventually(lambda: not service.redis.keys("rq:job:*"))


def test_a_search_that_runs_out_of_memory_fails_and_the_worker_lives(tmp_path):
    with Service(tmp_path, workers=1) as service:
        service.result("surveys", {"count": 300, "budget": 9})
        [worker] = service.processes("easthaven_workers quick medium long")
        limit = worker.memory_info().vms + 20_000_000
        worker.rlimit(resource.RLIMIT_AS, (limit, limit))
        job = service.ended(service.submit("solves", ENDLESS))
        assert (job["state"], job["error"]["code"]) == ("failed", "out_of_memory")
        assert service.result("solves", {"seed": 1})["verdict"] == "winnable"
        assert worker in service.workers()


def assert_only_jobs_are_out(service):
    for answer in (
        service.post("/v1/solves", {"seed": "outage"}),
        service.post("/v1/surveys", SURVEY),
    ):
        assert (answer.status_code, answer.json()["code"]) == (503, "store_unavailable")
    position = service.get("/v1/deals/1").json()["position"]
    assert service.post("/v1/replays", {"seed": 1}).ok
    assert service.post("/v1/hints", {"position": position}).ok
    assert service.get("/metrics").ok


def test_redis_hangs_and_then_is_killed(tmp_path):
    with Service(tmp_path) as service:
        verdict = service.result("solves", {"seed": 1})
        solve, survey = start_work(service)
        [server] = service.processes("redis-server")
        server.suspend()
        assert_only_jobs_are_out(service)
        server.kill()
        eventually(lambda: service.get("/readyz").ok)
        assert service.get("/v1/verdicts/1").json() == verdict | {"cached": True}
        assert_right(service, solve, survey)
        assert "Traceback" not in service.log


def await_renewals(redis, keys):
    expiries = {key: redis.pexpiretime(key) for key in keys}
    assert len(expiries) == 4
    eventually(lambda: all(redis.pexpiretime(key) > expiries[key] for key in keys))


def test_redis_is_full(tmp_path):
    port, settings = free_port(), shortened(until_dead=4)
    with (
        own_redis(tmp_path, port),
        Service(tmp_path, REDIS_URL=f"redis://127.0.0.1:{port}", **settings) as service,
    ):
        solved = service.ended(service.submit("solves", {"seed": 1}))
        solve, survey = start_work(service)
        waiting = service.submit("surveys", SURVEY)
        service.redis.config_set("maxmemory", 1)
        assert_only_jobs_are_out(service)
        for refusal in (service.post("/v1/solves", {"seed": "outage"}), service.get("/readyz")):
            assert "Redis is full: give it more memory" in refusal.json()["detail"]
        assert service.get(f"/v1/solves/{solved['id']}").json() == solved
        assert service.delete(waiting).json()["state"] == "cancelled"
        eventually(lambda: "will be run again" in service.log)

        # A worker counts only for as long as it keeps its key from expiring.
        for _ in range(2):
            await_renewals(service.redis, Worker.all_keys(service.redis))
        seen = service.metrics()
        assert (seen["store_up"], seen["store_writable"], seen["disk_full"]) == (1, 0, 0)
        assert (seen["workers"], seen["jobs_running"]) == (2, 2)
        said = [line for line in service.log.splitlines() if "request=" not in line]
        assert len(said) < 20
        assert not re.search("easthaven:|rq:|Traceback", service.log)

        service.redis.config_set("maxmemory", 0)
        assert_right(service, solve, survey)
        eventually(lambda: service.metrics()["workers"] == 2)


@pytest.mark.parametrize("how", ["terminate", "kill the supervisor", "kill all"])
def test_the_whole_service_ends_and_starts_again(tmp_path, how):
    with Service(tmp_path, port=free_port(), **WATCHFUL) as service:
        solve, survey = start_work(service)
        children = service.processes()
        service.stop(signal.SIGTERM if how == "terminate" else signal.SIGKILL)
        for child in children if how == "kill all" else ():
            with suppress(psutil.NoSuchProcess):
                child.kill()
        service.start()
        assert_right(service, solve, survey)
        eventually(lambda: all(map(is_gone, children)))
