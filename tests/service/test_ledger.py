"""The count of what each app stores."""

import json
import random
from uuid import uuid4

import pytest

import easthaven
from easthaven.api.factory import create_app
from easthaven.config import Settings
from easthaven.jobs.kind import perform
from easthaven.jobs.records import Jobs
from easthaven.jobs.scheduling import Task
from easthaven.kinds import KINDS
from easthaven.maintenance.space import prune
from easthaven.store import Store
from easthaven.store.keys import DUE_TASKS
from harness.games import Playing
from harness.service import APPS, LAB, SHOP, eventually
from tests.support.local import LocalService, run
from tests.support.redises import assert_the_ledger_is_true, redis_url, with_its_own_clock

DAY = 86_400


class Shop:
    """An API and a worker in this process, so that nothing else is in Redis's memory."""

    def __init__(self, url):
        settings = Settings.from_environment({"REDIS_URL": url, "EASTHAVEN_API_KEYS": APPS})
        self.client, self.store = create_app(settings).test_client(), Store.at(url)

    def send(self, method, path, body=None, headers=SHOP):
        answer = self.client.open(path, method=method, json=body, headers=headers)
        assert answer.status_code < 300, answer.text
        return answer

    def post(self, kind, body, headers=SHOP):
        return self.send("POST", f"/v1/{kind}", body, headers).json

    def work(self):
        jobs = Jobs(self.store)
        while due := self.store.redis.zrange(DUE_TASKS, 0, -1):
            for task_id in map(bytes.decode, due):
                perform(jobs, KINDS, Task.from_id(task_id), lambda: False)
                jobs.tasks.withdraw(task_id)


def plain_games(shop, count):
    solution = easthaven.solve(1).solution
    for number in range(count):
        game = shop.post("games", {"seed": 1})
        if number % 2:
            shop.post(f"games/{game['id']}/moves", {"version": 0, "moves": solution})


def a_contest(shop, count):
    for number in range(count):
        keyed = SHOP | {"Idempotency-Key": uuid4().hex}
        shop.post("games", {"name": "large", "player": f"player-{number}"}, keyed)


def a_contest_for_each_player(shop, count):
    for number in range(count):
        shop.post("games", {"name": f"own-{number}", "player": f"player-{number}"})


def queued_jobs(shop, count):
    for seed in range(count):
        shop.post("solves", {"seed": seed, "rules": "loose"})


def finished_jobs(shop, count):
    queued_jobs(shop, count)
    shop.work()
    prune(shop.store.verdicts, lambda _: None)


def surveys_with_long_lists(shop, count):
    for number in range(count // 20):
        seeds = [f"{seed:060}" for seed in range(1000 + 70 * number)]
        shop.send("DELETE", f"/v1/surveys/{shop.post('surveys', {'seeds': seeds})['id']}")


def verdicts(shop, count):
    shop.post("surveys", {"count": 5 * count, "rules": "loose", "budget": 300})
    shop.work()


@pytest.mark.parametrize(
    "fill",
    [
        plain_games,
        a_contest,
        a_contest_for_each_player,
        queued_jobs,
        finished_jobs,
        surveys_with_long_lists,
        verdicts,
    ],
)
def test_the_count_is_within_a_quarter_of_what_redis_uses(tmp_path, fill):
    with redis_url(tmp_path, "--latency-tracking", "no", "--slowlog-max-len", "0") as url:
        shop = Shop(url)
        fill(shop, 300)
        counted, redis = shop.store.capacity.usage().stored, shop.store.redis
        assert_the_ledger_is_true(redis)

        # Within a transaction, nothing but the keys can be freed between the two looks.
        full, _, empty = redis.pipeline().info("memory").flushall().info("memory").execute()
        assert counted == pytest.approx(full["used_memory"] - empty["used_memory"], rel=0.25)


def test_it_stays_true_whatever_is_done_and_falls_as_things_expire(tmp_path):
    with with_its_own_clock(tmp_path) as (url, set_clock):
        shop, chance, games, jobs = Shop(url), random.Random(1), [], []
        for step in range(400):
            app = chance.choice([SHOP, LAB])
            keyed, player = app | {"Idempotency-Key": str(step)}, f"p{chance.randrange(40)}"
            match chance.randrange(8):
                case 0 | 1:
                    body = {"player": player, "name": f"n{chance.randrange(3)}"}
                    games.append(shop.client.post("/v1/games", json=body, headers=keyed).json)
                case 2 if "id" in (game := chance.choice(games or [{}])):
                    move = {"version": game["version"], "moves": "deal"}
                    shop.client.post(f"/v1/games/{game['id']}/moves", json=move, headers=app)
                case 3:
                    shop.send("DELETE", f"/v1/games?player={player}", headers=app)
                case 4:
                    jobs.append(
                        shop.post("reviews", {"seed": step, "moves": "deal", "budget": 9}, keyed)
                    )
                case 5:
                    jobs.append(shop.post("surveys", {"count": 1 + step, "budget": 1}, keyed))
                case 6 if jobs:
                    path = chance.choice(["jobs", "surveys"])
                    shop.client.delete(f"/v1/{path}/{chance.choice(jobs)['id']}", headers=app)
                case 7:
                    shop.work()
                    set_clock(chance.randrange(-3600, 3600))
        shop.work()
        counts = []
        for days in (0, 2, 7.5, 9, 91):
            set_clock(round(days * DAY))
            shop.send("GET", "/v1/games?name=n0")
            assert_the_ledger_is_true(shop.store.redis)
            counts.append(shop.store.capacity.usage().stored)
        assert counts == sorted(set(counts), reverse=True)
        assert not shop.store.redis.exists("easthaven:expiring", "easthaven:expiries")


def test_it_is_the_same_after_a_restart_and_leaves_out_other_programs(tmp_path):
    def stats():
        return json.loads(run("store", "stats", "--json", "--data-dir", service.data_dir).stdout)

    service = LocalService(
        tmp_path, workers=0, EASTHAVEN_API_KEYS=APPS, EASTHAVEN_STORE_LIMIT="1MB"
    )
    service.session.headers.update(SHOP)
    with service:
        Playing(service, name="counted", player="p")
        service.post("/v1/surveys", {"seeds": [f"{n:060}" for n in range(2000)]}, headers=LAB)
        before = stats()
        assert before["apps"]["shop"] < 3000 < 126_000 < before["apps"]["lab"]
        assert sum(part["bytes"] for part in before["parts"]) == before["stored"]
        service.redis.set("theirs", bytes(2**21))
        service.redis.hset("rq:job:theirs", "data", bytes(2**21))
        assert service.post("/v1/solves", {"seed": 1}).status_code == 202
        [job] = service.get("/v1/jobs").json()["jobs"]
        service.delete(f"/v1/jobs/{job['id']}")
        service.redis.bgrewriteaof()
        eventually(lambda: not service.redis.info("persistence")["aof_rewrite_in_progress"])
    with service:
        seen = service.metrics()
        assert seen["stored_bytes"] == seen["store_bytes"] == before["stored"]
        assert stats()["apps"] == before["apps"]
