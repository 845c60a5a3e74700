"""RQ's own tools, used on a running service."""

import re
import subprocess
from pathlib import Path

import pytest
from rq import Worker
from rq.command import send_shutdown_command

from easthaven.jobs.kind import Kind
from easthaven.jobs.records import Caller, Jobs
from easthaven.jobs.scheduling import Queue, Tasks
from easthaven.store import Store
from harness.service import ENDLESS, Service, eventually, is_gone, shell_environment, shortened
from tests.support.local import LocalService

MANUAL = (Path(__file__).parents[2] / "docs/operating.md").read_text()
SURVEY = {"count": 300, "rules": "loose", "budget": 500}


def rq(service, *arguments):
    command = ["rq", *arguments, "--url", service.redis_url]
    done = subprocess.run(command, env=shell_environment(), capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_info_suspend_and_shutdown(tmp_path):
    with Service(tmp_path, workers=1) as service:
        endless = service.running("solves", ENDLESS)
        shown = rq(service, "info")
        assert re.search(r"easthaven-long .* 1 executing", shown), shown
        assert (shown.count(" busy "), shown.count(" idle ")) == (1, 2), shown
        service.delete(endless)

        rq(service, "suspend")
        held = service.submit("solves", {"seed": 1})
        eventually(lambda: "suspended" in [w.get_state() for w in Worker.all(service.redis)])
        assert " suspended " in rq(service, "info")
        assert service.get(f"{held}?wait=2").json()["state"] == "queued"
        rq(service, "resume")
        assert service.ended(held)["state"] == "done"
        assert "vanished" not in service.log

        before = service.workers()
        for worker in Worker.all(service.redis):
            send_shutdown_command(service.redis, worker.name)
        eventually(lambda: all(map(is_gone, before)))


def test_a_plain_worker_runs_every_kind_of_task(tmp_path):
    [command] = re.findall(r"```sh\n(rq worker .*?)```", MANUAL, re.S)
    with LocalService(tmp_path, workers=0) as service:
        environment = shell_environment() | {"REDIS_URL": service.redis_url}
        with subprocess.Popen(
            ["sh", "-c", f"exec {command}"], env=environment, cwd=tmp_path
        ) as worker:
            try:
                eventually(lambda: service.get("/readyz").ok)
                slow = service.result("solves", ENDLESS | {"budget": 1_500_000})
                assert (slow["verdict"], slow["positions"]) == ("undecided", 1_500_000)
                assert service.result("proofs", {"seed": 25})["proof"]
                assert service.result("reviews", {"seed": 1})["winnable_until"] == 0
                assert service.result("surveys", SURVEY)["deals"] == 300
                assert service.post("/v1/deals", {"winnable": True, "rules": "loose"}).ok
            finally:
                worker.terminate()
        assert "task=" not in service.log


def empty_the_queues(service):
    assert "1 jobs removed" in rq(service, "empty", "--all")


def die_just_after_popping(service):
    for queue in (Queue.QUICK, Queue.LONG):
        assert Tasks(service.redis).queues[queue].pop_job_id()


def drop_all_that_rq_has(service):
    service.redis.delete(*service.redis.keys("rq:*"))


@pytest.mark.parametrize("lose", [empty_the_queues, die_just_after_popping, drop_all_that_rq_has])
def test_a_task_that_vanishes_is_enqueued_again(tmp_path, lose):
    with LocalService(tmp_path, workers=0, **shortened(between_sweeps=0.3)) as service:
        jobs = [service.submit("solves", {"seed": seed}) for seed in (1, 2)]
        jobs.append(service.submit("surveys", SURVEY))
        lose(service)
        with service.more_workers(1):
            assert [service.ended(job)["state"] for job in jobs] == ["done"] * 3
            eventually(lambda: not service.redis.keys("rq:job:*") + service.redis.keys("rq:rl*"))
        assert not service.redis.keys("easthaven:tasks") + service.redis.keys("easthaven:load:*")


class LaterJob(Kind):
    name, request_type, result_type = "later", dict, dict


def test_a_task_that_no_worker_understands_fails_its_own_job_and_nothing_else(tmp_path):
    with Service(tmp_path, workers=0, **shortened(between_sweeps=0.3)) as service:
        store = Store.at(service.redis_url)
        renamed = service.submit("solves", {"seed": 1})
        [task] = Tasks(store.redis).queues[Queue.QUICK].jobs
        task.func_name = "easthaven_workers.turns.from_a_later_release"
        task.args = []
        task.save()
        unknown = Jobs(store).submit(LaterJob, {}, Caller("default", "test", 9))
        survey = service.submit("surveys", SURVEY)
        with service.more_workers(1):
            error = Jobs(store).wait(unknown, 60, lambda: True).error
            assert (error.code, "'later'" in error.message) == ("unknown_kind", True)
            assert service.ended(renamed)["error"]["code"] == "unknown_kind"
            assert service.ended(survey)["state"] == "done"
        assert "restarting" not in (tmp_path / "worker.log").read_text()
