import json

import pytest

from easthaven.apps import ApiKey
from harness.service import ENDLESS, Service
from tests.support.local import LocalService, run

KEYS = {"EASTHAVEN_API_KEYS": "key-of-ann,key-of-bob"}
ANN, BOB = ({"Authorization": f"Bearer key-of-{name}"} for name in ("ann", "bob"))


def listed(service, address, caller=ANN):
    """The addresses of the jobs in all the pages, and how many pages there were."""
    found, pages = [], 0
    while address:
        page = service.get(address, headers=caller).json()
        found += [job["location"] for job in page["jobs"]]
        address, pages = page["next"], pages + 1
    return found, pages


def test_a_key_lists_its_own_jobs_newest_first(tmp_path):
    with Service(tmp_path, workers=1, **KEYS) as service:
        service.session.headers.update(ANN)
        service.post("/v1/deals", {"winnable": True})
        done = [service.submit(kind, {"seed": 1}) for kind in ("solves", "reviews", "proofs")]
        for location in done:
            service.ended(location)
        running = service.running("solves", ENDLESS)
        queued, cancelled = (service.submit("surveys", {"count": 999}) for _ in range(2))
        service.delete(cancelled)
        bobs = service.post("/v1/surveys", {"count": 999}, headers=BOB).headers["Location"]

        everything = [cancelled, queued, running, *reversed(done)]
        assert listed(service, "/v1/jobs") == (everything, 1)
        assert listed(service, "/v1/jobs?limit=2") == (everything, 3)
        assert listed(service, "/v1/jobs?state=done&limit=2") == (done[::-1], 2)
        assert listed(service, "/v1/jobs?kind=solve&limit=1") == ([running, done[0]], 2)
        assert listed(service, "/v1/jobs?kind=survey&state=queued") == ([queued], 1)
        assert listed(service, "/v1/jobs?state=failed") == ([], 1)
        assert listed(service, "/v1/jobs", BOB) == ([bobs], 1)
        assert "easthaven_jobs_running 1.0" in service.get("/metrics").text

        # An expired job is not listed, and leaves its lists when another one ends.
        expired = done[0].rpartition("/")[2]
        assert service.redis.zscore("easthaven:jobs:everyone:done:solve", expired)
        service.redis.delete(f"easthaven:job:{expired}")
        assert listed(service, "/v1/jobs?kind=solve")[0] == [running]
        service.result("solves", {"seed": 2})
        assert service.redis.zscore("easthaven:jobs:everyone:done:solve", expired) is None


def test_with_no_keys_the_list_is_refused(service):
    answer = service.get("/v1/jobs")
    assert (answer.status_code, answer.json()["code"]) == (403, "keys_not_set")


@pytest.mark.parametrize("query", ["state=lost", "kind=find_deal", "limit=0", "before=x", "page=2"])
def test_a_bad_query_is_named(service, query):
    answer = service.get(f"/v1/jobs?{query}")
    assert (answer.status_code, answer.json()["errors"][0]["field"]) == (422, query.split("=")[0])


def test_the_command_lists_and_cancels_whether_or_not_the_service_runs(tmp_path):
    ann, bob = (ApiKey(key).app for key in KEYS["EASTHAVEN_API_KEYS"].split(","))
    with Service(tmp_path, workers=0, **KEYS) as service:
        assert f"{ann}, {bob}" in service.log
        bodies = [("solves", {"seed": 1}), ("solves", {"seed": 2}), ("surveys", {"count": 5})]
        anns, bobs = (
            [service.post(f"/v1/{kind}", body, headers=key).json()["id"] for kind, body in bodies]
            for key in (ANN, BOB)
        )

        def ids(*options):
            done = run("jobs", "--data-dir", service.data_dir, "--json", *options)
            assert done.returncode == 0, done.stderr
            return [json.loads(line)["id"] for line in done.stdout.splitlines()]

        lines = run("jobs", settings={"REDIS_URL": service.redis_url}).stdout.splitlines()
        assert [line.split()[0] for line in lines] == ["id", *reversed(anns + bobs)]
        assert lines[1].split()[1:5] == ["survey", "queued", bob, "100,000"]
        assert ids("--cancel", "--id", anns[0]) == [anns[0]]
        assert service.get(f"/v1/solves/{anns[0]}", headers=ANN).json()["state"] == "cancelled"
        assert ids("--cancel", "--kind", "survey") == [bobs[2], anns[2]]

    assert ids("--cancel", "--caller", bob) == [bobs[1], bobs[0]]
    assert ids() == [anns[1]]
    assert len(ids("--state", "all")) == 6
    for options, status, cause in [
        (["--data-dir", service.data_dir, "--cancel"], 2, "needs --id"),
        (["--data-dir", service.data_dir, "--cancel", "--id", "nothing"], 1, "no such job"),
        (["--data-dir", tmp_path / "elsewhere"], 2, "holds no store"),
    ]:
        done = run("jobs", *options)
        assert (done.returncode, cause in done.stderr) == (status, True)


def test_the_rows_tell_jobs_apart_and_show_no_held_games_seed(tmp_path):
    with LocalService(tmp_path, workers=0, EASTHAVEN_API_KEYS="key") as service:
        service.session.headers["Authorization"] = "Bearer key"
        game = service.post("/v1/games", {"seed": "a-secret"}).json()
        service.submit("reviews", {"game": game["id"]})
        service.submit("surveys", {"seeds": [1, 2, 3], "rules": "one_card"})
        service.submit("solves", {"seed": 7, "rules": "loose"})
        rows = service.get("/v1/jobs").json()["jobs"]
        assert [(row["rules"]["move"], row["seed"], row["count"]) for row in rows] == [
            ("face_up", "7", None),
            ("one_card", None, 3),
            ("runs", None, None),
        ]
