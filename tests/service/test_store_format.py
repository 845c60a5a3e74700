import shutil
import subprocess

import pytest

import easthaven
from easthaven.store.keys import FORMAT, FORMAT_VERSION
from harness.format_1 import from_backup, from_snapshot
from harness.games import Playing
from harness.service import bearing, eventually
from harness.tables import DATA, reference
from tests.support.local import LocalService, run
from tests.support.recorded import assert_it_is_as_recorded
from tests.support.redises import assert_the_ledger_is_true


@pytest.mark.parametrize(
    ("way", "file"), [(from_snapshot, "store-1.aof"), (from_backup, "backup-1.gz")]
)
def test_a_store_of_708f581_opens_whole(tmp_path, way, file):
    """The two hold one store, whose keys do not expire. Its answers were recorded with it."""
    recorded = reference("store-1.json")
    way(DATA / file, tmp_path / "data")
    with LocalService(tmp_path, workers=1) as service:
        # This is a loss by solver version 1, which is withdrawn. Its job keeps its result.
        del recorded["get"]["/v1/verdicts/4?rules=open"]
        assert service.get("/v1/verdicts/4?rules=open").status_code == 404
        for path, wanted in recorded["get"].items():
            answer = service.get(path)
            assert_it_is_as_recorded(answer, path, wanted)
        for path, body, wanted in recorded["post"]:
            answer = service.post(path, body).json()
            assert {field: answer[field] for field in wanted} == wanted
        solve, review, survey = map(service.ended, recorded["unfinished"])
        assert easthaven.replay(7, solve["result"]["solution"], rules="loose").status == "won"
        assert review["result"]["winnable_until"] == 1
        assert survey["result"]["deals"] == 5


def with_the_new_fields(recorded):
    """Only a list by name had ranks. Now a player's list has each game's place in its contest."""
    pages = [
        page for each in reference("store-58ff220.json")["get"].values() for page in each.values()
    ]
    places = {
        game["id"]: {"rank": game["rank"], "total": page["total"]}
        for page in pages
        if isinstance(page, dict) and page.get("total")
        for game in page["games"]
    }
    rows = [
        game | {"tag": None, "closes": None, "total": None} | places.get(game["id"], {})
        for game in recorded["games"]
    ]
    return recorded | {"games": rows, "final": None if recorded["total"] is None else False}


@pytest.mark.parametrize(
    ("way", "file"), [(from_snapshot, "store-58ff220.aof"), (from_backup, "backup-58ff220.gz")]
)
def test_a_store_of_58ff220_opens_whole(tmp_path, way, file):
    """It is the store of 56137f7, which that release migrated and then added to."""
    recorded, older = reference("store-58ff220.json"), reference("store-56137f7.json")
    way(DATA / file, tmp_path / "data")
    keys = "shop=key-of-ann,lab=key-of-bob,default=key-of-address"
    with LocalService(tmp_path, workers=0, EASTHAVEN_API_KEYS=keys) as service:

        def become(whom):
            service.session.headers.update(bearing(f"key-of-{whom}"))

        assert_the_ledger_is_true(service.redis)
        for whom, answers in [*recorded["get"].items(), *older["get"].items()]:
            become(whom)
            for path, wanted in answers.items():
                answer = service.get(path)
                if path.startswith("/v1/games?"):
                    wanted = with_the_new_fields(wanted)
                assert_it_is_as_recorded(answer, path, wanted)
            [(named, seed)] = older["deals"]
            assert service.post("/v1/deals", named).json()["seed"] == seed
            assert service.post("/v1/games", older["expired"]).json()["code"] == "already_played"
        for sent in recorded["repeats"]:
            become(sent["by"])
            again = service.post(
                sent["path"], sent["body"], headers={"Idempotency-Key": sent["key"]}
            )
            assert again.json().items() >= sent["made"].items()
        for made in recorded["games"]:
            become(made["by"])
            game = Playing(service, **made["request"])
            game.headers = bearing(made["token"])
            assert game.read() == made["game"] | {"tag": None, "closes": None}
            assert game.id in service.get("/v1/games?order=changed").text
            assert not made["rest"] or game.play(made["rest"])["state"] == "won"

        with service.more_workers(1):
            become("bob")
            assert service.ended(recorded["unfinished"]["bob"])["result"]["verdict"] == "winnable"
            become("ann")
            outcomes = service.ended(recorded["unfinished"]["ann"])["result"]["outcomes"]
        alone = easthaven.survey(count=400, prefix="half-", rules="open", budget=5000)
        assert outcomes == alone.as_dict()["outcomes"]
        assert_the_ledger_is_true(service.redis)


def test_a_snapshot_by_redis_restores(tmp_path, service):
    verdict = service.result("solves", {"seed": "backup"})
    command = ["redis-cli", "-s", "redis.sock", "--rdb", tmp_path / "backup.rdb"]
    subprocess.run(command, cwd=service.data_dir / "redis", check=True, capture_output=True)
    from_snapshot(tmp_path / "backup.rdb", tmp_path / "data")
    with LocalService(tmp_path, workers=0) as restored:
        assert restored.get("/v1/verdicts/backup").json() == verdict | {"cached": True}

    shutil.copy(tmp_path / "backup.rdb", restored.data_dir / "redis/appendonly.aof")
    again = run("serve", "--port", 0, "--data-dir", restored.data_dir)
    assert (again.returncode, "would be ignored" in again.stderr) == (2, True)


def test_a_newer_store_is_refused_and_left_untouched(tmp_path):
    with LocalService(tmp_path, workers=0) as service:
        service.submit("solves", {"seed": 1})
        service.redis.set(FORMAT, FORMAT_VERSION + 1)
        service.redis.client_kill_filter(_type="normal")
        eventually(lambda: "newer than this release's" in service.get("/readyz").text)
        assert service.post("/v1/solves", {"seed": 2}).status_code == 503
        worker = run("worker", settings={"REDIS_URL": service.redis_url})

    def contents():
        return {path: path.read_bytes() for path in service.data_dir.glob("redis/appendonlydir/*")}

    before = contents()
    for refused in (worker, run("serve", "--port", 0, "--data-dir", service.data_dir)):
        assert refused.returncode == 2
        assert "upgrade Easthaven" in refused.stderr
    assert contents() == before != {}
