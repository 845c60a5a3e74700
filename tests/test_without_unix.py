"""The commands that need no server, where `fcntl` does not exist."""

import subprocess
import sys

import pytest

from harness.service import environment

PROGRAM = """
import os, signal, sys
sys.modules["fcntl"] = sys.modules["resource"] = None
del os.sched_getaffinity, signal.SIGHUP
from easthaven.cli.main import main
main()
"""


def run(line, **settings):
    command = [sys.executable, "-c", PROGRAM, *line.split()]
    env = environment(**settings)
    return subprocess.run(command, capture_output=True, text=True, input="deal", env=env)


@pytest.mark.parametrize(
    "line", ["--help", "deal 1", "replay 1 -", "solve 1", "hint 1", "review 1 -", "prove 25"]
)
def test_a_command_with_no_server(line):
    done = run(line)
    assert (done.returncode, bool(done.stdout)) == (0, True), done.stderr


def test_commands_for_a_service_that_runs_elsewhere(service):
    for line in (f"survey --count 2 --prefix no-unix --url {service.url}", "jobs", "store stats"):
        assert run(line, REDIS_URL=service.redis_url).returncode == 0


def test_serve_says_what_it_needs(tmp_path):
    done = run(f"serve --data-dir {tmp_path}")
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert "needs Linux or macOS" in done.stderr
