import psutil
import pytest
from redis import Redis

from easthaven.machine import parse_size
from easthaven.store import Store
from tests.support.service import ENDLESS, Service, eventually, free_port, own_redis, shortened

LIMIT = 3 * 2**20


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
    """As surveys would, only faster."""
    redis.mset(
        {f"easthaven:v:{n:032}": "w 2 1 1 " + "x" * 130 for n in range(first, first + count)}
    )


def bytes_of_our_keys(redis):
    with redis.pipeline() as pipeline:
        for key in redis.keys("easthaven:*"):
            pipeline.memory_usage(key)
        return sum(filter(None, pipeline.execute()))


def test_only_our_own_data_counts(tmp_path):
    with own_redis(tmp_path, port := free_port()):
        Redis(port=port).mset({f"theirs:{n}": bytes(1000) for n in range(3000)})
        Redis(port=port, db=1).set("theirs", bytes(LIMIT))
        url = f"redis://127.0.0.1:{port}"
        with Service(tmp_path, workers=1, REDIS_URL=url, EASTHAVEN_STORE_LIMIT="1MB") as service:
            service.result("solves", {"seed": 1})
            for _ in range(3):
                assert service.post("/v1/games", {"seed": 1}).status_code == 201
                assert service.result("surveys", {"count": 20})["deals"] == 20
                assert service.get("/readyz").ok
            assert service.get("/v1/verdicts/1").ok
            assert service.metrics()["verdicts_shed_total"] == 0
            # Each command that Redis has seen has a histogram of 24 KB.
            assert len(service.redis.info("latencystats")) > 2**20 / 24_000
            eventually(lambda: service.metrics()["store_bytes"] < 100_000)


def test_verdicts_are_shed_and_nothing_else(tmp_path):
    with Service(tmp_path, EASTHAVEN_STORE_LIMIT="3MB") as service:
        named = service.post("/v1/deals", {"name": "kept"}).json()
        job = service.ended(service.submit("solves", {"seed": 1}))
        for first in range(0, 130_000, 2000):
            add_verdicts(service.redis, first, 2000)
            assert service.get("/readyz").ok
        survey = {"count": 3000, "budget": 1}
        assert service.result("surveys", survey) == service.result("surveys", survey)

        eventually(lambda: service.metrics()["store_bytes"] < LIMIT)
        assert LIMIT / 2 < bytes_of_our_keys(service.redis) < LIMIT
        seen = service.metrics()
        assert (seen["verdicts_shed_total"] > 120_000, seen["store_limit_bytes"]) == (True, LIMIT)
        assert service.post("/v1/deals", {"name": "kept"}).json() == named
        assert service.get(f"/v1/solves/{job['id']}").json() == job
        assert service.result("solves", {"seed": 1})["solution"] == job["result"]["solution"]


def test_a_store_that_is_full_of_jobs_refuses_more_and_finishes_those_it_has(tmp_path):
    short_turns = shortened(of_a_slice=0.02)
    with Service(tmp_path, workers=1, EASTHAVEN_STORE_LIMIT="3MB", **short_turns) as service:
        named = service.post("/v1/deals", {"name": "kept"}).json()
        # Each of its searches outlasts a turn, and each verdict is shed as soon as it is stored.
        slow = ENDLESS | {"budget": 300_000, "moves": "deal"}
        review = service.running("reviews", slow)
        service.redis.set(ballast := f"easthaven:job:{0:032}:rows", bytes(LIMIT))
        eventually(lambda: not service.get("/readyz").ok)
        for path, body in [("/v1/solves", {"seed": 1}), ("/v1/deals", {"name": "new"})]:
            assert "raise EASTHAVEN_STORE_LIMIT" in service.post(path, body).json()["detail"]
        assert service.post("/v1/deals", {"name": "kept"}).json() == named
        assert service.ended(review)["state"] == "done"
        service.redis.delete(ballast)
        assert service.result("solves", {"seed": 1})["verdict"] == "winnable"


def test_with_no_limit_nothing_is_shed_and_the_private_redis_refuses_in_time(tmp_path):
    with Service(tmp_path, workers=1) as service:
        most = int(service.redis.config_get("maxmemory")["maxmemory"])
        assert 0 < most <= psutil.virtual_memory().total / 2
        for first in range(0, 100_000, 10_000):
            add_verdicts(service.redis, first, 10_000)
        service.redis.config_set("maxmemory", int(service.metrics()["store_bytes"] * 1.04))
        eventually(lambda: not service.get("/readyz").ok)
        assert "EASTHAVEN_STORE_LIMIT" in service.post("/v1/solves", {"seed": 1}).json()["detail"]
        assert len(service.redis.keys("easthaven:v:*")) == 100_000


def test_the_lower_of_our_limit_and_that_of_redis_counts(tmp_path):
    with own_redis(tmp_path, port := free_port()):
        store = Store.at(f"redis://127.0.0.1:{port}", limit=2**30)
        add_verdicts(store.redis, 0, 20_000)
        store.redis.config_set("maxmemory", LIMIT)
        eventually(lambda: store.capacity.make_room().used < 0.9 * LIMIT)
        store.capacity.check()
        assert 1000 < store.key_count() < 15_000
