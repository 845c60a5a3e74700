import shutil
import subprocess

import pytest

import easthaven
from easthaven.store.keys import FORMAT
from tests.support.format_1 import from_backup, from_snapshot
from tests.support.service import Service, eventually, run
from tests.support.tables import DATA, reference


@pytest.mark.parametrize(
    ("way", "file"), [(from_snapshot, "store-1.aof"), (from_backup, "backup-1.gz")]
)
def test_a_store_of_708f581_opens_whole(tmp_path, way, file):
    """The two hold one store, whose keys do not expire. Its answers were recorded with it."""
    recorded = reference("store-1.json")
    way(DATA / file, tmp_path / "data")
    with Service(tmp_path, workers=1) as service:
        # This is a loss by solver version 1, which is withdrawn. Its job keeps its result.
        del recorded["get"]["/v1/verdicts/4?rules=open"]
        assert service.get("/v1/verdicts/4?rules=open").status_code == 404
        for path, wanted in recorded["get"].items():
            answer = service.get(path)
            assert (answer.text if path.endswith("/deals") else answer.json()) == wanted, path
        for path, body, wanted in recorded["post"]:
            answer = service.post(path, body).json()
            assert {field: answer[field] for field in wanted} == wanted
        solve, review, survey = map(service.ended, recorded["unfinished"])
        assert easthaven.replay(7, solve["result"]["solution"], rules="loose").status == "won"
        assert review["result"]["winnable_until"] == 1
        assert survey["result"]["deals"] == 5


def test_a_snapshot_by_redis_restores(tmp_path, service):
    verdict = service.result("solves", {"seed": "backup"})
    command = ["redis-cli", "-s", "redis.sock", "--rdb", tmp_path / "backup.rdb"]
    subprocess.run(command, cwd=service.data_dir / "redis", check=True, capture_output=True)
    from_snapshot(tmp_path / "backup.rdb", tmp_path / "data")
    with Service(tmp_path, workers=0) as restored:
        assert restored.get("/v1/verdicts/backup").json() == verdict | {"cached": True}

    shutil.copy(tmp_path / "backup.rdb", restored.data_dir / "redis/appendonly.aof")
    again = run("serve", "--port", 0, "--data-dir", restored.data_dir)
    assert (again.returncode, "would be ignored" in again.stderr) == (2, True)


def test_a_newer_store_is_refused_and_left_untouched(tmp_path):
    with Service(tmp_path, workers=0) as service:
        service.submit("solves", {"seed": 1})
        service.redis.set(FORMAT, 3)
        service.redis.client_kill_filter(_type="normal")
        eventually(lambda: "format version '3'" in service.get("/readyz").text)
        assert service.post("/v1/solves", {"seed": 2}).status_code == 503
        worker = run("worker", settings={"REDIS_URL": service.redis_url})

    def contents():
        return {path: path.read_bytes() for path in service.data_dir.glob("redis/appendonlydir/*")}

    before = contents()
    for refused in (worker, run("serve", "--port", 0, "--data-dir", service.data_dir)):
        assert refused.returncode == 2
        assert "upgrade Easthaven" in refused.stderr
    assert contents() == before != {}
