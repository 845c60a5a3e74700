from concurrent.futures import ThreadPoolExecutor
from unittest.mock import patch
from uuid import uuid4

import pytest

from easthaven.analysis.games import SearchRequest
from easthaven.jobs.kind import Kind, perform
from easthaven.jobs.records import Caller, Jobs
from easthaven.jobs.scheduling import Queue, Task
from easthaven.kinds import KINDS
from easthaven.rules.options import PRESETS
from easthaven.store import Store
from easthaven.surveys.model import survey_of
from harness.service import ENDLESS, eventually
from tests.support.local import LocalService, refused, run
from tests.support.redises import redis_url


def delete(service, location):
    return service.delete(f"/v1/jobs/{location.rpartition('/')[2]}")


def test_an_ended_job_goes_with_its_rows_and_its_repeats_find_nothing(keyed):
    body, key = {"count": 2, "prefix": "deleted-"}, {"Idempotency-Key": uuid4().hex}
    location = keyed.post("/v1/surveys?wait=30", body, headers=key).headers["Location"]
    answer = delete(keyed, location)
    assert (answer.status_code, answer.content) == (204, b"")
    for answer in [
        keyed.get(location),
        keyed.get(f"{location}/deals"),
        keyed.post("/v1/surveys", body, headers=key),
        delete(keyed, location),
        delete(keyed, "nonsense"),
    ]:
        assert (answer.status_code, answer.json()["code"]) == (404, "not_found")
    assert location not in keyed.get("/v1/jobs").text
    assert not keyed.redis.keys(f"*{location[-32:]}*")


def test_unfinished_jobs_go_from_their_workers_and_their_waiters(tmp_path):
    with LocalService(tmp_path, workers=1) as service, ThreadPoolExecutor() as clients:
        jobs = [service.running("solves", ENDLESS), service.submit("surveys", {"count": 999})]
        waiters = [clients.submit(service.get, f"{each}?wait=30") for each in jobs]
        eventually(lambda: any(each["cmd"] == "xread" for each in service.redis.client_list()))
        assert [delete(service, each).status_code for each in jobs[::-1]] == [204, 204]
        assert [waiter.result().status_code for waiter in waiters] == [404, 404]
        eventually(lambda: not service.redis.keys("*:job:*"))
        seen = service.metrics()
        assert (seen["queue_depth"], seen["jobs_running"], seen["stored_bytes"]) == (0, 0, 0)
        assert service.result("surveys", {"count": 300, "budget": 9})["deals"] == 300


@pytest.mark.parametrize(
    ("kind", "asked"),
    [
        ("solve", SearchRequest(ENDLESS["seed"], rules=PRESETS["one_card"], budget=20_000)),
        ("survey", survey_of(PRESETS["one_card"], 20_000, "solver", seeds=[ENDLESS["seed"]])),
    ],
)
def test_a_worker_that_has_not_noticed_stores_nothing(tmp_path, kind, asked):
    with redis_url(tmp_path) as url:
        jobs = Jobs(Store.at(url))
        job = jobs.submit(KINDS[kind], asked, Caller("shop", "shop", 9))
        with patch.object(Kind, "checkpoint", side_effect=lambda: jobs.delete(job.id)) as searched:
            perform(jobs, KINDS, Task(job.id, 0, 0, Queue.QUICK), lambda: False)
        assert searched.called
        assert not jobs.store.redis.keys("*:job*") + jobs.store.redis.keys("easthaven:v:*")


def test_a_full_redis_lets_an_operator_delete_and_the_command_needs_a_filter(tmp_path):
    with redis_url(tmp_path) as url, LocalService(tmp_path, workers=0, REDIS_URL=url) as service:
        kept, queued, ended = (
            service.submit(kind, {"seed": 1}) for kind in ("solves", *["proofs"] * 2)
        )
        service.delete(ended)
        for options in ([], ["--state", "all"], ["--cancel", "--kind", "proof"]):
            assert "--delete" in refused("jobs", "--delete", *options, REDIS_URL=url)
        service.redis.config_set("maxmemory", 1)
        done = run("jobs", "--delete", "--kind", "proof", settings={"REDIS_URL": url})
        assert (done.returncode, done.stderr) == (0, "2 job(s) deleted\n")
        assert [service.get(each).status_code for each in (kept, queued, ended)] == [200, 404, 404]
        assert delete(service, kept).status_code == 204
