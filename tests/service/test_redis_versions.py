"""Other releases of Redis, which `make test` takes from conda-forge."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest

from easthaven.rules.options import parse_rules
from easthaven.rules.seeds import start_of
from easthaven.solver.verdict import Verdict
from easthaven.store import Store
from harness.service import Service, eventually, free_port, own_redis
from tests.support.local import refused

ROOT = Path(__file__).parents[2]


def program_in(package):
    program = ROOT / ".tools" / package / "bin" / package.rpartition("-")[0]
    if not program.exists():
        pytest.skip(f"{package} could not be installed")
    return program


def test_an_old_redis_is_refused_before_it_touches_the_folder(tmp_path):
    path = str(program_in("redis-server-6.2.6").parent)
    line = refused("serve", "--port", 0, "--data-dir", tmp_path / "data", PATH=path)
    assert "is version 6.2.6, and Easthaven needs Redis 7.0 or later, or Valkey: install" in line
    assert not (tmp_path / "data").exists()


def test_an_old_redis_elsewhere_is_refused_whether_it_starts_first_or_last(tmp_path):
    program, url = program_in("redis-server-6.2.6"), f"redis://127.0.0.1:{(port := free_port())}"
    why = "REDIS_URL leads to Redis 6.2.6, and Easthaven needs Redis 7.0 or later"
    with (
        Service(tmp_path, workers=1, REDIS_URL=url) as service,
        own_redis(tmp_path, port, program=program),
    ):
        assert why in refused("worker", REDIS_URL=url)
        assert why in refused("serve", "--port", 0, REDIS_URL=url)
        assert why in service.get("/readyz").json()["detail"]
        assert why in service.post("/v1/solves", {"seed": 1}).json()["detail"]
        eventually(lambda: why in service.log)


def test_make_gets_a_newer_redis_or_says_how(tmp_path):
    """The only programs are an old Redis and the usual tools, and at last conda-forge's."""
    shutil.copytree(ROOT / "scripts", tmp_path / "scripts")
    (programs := tmp_path / "programs").mkdir()
    (programs / "redis-server").symlink_to(program_in("redis-server-6.2.6"))
    for name in ("sh", "grep", "id", "tr", "ln", "mkdir"):
        (programs / name).symlink_to(shutil.which(name))
    options = {"cwd": tmp_path, "capture_output": True, "text": True}
    options["env"] = os.environ | {"PATH": f"{tmp_path}/.tools/bin:{programs}"}
    need = ["sh", "scripts/need.sh", "redis-server"]

    done = subprocess.run(need, **options)
    assert (done.returncode, "Could not install Redis 7.0" in done.stderr) == (1, True)
    conda = next(filter(None, map(shutil.which, ("micromamba", "mamba", "conda"))))
    (programs / Path(conda).name).symlink_to(conda)
    assert subprocess.run(need, **options).returncode == 0
    assert "v=6." not in subprocess.run(["redis-server", "--version"], **options).stdout
    assert subprocess.run(need, **options).stdout == ""


def test_valkey_serves_in_the_place_of_an_old_redis(tmp_path):
    (programs := tmp_path / "programs").mkdir()
    for program in map(program_in, ("redis-server-6.2.6", "valkey-server-9.1.0")):
        (programs / program.name).symlink_to(program)
    with Service(tmp_path, workers=1, PATH=str(programs), EASTHAVEN_STORE_LIMIT="1MB") as service:
        assert service.redis.info("server")["valkey_version"] == "9.1.0"
        assert service.result("surveys", {"count": 300, "budget": 9})["deals"] == 300
        assert service.post("/v1/games", {"seed": 1}).status_code == 201
        assert service.get("/readyz").ok


@pytest.mark.parametrize("positions", [10**8, 3 * 10**8, 10**9])
def test_a_round_number_stays_an_integer_in_redis_7_2_4(tmp_path, positions):
    with own_redis(tmp_path, port := free_port(), program=program_in("redis-server-7.2.4")):
        store, rules = Store.at(f"redis://127.0.0.1:{port}"), parse_rules("classic")
        store.verdicts.put(start_of("1"), rules, Verdict("undecided", None, positions, 1.0))
        assert store.verdicts.get(start_of("1"), rules).positions == positions
        assert store.totals() == {"positions": positions, "undecided": 1}
