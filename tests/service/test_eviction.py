"""The service uses only a Redis that never evicts, and that is a single primary."""

import pytest
from redis import Redis

from harness.service import eventually, free_port, shortened
from harness.tables import DATA
from tests.support.local import LocalService, refused, run
from tests.support.redises import hosted, redis_url

ADVICE = "set its `maxmemory-policy` to `noeviction`"
EVICTING = ["--maxmemory", "1gb", "--maxmemory-policy", "volatile-lru"]
NO_CONFIG = ["--rename-command", "CONFIG", ""]


@pytest.mark.parametrize("policy", ["volatile-lru", "allkeys-random"])
def test_any_other_policy_is_refused_and_a_backup_can_still_be_made(tmp_path, policy):
    with redis_url(tmp_path, "--maxmemory", "10gb", "--maxmemory-policy", policy) as url:
        settings = {"REDIS_URL": url}
        for command in (["worker"], ["serve", "--port", 0]):
            line = refused(*command, EASTHAVEN_REDIS_POLICY="noeviction", **settings)
            assert (policy in line, ADVICE in line) == (True, True)
        assert ADVICE in run("store", "restore", DATA / "backup-1.gz", settings=settings).stderr
        Redis.from_url(url).set("easthaven:v:kept", "l 3 1 1 ")
        assert "Wrote 1 " in run("store", "backup", tmp_path / "b", settings=settings).stderr


@pytest.mark.parametrize(
    ("untold", "options"),
    [(["maxmemory"], NO_CONFIG), (["maxmemory", "maxmemory_policy"], [])],
    ids=["no word of a limit", "only CONFIG tells"],
)
def test_so_is_one_that_tells_less(tmp_path, untold, options):
    with redis_url(tmp_path, *EVICTING, *options) as direct, hosted(direct, *untold) as url:
        assert "maxmemory" not in Redis.from_url(url).info("memory")
        assert ADVICE in refused("worker", REDIS_URL=url)


def test_a_policy_that_redis_does_not_tell_must_be_stated(tmp_path):
    with (
        redis_url(tmp_path, *NO_CONFIG) as direct,
        hosted(direct, "maxmemory", "maxmemory_policy") as url,
    ):
        assert "set EASTHAVEN_REDIS_POLICY=noeviction" in refused("worker", REDIS_URL=url)
        assert ADVICE in refused("worker", REDIS_URL=url, EASTHAVEN_REDIS_POLICY="allkeys-lru")
        with LocalService(
            tmp_path, workers=1, REDIS_URL=url, EASTHAVEN_REDIS_POLICY="noeviction"
        ) as api:
            assert api.result("solves", {"seed": 1})["verdict"] == "winnable"
            assert api.get("/readyz").ok


def test_a_policy_does_no_harm_until_there_is_a_limit_and_an_eviction_is_not_forgotten(tmp_path):
    with redis_url(tmp_path, "--maxmemory-policy", "volatile-lru") as url:
        service = LocalService(tmp_path, workers=1, REDIS_URL=url, **shortened(between_sweeps=0.1))
        with service:
            game = service.post("/v1/games", {"seed": 1}).json()
            assert service.get("/readyz").ok
            service.redis.config_set("maxmemory", "1gb")
            assert ADVICE in service.get("/readyz").json()["detail"]
            eventually(lambda: ADVICE in service.post("/v1/games", {"seed": 1}).text)

            service.redis.config_set("maxmemory", 1)
            eventually(lambda: not service.redis.exists(f"easthaven:game:{game['id']}"))
            service.redis.config_set("maxmemory", 0)
            assert "Redis has evicted keys" in service.get("/readyz").json()["detail"]
            eventually(lambda: "Redis has evicted keys" in service.log)
        with service:
            eventually(lambda: service.get("/readyz").ok)
            assert "evicted" not in service.log


def test_a_cluster_and_a_sentinel_are_refused(tmp_path):
    with redis_url(tmp_path, "--cluster-enabled", "yes", "--cluster-port", str(free_port())) as url:
        for address in (url, f"{url}/3"):
            assert "a Redis cluster" in refused("serve", "--port", 0, REDIS_URL=address)
    with redis_url(tmp_path, "--sentinel") as url:
        for address in (url, f"{url}/3"):
            assert "a Redis sentinel" in refused("worker", REDIS_URL=address)


def test_a_redis_that_a_crash_would_empty_is_pointed_out(tmp_path, service):
    assert ("a crash" in service.log, service.metrics()["store_durable"]) == (False, 1)
    (tmp_path / "replica").mkdir()
    with redis_url(tmp_path) as url, LocalService(tmp_path, workers=0, REDIS_URL=url) as fragile:
        assert fragile.log.count("a crash would lose games") == 1
        assert fragile.metrics()["store_durable"] == 0
        with redis_url(tmp_path / "replica", "--replicaof", "127.0.0.1", url.rpartition(":")[2]):
            eventually(lambda: fragile.metrics()["store_durable"])
