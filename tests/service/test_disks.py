"""The private Redis's disk, full or damaged."""

import re
import shlex
import subprocess
from contextlib import suppress
from itertools import count
from pathlib import Path

import pytest

from harness.service import EASTHAVEN, Service, environment, eventually
from tests.support.local import LocalService, refused


@pytest.fixture
def small_disk(tmp_path):
    """Is mounted on the data folder, for the commands that start with the prefix that it gives."""
    (folder := tmp_path / "data").mkdir()
    script = 'mount -t tmpfs -o size=4m none "$0" && echo mounted && exec cat'
    command = ["unshare", "--map-root-user", "--mount", "sh", "-c", script, folder]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as holder:
        if not holder.stdout.readline():
            pytest.skip("this machine lets no user mount a disk of their own")
        prefix = [
            "nsenter",
            f"--target={holder.pid}",
            "--user",
            "--mount",
            "--preserve-credentials",
        ]
        yield prefix, Path(f"/proc/{holder.pid}/root{folder}")


def test_what_was_acknowledged_on_a_filling_disk_is_kept(tmp_path, small_disk):
    prefix, folder = small_disk
    seeds, jobs = {}, []
    with Service(tmp_path, workers=1, command=[*prefix, *EASTHAVEN]) as service:
        assert service.metrics()["disk_full"] == 0
        for number in count():
            if number == 5:
                with suppress(OSError):
                    (folder / "ballast").write_bytes(bytes(2**22))
            deal = service.post("/v1/deals", {"name": f"n{number}"})
            job = service.post("/v1/solves", {"seed": number, "budget": 1})
            seeds |= {deal.json()["name"]: deal.json()["seed"]} if deal.ok else {}
            jobs += [job.headers["Location"]] if job.ok else []
            if not deal.ok and not job.ok:
                break
        assert "disk is full" in deal.json()["detail"]
        assert "disk is full" in service.get("/readyz").json()["detail"]
        eventually(lambda: service.metrics()["store_up"])
        seen = service.metrics()
        assert (seen["disk_full"], seen["disk_free_bytes"], seen["store_writable"]) == (1, 0, 0)

        for process in service.processes("redis-server"):
            process.kill()
        service.stop()
        service.start()
        assert {
            name: service.post("/v1/deals", {"name": name}).json()["seed"] for name in seeds
        } == seeds
        assert all(service.get(job).ok for job in jobs)
        backup = ["store", "backup", tmp_path / "backup", "--data-dir", service.data_dir]
        subprocess.run([*prefix, *EASTHAVEN, *backup], env=environment(), check=True)

        (folder / "ballast").unlink()
        eventually(lambda: service.get("/readyz").ok)
        assert {service.ended(job)["state"] for job in jobs} == {"done"}
        assert "Traceback" not in service.log


def test_a_damaged_file_is_repaired_as_the_message_says(tmp_path):
    with LocalService(tmp_path / "a folder", workers=0) as service:
        first = service.post("/v1/deals", {"name": "first"}).json()
        service.post("/v1/deals", {"name": "second"})
    [file] = service.data_dir.glob("redis/appendonlydir/*.incr.aof")
    before, _, after = file.read_bytes().rpartition(b"*4")
    file.write_bytes(before + b"??" + after)

    advice = refused("serve", "--port", 0, "--data-dir", service.data_dir)
    repair = shlex.split(re.findall("`(.*)`", advice)[0])
    subprocess.run(repair, input=b"y\n", check=True, capture_output=True)
    with service:
        assert service.post("/v1/deals", {"name": "first"}).json() == first


def test_a_folder_of_a_newer_redis_is_not_called_damaged(tmp_path):
    with LocalService(tmp_path, workers=0) as service:
        [base] = service.data_dir.glob("redis/appendonlydir/*.rdb")
    base.write_bytes(b"REDIS0099" + base.read_bytes()[9:])
    assert "a newer Redis wrote" in refused("store", "stats", "--data-dir", service.data_dir)
