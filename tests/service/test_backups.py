"""What a backup holds, whatever happens while it is made."""

import fcntl
import subprocess
import sys
from itertools import count
from tempfile import TemporaryFile
from unittest.mock import patch

import pytest
from redis import Redis

from easthaven.api.factory import create_app
from easthaven.cli.output import whole_file
from easthaven.config import Settings
from easthaven.maintenance import records as walking
from easthaven.maintenance.backups import Restore, records_in
from easthaven.store import Store
from easthaven.store.keys import FORMAT_VERSION
from easthaven.store.troubles import RestartedMeanwhile
from harness.service import free_port, own_redis
from tests.support.local import run
from tests.support.redises import assert_the_ledger_is_true, redis_url, with_its_own_clock


def api_on(url, **settings):
    return create_app(Settings(redis_url=url, **settings)).test_client()


def enter(api, number, **more):
    """Each game starts a contest, so it makes a name, terms, an attempt and a receipt."""
    body, key = {"name": f"n{number}", "player": "p"} | more, {"Idempotency-Key": f"{number:032}"}
    return api.post("/v1/games", json=body, headers={} if more else key)


@pytest.mark.parametrize("step", [-600, 600])
def test_a_clock_that_has_stepped_loses_nothing(tmp_path, step):
    with with_its_own_clock(tmp_path) as (url, set_clock):
        api = api_on(url, game_days=36_500)
        games = [enter(api, number).json for number in range(10)]
        set_clock(step)
        assert run("store", "backup", tmp_path / "b", settings={"REDIS_URL": url}).returncode == 0
        assert (
            run("store", "restore", tmp_path / "b", settings={"REDIS_URL": f"{url}/1"}).returncode
            == 0
        )
        restored = api_on(f"{url}/1")
        assert [enter(restored, number).json for number in range(10)] == games


def test_a_game_that_starts_during_a_backup_is_in_it_whole_or_not_at_all(tmp_path):
    with redis_url(tmp_path) as url, patch.object(walking, "KEYS_IN_A_STEP", 20):
        api, numbers, games = api_on(url), count(), []

        def start_one(_=None):
            if len(games) < 90:
                games.append(enter(api, next(numbers)).json)

        for _ in range(30):
            start_one()
        records = list(records_in(Redis.from_url(url), FORMAT_VERSION, start_one))
        with TemporaryFile() as scratch:
            store = Store.at(f"{url}/1")
            Restore(records, FORMAT_VERSION, scratch).into(store, "digest", lambda _: None)
        assert_the_ledger_is_true(store.redis)

        restored, kept = api_on(f"{url}/1"), []
        for number, game in enumerate(games):
            kept.append(bool(store.redis.exists(f"easthaven:game:{game['id']}")))
            if kept[-1]:
                assert enter(restored, number, undo=False).json["id"] == game["id"]
                rival = enter(restored, number, player="q")
                assert rival.json["position"] == game["position"]
                assert enter(restored, number, player="r", undo=True).json["code"] == "other_terms"
            else:
                assert enter(restored, number).status_code == 201
        assert (all(kept[:30]), set(kept[30:])) == (True, {True, False})


def test_a_backup_fails_if_redis_restarts_in_the_middle(tmp_path):
    url = f"redis://127.0.0.1:{(port := free_port())}"
    with own_redis(tmp_path, port):
        enter(api_on(url), 1)
        Redis.from_url(url).save()
        records = records_in(Store.at(url).redis, FORMAT_VERSION, lambda _: None)
        next(records)
    with own_redis(tmp_path, port), pytest.raises(RestartedMeanwhile):
        list(records)


def test_a_killed_backups_part_is_cleared_away_and_a_living_ones_is_not(tmp_path, service):
    program = (
        "import sys, pathlib; from easthaven.cli.output import whole_file\n"
        "with whole_file(pathlib.Path(sys.argv[1])): print(flush=True); input()"
    )
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "cwd": tmp_path}
    with (
        subprocess.Popen([sys.executable, "-c", program, "monday"], **pipes) as killed,
        subprocess.Popen([sys.executable, "-c", program, "tuesday"], **pipes) as living,
    ):
        assert killed.stdout.readline() == living.stdout.readline() == b"\n"
        killed.kill()
        killed.wait()
        assert len(list(tmp_path.iterdir())) == 2
        run("store", "backup", tmp_path / "wednesday", "--data-dir", service.data_dir)
        living.communicate(b"\n")
    assert sorted(file.name for file in tmp_path.iterdir()) == ["tuesday", "wednesday"]


def test_a_command_that_starts_before_anothers_part_is_locked_costs_it_nothing(
    tmp_path, monkeypatch
):
    def lock_after_another_command(file, how):
        monkeypatch.undo()
        with whole_file(tmp_path / "tuesday") as other:
            other.write(b"second")
        fcntl.flock(file, how)

    monkeypatch.setattr(fcntl, "flock", lock_after_another_command)
    with whole_file(tmp_path / "monday") as file:
        file.write(b"first")
    written = {file.name: file.read_bytes() for file in tmp_path.iterdir()}
    assert written == {"monday": b"first", "tuesday": b"second"}
