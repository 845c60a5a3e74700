"""A Redis that evicts keys when it is full, as hosted ones often do."""

from contextlib import contextmanager

import pytest
from redis import Redis

from tests.support.service import (
    Service,
    bearing,
    eventually,
    free_port,
    own_redis,
    refused,
    run,
    shortened,
)

MEGABYTE = 2**20
CEILING = 64 * MEGABYTE  # of a Redis with 192
BALLAST = f"easthaven:job:{0:032}:rows"


@contextmanager
def evicting(folder, policy="volatile-lru", size="192mb"):
    with own_redis(folder, port := free_port(), "--maxmemory", size, "--maxmemory-policy", policy):
        yield f"redis://127.0.0.1:{port}"


@pytest.mark.parametrize("policy", ["volatile-lru", "allkeys-random"])
def test_verdicts_are_shed_and_then_all_writing_stops_short_of_eviction(tmp_path, policy):
    with (
        evicting(tmp_path, policy) as url,
        Service(tmp_path, workers=0, REDIS_URL=url, **shortened(between_sweeps=0.1)) as service,
    ):
        game = service.post("/v1/games", {"seed": 1}).json()
        moves, token = f"/v1/games/{game['id']}/moves", bearing(game["token"])
        move = {"moves": ["2C-2"], "version": 0}
        solve = service.submit("solves", {"seed": 1})
        service.redis.mset({f"easthaven:v:{n:032}": bytes(60_000) for n in range(1000)})
        eventually(lambda: service.metrics()["store_bytes"] < 0.86 * CEILING)
        assert service.metrics()["store_limit_bytes"] == CEILING
        assert service.get("/readyz").json()["code"] == "no_worker"

        service.redis.setrange(BALLAST, CEILING, "x")
        eventually(lambda: not service.redis.keys("easthaven:v:*"))
        eventually(lambda: service.get("/readyz").json()["code"] == "store_unavailable")
        with service.more_workers(1):
            eventually(lambda: "will be run again" in (tmp_path / "worker.log").read_text())
            for path, body in [("/v1/games", {"seed": 2}), ("/v1/solves", {"seed": 2})]:
                assert "`noeviction`" in service.post(path, body).json()["detail"]
            assert service.post(moves, move, headers=token).status_code == 503
            assert service.get(solve).json()["state"] == "queued"

            service.redis.delete(BALLAST)
            assert service.ended(solve)["state"] == "done"
            assert service.post(moves, move, headers=token).ok
        assert service.redis.info("stats")["evicted_keys"] == 0


def test_a_restore_stops_short_of_eviction_and_can_be_run_again(tmp_path):
    backup = tmp_path / "backup"
    with evicting(tmp_path) as url:
        redis, settings = Redis.from_url(url), {"REDIS_URL": url}
        redis.set("easthaven:name:a", "1")
        assert run("store", "backup", backup, settings=settings).returncode == 0
        redis.flushall()
        redis.setrange("stray", CEILING, "x")
        assert "`noeviction`" in run("store", "restore", backup, settings=settings).stderr
        redis.delete("stray")
        assert run("store", "restore", backup, settings=settings).returncode == 0
        assert redis.get("easthaven:name:a") == b"1"


def test_one_that_is_too_small_is_refused_and_keeps_its_verdicts(tmp_path):
    with evicting(tmp_path, size="100mb") as url:
        Redis.from_url(url).set("easthaven:v:kept", "l 3 1 1 ")
        for command in (["worker"], ["serve", "--port", 0]):
            line = refused(*command, REDIS_URL=url)
            assert "`maxmemory-policy` to `noeviction`, or its `maxmemory` to 192mb" in line
        assert (
            "Wrote 1 " in run("store", "backup", tmp_path / "b", settings={"REDIS_URL": url}).stderr
        )


@pytest.mark.parametrize("database", [0, 5])
def test_one_that_another_program_could_fill_is_refused(tmp_path, database):
    with evicting(tmp_path) as url:
        Redis.from_url(f"{url}/{database}").mset({f"cached:{n}": n for n in range(50)})
        assert "a Redis of its own" in refused("worker", REDIS_URL=url)


def test_a_program_that_moves_in_later_stops_new_work_and_its_evictions_are_logged(tmp_path):
    with evicting(tmp_path) as url, Service(tmp_path, workers=0, REDIS_URL=url) as service:
        service.redis.mset({f"cached:{n}": n for n in range(50)})
        assert "a Redis of its own" in service.get("/readyz").json()["detail"]
        eventually(lambda: service.post("/v1/games", {"seed": 1}).status_code == 503)
        for number in range(4):
            service.redis.setrange(f"large:{number}", CEILING - MEGABYTE, "x")
            service.redis.expire(f"large:{number}", 3600)
        eventually(lambda: "Redis has evicted" in service.log)


def test_a_policy_with_no_limit_evicts_nothing_until_it_gets_one(tmp_path):
    with (
        evicting(tmp_path, size="0") as url,
        Service(tmp_path, workers=1, REDIS_URL=url) as service,
    ):
        assert service.get("/readyz").ok
        service.redis.config_set("maxmemory", "50mb")
        assert "too small" in service.get("/readyz").json()["detail"]
        eventually(lambda: "too small" in service.post("/v1/games", {"seed": 1}).text)
