"""How games are timed when Redis's clock steps back."""

import time
from datetime import datetime

import pytest

import easthaven
from harness.service import eventually
from tests.support.local import LocalService
from tests.support.timed_app import TimedApp, in_seconds

SOLUTION = easthaven.solve(1).solution


def test_counted_time_stays_and_a_later_game_is_timed_truly(timed):
    early = timed.start(seed=1, player="p")
    timed.set_clock(300)
    early = timed.play(early, SOLUTION[:1])
    timed.set_clock(-5000)
    other_process = TimedApp(timed.url)
    late = other_process.start(seed=1, player="p")
    started = datetime.fromisoformat(late["started"]).timestamp()
    assert started == pytest.approx(time.time() - 5000, abs=50)
    timed.set_clock(-4800)
    wins = timed.play(early, SOLUTION[1:]), timed.play(late, SOLUTION)
    assert [round(game["seconds"], -2) for game in wins] == [500, 200]
    assert [row["id"] for row in timed.list(player="p")["games"]] == [late["id"], early["id"]]


def test_the_time_up_to_a_step_counts_though_nothing_was_asked_meanwhile(timed):
    game = timed.start(seed=1)
    time.sleep(0.2)
    timed.set_clock(-5000)
    assert 0.19 < timed.play(game, SOLUTION)["seconds"] < 100


def test_an_unfinished_game_keeps_the_time_from_before_a_step(timed):
    game = timed.start(name="a", player="p", closes=in_seconds(1000))
    timed.set_clock(900)
    timed.read(game)
    timed.set_clock(0)
    timed.read(game)
    timed.set_clock(5000)
    assert round(timed.read(game)["seconds"], -2) == 1900


@pytest.mark.parametrize("stepped", ["the backup's", "the new store's"])
def test_a_restored_game_is_timed_as_before(timed, stepped):
    source = TimedApp(f"{timed.url}/1")
    timed.set_clock(5000)
    (source if stepped == "the backup's" else timed).store.clock.read()
    timed.set_clock(0)
    timed.store.clock.read()
    game = source.start(seed=1)
    timed.restore(source.back_up())
    timed.set_clock(200)
    assert round(timed.play(game, SOLUTION)["seconds"], -2) == 200


def test_a_running_service_counts_the_time_by_itself(timed, tmp_path):
    game = timed.start(seed=1)
    with LocalService(tmp_path, workers=0, REDIS_URL=timed.url, EASTHAVEN_API_KEYS="shop=key"):
        timed.set_clock(300)
        eventually(lambda: int(timed.redis.get("easthaven:clock")[:10]) > time.time() + 200)
    timed.set_clock(-5000)
    assert round(timed.play(game, SOLUTION)["seconds"], -2) == 300
