"""The room, and each app's share of it."""

from concurrent.futures import ThreadPoolExecutor
from uuid import uuid4

import psutil
import pytest
from redis.exceptions import OutOfMemoryError

from easthaven.config import Settings
from easthaven.machine import parse_size
from easthaven.rules.options import Rules
from easthaven.rules.seeds import start_of
from easthaven.solver.verdict import Verdict
from easthaven.store import Store
from harness.games import Playing
from harness.service import APPS, ENDLESS, LAB, SHOP, eventually, shortened
from tests.support.local import LocalService, run
from tests.support.redises import hosted, redis_url

LIMIT = 3 * 2**20
LONG_LIST = {"seeds": [f"{number:060}" for number in range(2000)], "budget": 1}


@pytest.mark.parametrize(
    ("text", "size"),
    [
        ("536870912", 2**29),
        ("512MB", 2**29),
        (" 512 mib", 2**29),
        ("512m", 2**29),
        ("0.5GB", 2**29),
    ],
)
def test_sizes(text, size):
    assert parse_size(text) == size


def add_verdicts(redis, first, count):
    """As surveys would, only faster. Each takes about 3 KB."""
    verdict = Verdict("winnable", ["deal"] * 3000, 1, 0.1)
    found = [(start_of(f"ballast-{number}"), verdict) for number in range(first, first + count)]
    Store(redis).verdicts.put_many(found, Rules())


def fill_with_cancelled_surveys(service):
    """Gives their ids, and the refusal."""
    ids = []
    while (answer := service.post("/v1/surveys", LONG_LIST)).ok:
        ids.append(service.delete(answer.headers["Location"]).json()["id"])
        assert len(ids) < 200
    return ids, answer


def test_verdicts_are_shed_and_nothing_else(tmp_path):
    with LocalService(tmp_path, workers=1, EASTHAVEN_STORE_LIMIT="3MB") as service:
        named = service.post("/v1/deals", {"name": "kept"}).json()
        job = service.ended(service.submit("solves", {"seed": 1}))
        for first in range(0, 4000, 200):
            add_verdicts(service.redis, first, 200)
            assert service.get("/readyz").ok
        survey = {"count": 3000, "budget": 1}
        assert service.result("surveys", survey) == service.result("surveys", survey)

        eventually(lambda: service.metrics()["store_bytes"] < 0.8 * LIMIT)
        seen = service.metrics()
        assert seen["store_bytes"] > LIMIT / 4
        assert (seen["verdicts_shed_total"] > 3000, seen["store_limit_bytes"]) == (True, LIMIT)
        assert service.post("/v1/deals", {"name": "kept"}).json() == named
        assert service.get(f"/v1/solves/{job['id']}").json() == job
        assert service.result("solves", {"seed": 1})["solution"] == job["result"]["solution"]


def test_two_that_see_a_crowded_store_at_once_shed_no_more_than_one_would(tmp_path, monkeypatch):
    with redis_url(tmp_path) as url:
        first, second = (Store.at(url, Settings(store_limit=LIMIT)) for _ in range(2))
        add_verdicts(first.redis, 0, 900)
        crowded = second.capacity.usage()
        left = first.capacity.make_room().verdicts
        assert 0 < left < crowded.verdicts

        def what_it_saw_before():
            monkeypatch.undo()
            return crowded

        monkeypatch.setattr(second.capacity, "usage", what_it_saw_before)
        assert second.capacity.make_room().verdicts == left


def test_one_app_has_the_whole_room_and_a_full_store_finishes_its_jobs(tmp_path):
    short_turns = shortened(of_a_slice=0.02)
    with LocalService(tmp_path, workers=1, EASTHAVEN_STORE_LIMIT="3MB", **short_turns) as service:
        named = service.post("/v1/deals", {"name": "kept"}).json()
        for worker in (workers := service.workers()):
            worker.suspend()
        # Each of its searches outlasts a turn, and each verdict is shed as soon as it is stored.
        review = service.submit("reviews", ENDLESS | {"budget": 300_000, "moves": "deal"})
        ids, refusal = fill_with_cancelled_surveys(service)
        for worker in workers:
            worker.resume()
        assert LIMIT < service.metrics()["stored_bytes"] < 1.1 * LIMIT
        new_work = [
            service.post("/v1/solves", {"seed": 1}),
            service.post("/v1/deals", {"name": "n"}),
        ]
        for answer in (refusal, service.get("/readyz"), *new_work):
            assert (answer.status_code, "raise EASTHAVEN_STORE_LIMIT" in answer.text) == (503, True)
        assert service.post("/v1/deals", {"name": "kept"}).json() == named
        assert service.ended(review)["state"] == "done"

        done = run("jobs", "--delete", "--state", "cancelled", "--data-dir", service.data_dir)
        assert done.stderr == f"{len(ids)} job(s) deleted\n"
        assert service.result("solves", {"seed": 1})["verdict"] == "winnable"


def test_with_no_limit_verdicts_are_shed_before_the_private_redis_is_full(tmp_path):
    with LocalService(tmp_path, workers=1) as service:
        most = int(service.redis.config_get("maxmemory")["maxmemory"])
        assert 0 < most <= psutil.virtual_memory().total / 2
        add_verdicts(service.redis, 0, 3000)
        assert service.metrics()["verdicts_shed_total"] == 0
        service.redis.config_set("maxmemory", most := int(service.metrics()["store_bytes"] / 0.9))
        assert service.post("/v1/games", {"seed": 1}).status_code == 201
        eventually(lambda: service.metrics()["store_bytes"] < 0.8 * most)
        assert 0 < len(service.redis.keys("easthaven:v:*")) < 3000


def test_the_nearer_of_our_limit_and_that_of_redis_is_the_room(tmp_path):
    with redis_url(tmp_path, "--maxmemory", "100mb") as url:
        capacity = Store.at(url, Settings(store_limit=60 * 2**20)).capacity
        assert capacity.usage().room.size == 60 * 2**20
        Store.at(url).redis.setrange("theirs", 50 * 2**20, "x")
        assert capacity.usage().room.size == 100 * 2**20


def test_a_redis_that_tells_no_limit_has_verdicts_shed_once_it_refuses(tmp_path):
    options = ["--maxmemory", "8mb", "--rename-command", "CONFIG", ""]
    with redis_url(tmp_path, *options) as direct, hosted(direct, "maxmemory") as url:
        store = Store.at(url)
        add_verdicts(store.redis, 0, 1000)
        store.redis.setrange("theirs", 9 * 2**19, "x")
        assert store.capacity.usage().room is None
        with pytest.raises(OutOfMemoryError):
            store.redis.set("probe", 1)
        eventually(lambda: store.capacity.make_room().verdicts < 2 * 2**20)
        store.capacity.check()


@pytest.mark.parametrize("room", ["the limit", "maxmemory"])
def test_an_app_that_is_over_its_share_leaves_room_for_the_others(tmp_path, room):
    size = 12 * 2**20 if room == "maxmemory" else LIMIT
    limit = {"EASTHAVEN_STORE_LIMIT": str(size)} if room == "the limit" else {}
    with LocalService(tmp_path, workers=1, EASTHAVEN_API_KEYS=APPS, **limit) as service:
        if room == "maxmemory":
            service.redis.config_set("maxmemory", size)
        service.session.headers.update(SHOP)
        named, once = {"name": "daily", "player": "p"}, {"Idempotency-Key": "once"}
        game = Playing(service, **named)
        survey = service.post("/v1/surveys?wait=30", {"count": 3}, headers=once).json()
        answered = {"Idempotency-Key": "by a stored verdict"}
        assert service.post("/v1/solves", {"seed": 1}, headers=answered).json()["id"] is None

        ids, refusal = fill_with_cancelled_surveys(service)
        used = service.metrics()["store_bytes"]
        assert 0.7 * size < used < 0.9 * size
        assert service.metrics()["verdicts_shed_total"] >= 3
        assert (refusal.status_code, refusal.json()["code"]) == (429, "over_quota")
        # Redis's own figure sways with its clients' buffers, and this takes it clear of the line.
        service.redis.setrange("theirs", max(0, int(0.87 * size - used)), "x")
        new_work = [("solves", {"seed": 9}), ("games", {}), ("games", named | {"player": "q"})]
        new_work += [("deals", {"name": "new"}), ("deals", {"winnable": True})]
        assert service.get("/readyz").ok
        eventually(lambda: not service.post("/v1/games", {}).ok)
        for kind, body in new_work:
            assert service.post(f"/v1/{kind}", body).json()["code"] == "over_quota"
            assert service.post(f"/v1/{kind}", body, headers=LAB).ok

        assert game.play(["deal"])["version"] == 1
        assert service.post("/v1/games", named, headers={"Idempotency-Key": uuid4().hex}).ok
        assert service.post("/v1/surveys", {"count": 3}, headers=once).json() == survey
        assert service.post("/v1/solves", {"seed": 1}, headers=answered).ok
        rows = service.get(f"/v1/surveys/{survey['id']}/deals?include=moves")
        assert len(rows.text.splitlines()) == 3
        assert service.delete("/v1/games?player=p").json() == {"erased": 1}
        assert {service.delete(f"/v1/jobs/{each}").status_code for each in ids} == {204}
        eventually(lambda: service.post("/v1/games", {}).ok)


def test_neither_a_flood_nor_a_growing_survey_takes_the_last_of_the_room(tmp_path):
    settings = {"EASTHAVEN_API_KEYS": APPS, "EASTHAVEN_STORE_LIMIT": "1MB"}
    with LocalService(tmp_path, workers=0, **settings) as service:
        service.session.headers.update(SHOP)
        growing = service.submit("surveys", {"count": 1_000_000, "budget": 1})
        with ThreadPoolExecutor(20) as clients:
            flood = list(clients.map(lambda _: service.post("/v1/surveys", LONG_LIST), range(20)))
        assert {answer.status_code for answer in flood} == {202, 429}
        for answer in filter(None, flood):
            service.delete(answer.headers["Location"])
        assert service.metrics()["stored_bytes"] < 0.9 * 2**20

        # These workers have neither the keys nor the limit.
        with service.more_workers(1):
            job = service.ended(growing)
        assert (job["state"], job["error"]["code"]) == ("failed", "over_quota")
        rows = service.get(f"{growing}/deals").text.splitlines()
        assert len(rows) == job["progress"]["done"] > 0
        assert service.post("/v1/games", {}, headers=LAB).status_code == 201
