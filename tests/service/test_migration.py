"""What earlier releases stored, and what a bare key stored before it was given a name."""

import gzip
import json
import subprocess
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from unittest.mock import patch

import pytest
from redis import Redis

import easthaven
from easthaven.apps import ApiKey
from easthaven.config import Settings
from easthaven.maintenance import migrating
from easthaven.maintenance.backups import records_in
from easthaven.rules.notation import packed
from easthaven.rules.options import PRESETS
from easthaven.solver.verdict import SOLVER_VERSION
from easthaven.store import Store
from easthaven.store.keys import FORMAT_VERSION
from easthaven.store.troubles import MigratedMeanwhile
from harness.format_1 import from_backup, from_snapshot, leave_contest, leave_job
from harness.games import Playing
from harness.service import (
    EASTHAVEN,
    Service,
    bearing,
    environment,
    eventually,
    free_port,
    own_redis,
)
from harness.tables import DATA, reference
from tests.support.local import LocalService, run
from tests.support.recorded import assert_it_is_as_recorded
from tests.support.redises import assert_the_ledger_is_true

# The store and the backup of this name hold one store, in which nothing expires for a century.
# Its games and jobs were made by an address, and then by two keys. These are its answers.
RECORDED = reference("store-56137f7.json")
WAYS = [(from_snapshot, "store-56137f7.aof"), (from_backup, "backup-56137f7.gz")]
ANN, BOB, ADDRESS = (bearing(f"key-of-{whom}") for whom in ("ann", "bob", "address"))
DAILY = {"name": "daily", "rules": "open", "winnable": True}
WRONG_ROW = b"\x02\x01\x04\0\0\x09\0\0\0"  # a frozen loss with four hidden Aces
OPEN = PRESETS["open"].as_dict()


def status_of_start(service, app, **body):
    answer = service.post("/v1/games", body, headers=app)
    return answer.json().get("code", answer.status_code)


def players_in(service, app, query):
    return [
        game["player"] for game in service.get(f"/v1/games?{query}", headers=app).json()["games"]
    ]


def assert_each_key_reaches_what_it_made(service):
    for made in RECORDED["games"].values():
        key, path = bearing(f"key-of-{made['by']}"), f"/v1/games/{made['game']['id']}"
        home = sum(made["game"]["position"]["foundations"].values())
        wanted = made["game"] | {"home": home, "tag": None, "closes": None}
        for credentials in (key, *map(bearing, made["tokens"])):
            assert service.get(path, headers=credentials).json() == wanted
        assert service.get(f"{path}/deal", headers=key).json() == made["deal"]
        if "name" in made["request"]:
            resumed = service.post("/v1/games", made["request"], headers=key)
            assert (resumed.status_code, resumed.headers["Location"]) == (200, path)
    for whom, answers in RECORDED["get"].items():
        for path, wanted in answers.items():
            answer = service.get(path, headers=bearing(f"key-of-{whom}"))
            assert_it_is_as_recorded(answer, path, wanted)
    service.session.headers.update(ANN)
    assert service.ended(RECORDED["unfinished"]["ann"])["result"]["deals"] == 201
    service.session.headers.update(BOB)
    solution = service.ended(RECORDED["unfinished"]["bob"])["result"]["solution"]
    assert easthaven.replay(7, solution, rules="loose").status == "won"
    eventually(lambda: not service.redis.keys("easthaven:load:*"))


@pytest.mark.parametrize(("way", "file"), WAYS)
def test_each_key_becomes_an_app(tmp_path, way, file):
    way(DATA / file, tmp_path / "data")
    keys = "key-of-ann,key-of-bob,default=key-of-address"
    with Service(tmp_path, workers=1, EASTHAVEN_API_KEYS=keys) as service:
        assert_each_key_reaches_what_it_made(service)
        for whom, others in [("ann", BOB), ("bob", ANN), ("address", ANN)]:
            games = [made["game"] for made in RECORDED["games"].values() if made["by"] == whom]
            for path in [*RECORDED["get"][whom], *(f"/v1/games/{game['id']}" for game in games)]:
                assert service.get(path, headers=others).status_code == 404
        for whom, key in [("ann", ANN), ("bob", BOB)]:
            listed = service.get("/v1/jobs", headers=key).json()["jobs"]
            assert [job["id"] for job in listed] == RECORDED["jobs"][whom]
        assert len(service.get("/v1/jobs", headers=ADDRESS).json()["jobs"]) == 1
        assert players_in(service, ANN, "name=daily") == ["18", "17", "17"]
        assert players_in(service, BOB, "name=daily") == ["19"]
        assert players_in(service, BOB, "player=17") == ["17"]

        # What had no owner now belongs to each of these apps.
        [(named, seed)] = RECORDED["deals"]
        for key in (ANN, BOB):
            assert service.post("/v1/deals", named, headers=key).json()["seed"] == seed
            assert status_of_start(service, key, **RECORDED["expired"]) == "already_played"

        # Each app's contest has the terms of that app's oldest game.
        for other in ({"winnable": False}, {"difficulty": "easy"}, {"hints": True}):
            assert status_of_start(service, ANN, **DAILY | other, player="20") == "other_terms"
        assert status_of_start(service, ANN, **DAILY, player="19") == 201
        assert status_of_start(service, BOB, **DAILY, player="17") == "other_terms"
        assert status_of_start(service, BOB, **DAILY, hints=True, player="17") == 201

        service.session.headers.update(ANN)
        made = RECORDED["games"]["in play"]
        for _ in range(21):
            player = Playing(service, **made["request"])
        assert all(service.get(player.path, headers=bearing(each)).ok for each in made["tokens"])
        assert player.play(["deal"])["moves"] == ["deal", "deal"]
        assert not service.redis.keys("easthaven:games:*") + service.redis.keys("*:tokens")
        assert_the_ledger_is_true(service.redis)


@pytest.mark.parametrize(("way", "file"), [*WAYS, (from_snapshot, "store-58ff220.aof")])
def test_what_had_no_owner_goes_to_the_apps_of_the_first_api_and_to_no_later_one(
    tmp_path, way, file
):
    [(named, seed)] = RECORDED["deals"]
    way(DATA / file, tmp_path / "data")
    # Like a worker, this command migrates a store and knows no keys.
    assert run("survey", "--count", 1, "--data-dir", tmp_path / "data").returncode == 0
    with LocalService(tmp_path, workers=0, EASTHAVEN_API_KEYS="first=key-of-first"):
        pass
    keys = "first=key-of-first,later=key-of-later,shop=key-of-ann,default=key-of-address"
    with LocalService(tmp_path, workers=0, EASTHAVEN_API_KEYS=keys) as service:
        for whom in ("first", "ann", "address", "later"):
            key, is_an_heir = bearing(f"key-of-{whom}"), whom != "later"
            assert (
                service.post("/v1/deals", named, headers=key).json()["seed"] == seed
            ) == is_an_heir
            spent = RECORDED["expired"] | {"winnable": is_an_heir}
            assert status_of_start(service, key, **spent) == (
                "already_played" if is_an_heir else 201
            )


def test_a_restore_gives_the_keys_of_a_running_service_their_apps(tmp_path):
    keys = "shop=key-of-ann,shop=key-of-bob,default=key-of-address"
    with LocalService(tmp_path, workers=1, EASTHAVEN_API_KEYS=keys) as service:
        from_backup(DATA / "backup-56137f7.gz", service.data_dir)
        assert_each_key_reaches_what_it_made(service)
        assert players_in(service, BOB, "name=daily") == ["18", "17", "17", "19"]
        assert status_of_start(service, BOB, **DAILY, hints=True, player="20") == "other_terms"


def test_two_keys_become_one_app_and_in_a_clash_the_older_stands(tmp_path):
    with LocalService(tmp_path, workers=0, EASTHAVEN_API_KEYS="key-of-ann,key-of-bob") as service:
        games, jobs = {}, []
        for whom, name in [("ann", "a"), ("bob", "b"), ("bob", "a"), ("ann", "b")]:
            service.session.headers.update(bearing(f"key-of-{whom}"))
            game = Playing(service, name=name, player="p", undo=whom == "ann")
            games[whom, name] = game, game.seed()
            jobs.append(service.submit("solves", {"seed": 1}))

    keys = "shop=key-of-ann,shop=key-of-bob,shop=new"
    with LocalService(tmp_path, workers=0, EASTHAVEN_API_KEYS=keys) as service:
        service.session.headers.update(bearing("new"))
        for whom, name in [("ann", "a"), ("bob", "b")]:
            older, seed = games[whom, name]
            assert Playing(service, name=name, player="p").id == older.id
            assert Playing(service, name=name, player="q", undo=whom == "ann").seed() == seed
            assert players_in(service, {}, f"name={name}") == ["p", "p", "q"]
        for game, _ in games.values():
            assert service.get(game.path, headers=game.headers).json() == game.game
        assert [job["location"] for job in service.get("/v1/jobs").json()["jobs"]] == jobs[::-1]
        assert service.metrics()["caller_jobs", "shop", "queued"] == 4
        assert service.metrics()["queue_depth"] == 4
        assert not service.redis.keys("easthaven:*key-*")
        with service.more_workers(1):
            assert {service.ended(job)["state"] for job in jobs} == {"done"}
        assert service.log.count("migrating") == 1
    with service:
        assert "migrating" not in service.log


def contents_of(redis):
    """A record's lifetime is given to the nearest day."""
    read = {
        b"string": redis.get,
        b"hash": redis.hgetall,
        b"set": redis.smembers,
        b"zset": lambda key: set(redis.zrange(key, 0, -1)),
    }
    assert_the_ledger_is_true(redis)
    keys = set(redis.keys("easthaven:*")) - set(redis.keys("easthaven:expir*"))
    return {key: (read[redis.type(key)](key), round(redis.ttl(key) / 86_400)) for key in keys}


def test_a_migration_that_is_stopped_at_any_step_or_run_twice_at_once_ends_the_same(tmp_path):
    api = Settings(api_keys=(key := ApiKey("key", "shop"),))
    with own_redis(tmp_path, port := free_port()):
        stores = [Store.at(f"redis://127.0.0.1:{port}/{number}") for number in range(3)]
        whole, stopped, raced = stores
        leave_contest(whole.redis, "big", key.bare_name, 600)
        with whole.redis.pipeline() as pipeline:
            for key in whole.redis.keys("*"):
                pipeline.copy(key, key, 1, replace=True).copy(key, key, 2, replace=True)
            pipeline.execute()

        migrating.prepare(whole, api)
        for steps in count():
            answers = iter([False] * steps + [True])
            migrating.prepare(stopped, api, is_stopping=answers.__next__)
            if not migrating.is_needed(stopped.redis, api):
                break
        assert steps > 4
        with ThreadPoolExecutor(2) as machines:
            list(machines.map(migrating.prepare, [raced] * 2, [api] * 2))
        wanted = contents_of(whole.redis)
        assert contents_of(stopped.redis) == contents_of(raced.redis) == wanted
        assert Counter(key.split(b":")[3] for key in wanted if b":app:shop:" in key) == {
            b"attempt": 600,
            b"feed": 1,
            b"name": 1,
            b"player": 600,
            b"standings": 4,
            b"terms": 1,
        }


def test_a_key_that_is_named_in_the_middle_of_a_migration_or_a_backup_loses_nothing(tmp_path):
    keys = [ApiKey("key", "shop"), ApiKey("other", "lab")]
    with own_redis(tmp_path, port := free_port()):
        store = Store.at(f"redis://127.0.0.1:{port}")
        for key in keys:
            leave_contest(store.redis, key.app, key.bare_name, 600)
        steps = count()

        def be_overtaken(*arguments, put=migrating.put_records, **more):
            """A machine that has a key does it all, just as one without is about to write."""
            if next(steps) == 1:
                migrating.prepare(store, Settings(api_keys=keys[:1]))
            put(*arguments, **more)

        with patch.object(migrating, "put_records", be_overtaken):
            migrating.prepare(store)
        assert len(store.redis.keys("easthaven:app:shop:attempt:*")) == 600
        assert not store.redis.keys(f"easthaven:app:{keys[0].bare_name}:*")

        records = records_in(store.redis, FORMAT_VERSION, lambda _: None)
        next(records)
        migrating.prepare(store, Settings(api_keys=keys))
        with pytest.raises(MigratedMeanwhile):
            list(records)


def test_a_killed_migration_is_finished_by_the_next_start(tmp_path):
    url = f"redis://127.0.0.1:{(port := free_port())}"
    settings = {"REDIS_URL": url, "EASTHAVEN_API_KEYS": "shop=key"}
    with own_redis(tmp_path, port):
        leave_contest(redis := Redis(port=port), "big", ApiKey("key").bare_name, 5000)
        with subprocess.Popen([*EASTHAVEN, "worker"], env=environment(**settings)) as first:
            eventually(lambda: redis.keys("easthaven:app:*"))
            first.kill()
        assert redis.exists("easthaven:migrating")
        refusal = run("store", "backup", tmp_path / "backup", settings=settings)
        assert (refusal.returncode, "yet to be migrated" in refusal.stderr) == (1, True)

        with LocalService(tmp_path, workers=0, **settings) as service:
            service.session.headers.update(bearing("key"))
            [standings] = redis.keys("easthaven:app:shop:standings:*:moves")
            assert redis.zcard(standings) == len(redis.keys("*:shop:attempt:*")) == 5000
            assert status_of_start(service, {}, name="big", player="player-4999") == 200


def test_a_migration_that_58ff220_left_half_done_is_finished(tmp_path):
    url = f"redis://127.0.0.1:{(port := free_port())}"
    with own_redis(tmp_path, port):
        leave_contest(redis := Redis(port=port), "half", "127.0.0.1", 2)
        redis.mset({"easthaven:format": 2, "easthaven:migrating": 1})
        with LocalService(tmp_path, workers=0, REDIS_URL=url) as service:
            assert players_in(service, {}, "name=half") == ["player-0", "player-1"]


def test_a_store_of_format_1_is_backed_up_as_it_is_and_only_work_on_it_migrates_it(tmp_path):
    from_snapshot(DATA / "store-56137f7.aof", data_dir := tmp_path / "data")
    assert run("store", "backup", tmp_path / "backup", "--data-dir", data_dir).returncode == 0

    def without_lifetimes(file):
        header, *records, _ = map(json.loads, gzip.decompress(file.read_bytes()).splitlines())
        return header, {key: value for key, _, value in records}

    assert without_lifetimes(tmp_path / "backup") == without_lifetimes(DATA / "backup-56137f7.gz")
    assert "yet to be migrated" in run("jobs", "--data-dir", data_dir).stderr
    assert run("survey", "--count", 1, "--data-dir", data_dir).returncode == 0
    assert "2 job(s)" in run("jobs", "--data-dir", data_dir).stderr


def test_the_jobs_of_708f581_finish_and_open_to_any_app(tmp_path):
    """They are in a Redis that comes only after the service has started."""
    solve = {"seed": "1", "rules": OPEN, "moves": [], "budget": 100_000}
    survey = {"count": 128, "rules": OPEN, "budget": 300, "first_seed": 1, "prefix": ""}
    url = f"redis://127.0.0.1:{(port := free_port())}"
    with own_redis(tmp_path, port):
        store = Store.at(url)
        claimed = leave_job(store.redis, "solve", solve, claimed_by="old")
        queued = leave_job(store.redis, "review", solve)
        surveys = []
        for done in (4, 126):
            request = survey | {"player": "solver"}
            totals = {"done": done, "outcome2": done, "frozen": done, "aces": 4 * done}
            surveys += [
                leave_job(store.redis, "survey", request, claimed_by=done, version="1", **totals)
            ]
            store.redis.set(f"easthaven:job:{surveys[-1][-32:]}:rows", WRONG_ROW * done)
        store.redis.save()

    with Service(tmp_path, REDIS_URL=url, EASTHAVEN_API_KEYS="a,b") as service:
        service.session.headers.update(bearing("a"))
        with own_redis(tmp_path, port):
            assert service.ended(claimed)["result"]["verdict"] == "winnable"
            assert service.ended(queued)["result"]["winnable_until"] == 0
            assert service.get(queued, headers=bearing("b")).ok
            for location in surveys:
                assert_it_started_again(service, location)
            for pattern in ("rq:job:*", "easthaven:claims:*", "easthaven:w*", "easthaven:load:*"):
                eventually(lambda pattern=pattern: not service.redis.keys(pattern))


def assert_it_started_again(service, location):
    job = service.ended(location)
    rows = service.get(f"{location}/deals", headers={"Accept": "text/csv"}).text.split()[1:]
    wanted = [easthaven.solve(seed, rules="open", budget=300).verdict for seed in range(1, 129)]
    assert (job["state"], job["result"]["solver"]) == ("done", SOLVER_VERSION)
    assert [row.split(",")[1] for row in rows] == wanted
    counts = {name: part["count"] for name, part in job["result"]["outcomes"].items()}
    assert counts == Counter(wanted)
    assert job["result"]["hidden_aces"] < 1.5


@pytest.mark.parametrize("through_a_backup", [False, True])
def test_a_stored_contest_gets_its_cards_home_and_its_ranks(tmp_path, through_a_backup):
    settings = {"REDIS_URL": f"redis://127.0.0.1:{(port := free_port())}"}
    solution = easthaven.solve(1).solution
    with own_redis(tmp_path, port):
        leave_contest(redis := Redis(port=port), "old", "127.0.0.1", 4)
        for key in redis.keys("easthaven:game:*"):
            if b"player-2" in (record := redis.get(key)):
                header = record.partition(b"\n")[0].replace(b'"won"', b'"resigned"')
                redis.set(key, header + b"\n" + packed(solution[:-3]).encode(), keepttl=True)
        if through_a_backup:
            assert run("store", "backup", tmp_path / "backup", settings=settings).returncode == 0
            redis.flushall()
            assert run("store", "restore", tmp_path / "backup", settings=settings).returncode == 0
        with LocalService(tmp_path, workers=0, **settings) as service:
            for order, numbers in {"moves": "0213", "time": "0213", "started": "0123"}.items():
                wanted = [f"player-{number}" for number in numbers]
                assert players_in(service, {}, f"name=old&order={order}") == wanted
            found = service.get("/v1/games?name=old&player=player-2").json()
            assert [(row["home"], row["rank"], found["total"]) for row in found["games"]] == [
                (49, 2, 4)
            ]
