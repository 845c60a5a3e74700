"""The wheel that `make dist` builds, run from elsewhere with no compiler, and the Docker files."""

import re
import shutil
import subprocess
import sys
import sysconfig
import tarfile
from pathlib import Path

import pytest
import yaml

from harness.operations import DOCUMENT
from harness.service import Service, shell_environment
from tests.support.local import run

ROOT = Path(__file__).parent.parent


def output(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.mark.skipif(sys.platform != "linux", reason="the wheel is for Linux")
def test_an_installed_copy_solves_and_serves(tmp_path, monkeypatch):
    source = tmp_path / "source"
    names = output("git", "ls-files", "-co", "--exclude-standard", cwd=ROOT).splitlines()
    # Cython goes by the times of files, and does not write again the C that `make` left up to date.
    for name in [*names, *(file.relative_to(ROOT) for file in ROOT.glob("service/**/*.c"))]:
        if (ROOT / name).exists():
            (source / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy2(ROOT / name, source / name)
    monkeypatch.setenv("CFLAGS", "-O0")
    output("sh", "scripts/dist.sh", cwd=source, env=shell_environment())
    [wheel] = (source / "dist").glob("*.whl")
    assert "manylinux_2_17" in wheel.name
    with tarfile.open(*(source / "dist").glob("*.tar.gz")) as sdist:
        packed = {name.partition("/")[2] for name in sdist.getnames()}
    assert {str(file.relative_to(ROOT)) for file in ROOT.glob("service/**/*.p[xy][dx]")} <= packed

    venv, programs = tmp_path / "venv", tmp_path / "programs"
    programs.mkdir()
    (programs / "redis-server").symlink_to(shutil.which("redis-server"))
    monkeypatch.setenv("PATH", str(programs))
    output(sys.executable, "-m", "venv", "--without-pip", venv)
    output(sys.executable, "-m", "pip", "--python", venv, "install", "--no-deps", wheel)
    shutil.rmtree(source)
    # Lends the dependencies. A folder named in a .pth file does not bring its own .pth files, so
    # the checkout stays out of reach.
    [packages] = venv.glob("lib/*/site-packages")
    (packages / "dependencies.pth").write_text(sysconfig.get_path("purelib"))

    monkeypatch.chdir(tmp_path)
    found = output(venv / "bin/python", "-c", "import easthaven; print(easthaven.__file__)")
    assert found.startswith(str(venv))
    assert "1: winnable" in output(venv / "bin/easthaven", "solve", "1")
    proof = output(venv / "bin/easthaven", "prove", "25", "--json")
    assert "Proven" in output(venv / "bin/easthaven", "check", "-", input=proof)
    with Service(tmp_path, workers=1, command=[str(venv / "bin/easthaven")]) as service:
        assert service.result("solves", {"seed": 1})["verdict"] == "winnable"
        assert service.get("/docs").ok
        assert service.get("/openapi.json").json() == DOCUMENT


def test_compose_keeps_redis_private_and_checks_every_service():
    services = yaml.safe_load((ROOT / "docker-compose.yml").read_text())["services"]
    assert [name for name, service in services.items() if "ports" in service] == ["api"]
    assert services["redis"]["volumes"]
    assert re.search(r"--maxmemory \S+ --maxmemory-policy noeviction", services["redis"]["command"])
    assert all("healthcheck" in service for service in services.values())
    assert "\nUSER easthaven\n" in (ROOT / "Dockerfile").read_text()


def test_the_image_gets_the_openapi_document():
    assert "\n!openapi.yaml\n" in (ROOT / ".dockerignore").read_text()
    assert "\nCOPY openapi.yaml service/easthaven/api/\n" in (ROOT / "Dockerfile").read_text()


def test_compose_waits_for_redis_to_load():
    services = yaml.safe_load((ROOT / "docker-compose.yml").read_text())["services"]
    assert services["redis"]["healthcheck"]["start_period"].endswith("h")


def test_the_images_default_command_has_a_redis_and_a_folder_for_it(tmp_path):
    last_stage = (ROOT / "Dockerfile").read_text().rpartition("\nFROM ")[2]
    assert 'CMD ["serve"' in last_stage
    assert re.search(r"apt-get install .* redis-server", last_stage)
    assert re.search(r"install -d -o easthaven .* (/\w+)\n(?s:.*)XDG_DATA_HOME=\1\n", last_stage)
    assert str(tmp_path) in run("jobs", settings={"XDG_DATA_HOME": str(tmp_path)}).stderr
