"""Nothing accepted is lost. These tests kill only processes of services that they start."""

import resource
import signal
from contextlib import suppress
from functools import cache

import psutil
import pytest

import easthaven
from easthaven.store import Store
from easthaven.store.codecs import PLAIN
from easthaven.store.kinds import JobKind
from easthaven.store.tasks import QUEUES
from tests.support.service import ENDLESS, Service, eventually, free_port, is_gone, own_redis

SLOW = ENDLESS | {"budget": 400_000}
SURVEY = {"rules": "open", "count": 640, "prefix": "crash-", "budget": 5000}


@cache
def survey_verdicts():
    seeds = [f"crash-{number}" for number in range(1, 641)]
    return [easthaven.solve(seed, rules="open", budget=5000).verdict for seed in seeds]


def assert_right(service, solve, survey):
    result = service.ended(solve)["result"]
    assert (result["verdict"], result["positions"]) == ("undecided", SLOW["budget"])
    outcomes = service.ended(survey)["result"]["outcomes"]
    assert {name: part["count"] for name, part in outcomes.items()} == {
        name: survey_verdicts().count(name) for name in outcomes
    }


def start_work(service):
    solve, survey = service.running("solves", SLOW), service.running("surveys", SURVEY)
    eventually(lambda: service.get(survey).json()["result"])
    return solve, survey


def test_workers_killed_in_a_solve_in_a_survey_and_just_as_they_take_a_task(tmp_path):
    with Service(tmp_path) as service:
        solve, survey = start_work(service)
        victims = service.workers()
        for victim in victims:
            victim.suspend()
        untouched = service.submit("solves", {"seed": 1})
        assert Store(service.redis_url).tasks.take("one that dies at once", QUEUES)
        for victim in victims:
            victim.kill()
        assert_right(service, solve, survey)
        assert service.ended(untouched)["result"]["verdict"] == "winnable"
        assert len(service.workers()) == 2


def test_a_job_that_kills_three_workers_fails_and_the_queue_moves_on(tmp_path):
    with Service(tmp_path, workers=1) as service:
        poison = service.running("solves", ENDLESS)
        task, holders = poison.rpartition("/")[2].encode(), set()

        def new_holder():
            claims = set(service.redis.keys("easthaven:claims:*")) - holders
            return next((key for key in claims if task in service.redis.hvals(key)), None)

        for _ in range(3):
            holders.add(holder := eventually(new_holder))
            [victim] = service.workers()
            victim.kill()
            # Its lease is made to run out now, which the test above waits for.
            eventually(lambda victim=victim: is_gone(victim))
            service.redis.zadd("easthaven:workers", {holder.rpartition(b":")[2]: 0})
            Store(service.redis_url).tasks.rescue()
        job = service.ended(poison)
        assert (job["state"], job["error"]["code"]) == ("failed", "worker_lost")
        assert service.result("solves", {"seed": 1})["verdict"] == "winnable"


def test_a_task_that_no_worker_understands_fails_its_job(tmp_path):
    with Service(tmp_path, workers=1) as service:
        jobs = Store(service.redis_url).jobs
        kind = JobKind("from_a_later_release", PLAIN, PLAIN, PLAIN, dict)
        job = jobs.wait(jobs.submit(kind, {}, {}, 1), 60)
        assert job.error.code == "worker_lost"


def test_a_search_that_runs_out_of_memory_fails_and_the_worker_lives(tmp_path):
    with Service(tmp_path, workers=1) as service:
        service.result("solves", {"seed": 2})
        [worker] = service.workers()
        limit = worker.memory_info().vms + 20_000_000
        worker.rlimit(resource.RLIMIT_AS, (limit, limit))
        job = service.ended(service.submit("solves", ENDLESS))
        assert (job["state"], job["error"]["code"]) == ("failed", "out_of_memory")
        assert service.result("solves", {"seed": 1})["verdict"] == "winnable"
        assert service.workers() == [worker]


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


def test_redis_is_full(tmp_path):
    port = free_port()
    with (
        own_redis(tmp_path, port),
        Service(tmp_path, REDIS_URL=f"redis://127.0.0.1:{port}") as service,
    ):
        service.result("solves", {"seed": 1})
        solve, survey = start_work(service)
        service.redis.config_set("maxmemory", 1)
        assert_only_jobs_are_out(service)
        assert "full" in service.post("/v1/solves", {"seed": "outage"}).json()["detail"]
        assert service.post("/v1/solves", {"seed": 1}).json()["result"]["cached"]
        eventually(lambda: "will be run again" in service.log)
        service.redis.config_set("maxmemory", 0)
        assert_right(service, solve, survey)


@pytest.mark.parametrize("how", ["terminate", "kill the supervisor", "kill all"])
def test_the_whole_service_ends_and_starts_again(tmp_path, how):
    with Service(tmp_path, "--port", str(free_port())) as service:
        solve, survey = start_work(service)
        children = service.processes()
        service.stop(signal.SIGTERM if how == "terminate" else signal.SIGKILL)
        for child in children if how == "kill all" else ():
            with suppress(psutil.NoSuchProcess):
                child.kill()
        service.start()
        assert_right(service, solve, survey)
        eventually(lambda: all(map(is_gone, children)))
