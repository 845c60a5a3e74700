"""The limits of a container, in folders laid out as the kernel lays them out."""

import os
from unittest.mock import patch

import pytest

import easthaven
from easthaven import machine

VERSION_1 = "5:memory:/docker/a1\n3:cpu,cpuacct:/docker/a1\n1:name=systemd:/docker/a1\n0::/\n"


@pytest.fixture
def container(tmp_path, monkeypatch):
    """It sees 64 cores."""

    def lay_out(own_cgroups, files):
        for name, text in {"own": own_cgroups, **files}.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_text(text)

    monkeypatch.setattr(machine, "_CGROUPS", tmp_path)
    monkeypatch.setattr(machine, "_OWN_CGROUPS", tmp_path / "own")
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: set(range(64)), raising=False)
    return lay_out


def quota(folder, microseconds):
    return {
        f"{folder}/cpu.cfs_quota_us": f"{microseconds}\n",
        f"{folder}/cpu.cfs_period_us": "100000\n",
    }


@pytest.mark.parametrize(
    ("own_cgroups", "files", "cores"),
    [
        ("0::/\n", {"cpu.max": "200000 100000\n"}, 2),
        ("0::/\n", {"cpu.max": "150000 100000\n"}, 2),
        ("0::/\n", {"cpu.max": "5000 100000\n"}, 1),
        ("0::/\n", {"cpu.max": "9900000 100000\n"}, 64),
        ("0::/\n", {"cpu.max": "max 100000\n"}, 64),
        ("0::/a/b:c\n", {"a/cpu.max": "30000 10000\n", "a/b:c/cpu.max": "max 100000\n"}, 3),
        ("0::/a\n", {"other/cpu.max": "100000 100000\n"}, 64),
        (VERSION_1, quota("cpu", 400_000), 4),
        (VERSION_1, quota("cpu", -1) | quota("cpu/docker/a1", 500_000), 5),
        (VERSION_1, quota("cpu", -1), 64),
        ("", {}, 64),
    ],
)
def test_a_processor_quota(container, own_cgroups, files, cores):
    container(own_cgroups, files)
    assert machine.cores() == cores


@pytest.mark.parametrize(
    ("own_cgroups", "files"),
    [
        ("0::/a/b\n", {"a/memory.max": "1000000\n", "a/b/memory.max": "max\n"}),
        (VERSION_1, {"memory/memory.limit_in_bytes": "1000000\n"}),
        (VERSION_1, {"memory/docker/a1/memory.limit_in_bytes": "1000000\n"}),
    ],
)
def test_a_memory_limit(container, own_cgroups, files):
    container(own_cgroups, files)
    assert machine.memory() == 1_000_000


def test_a_survey_in_the_library_keeps_to_the_quota(container):
    container("0::/\n", {"cpu.max": "100000 100000\n"})
    with patch("multiprocessing.process.BaseProcess.start") as start:
        assert easthaven.survey(count=500, budget=9).deals == 500
    start.assert_not_called()
