import os
import shutil
import signal
import socket

import pytest

from easthaven.config import Settings, SetupError
from harness.service import Service, eventually, free_port, is_gone, own_redis
from tests.support.local import refused


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM], ids=["INT", "TERM"])
def test_a_stop_leaves_no_process_and_loses_no_verdict(tmp_path, how):
    folder = tmp_path / ("a long folder " * 10 + "é%#")
    with Service(folder, workers=1) as service:
        assert f"curl {service.url}/v1/deals/1" in service.log
        assert service.url.startswith("http://127.0.0.1:")
        result = service.result("solves", {"seed": 1})
        processes = service.processes()
        assert service.stop(how) == 0
        assert all(map(is_gone, processes))
        assert "Traceback" not in service.log
        service.start()
        assert service.post("/v1/solves", {"seed": 1}).json()["result"] == result | {"cached": True}


def test_a_taken_port(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert "another --port" in refused("serve", "--port", port, "--data-dir", tmp_path)


def test_a_data_folder_in_use_or_unusable(service):
    assert "is using" in refused("serve", "--port", 0, "--data-dir", service.data_dir)
    assert "cannot use" in refused("serve", "--port", 0, "--data-dir", service.folder / "log")
    assert service.get("/readyz").ok


def test_a_missing_redis_server(tmp_path):
    line = refused("serve", "--port", 0, "--data-dir", tmp_path, PATH=str(tmp_path))
    assert "install it" in line


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("REDIS_URL", "localhost:6379"),
        ("EASTHAVEN_MAX_BUDGET", "1e6"),
        ("EASTHAVEN_MAX_QUEUED", "-1"),
        ("EASTHAVEN_API_KEYS", ","),
        ("EASTHAVEN_CORS_ORIGINS", "games.example"),
        ("EASTHAVEN_HOSTS", "https://games.example"),
        ("EASTHAVEN_HOSTS", "*.games.example"),
        ("EASTHAVEN_STORE_LIMIT", "512"),
        ("EASTHAVEN_STORE_LIMIT", "1,5GB"),
    ],
)
def test_a_bad_setting_is_named(name, value):
    assert refused("worker", **{name: value}).startswith(f"easthaven: {name}: ")


def test_a_worker_needs_a_redis():
    assert "set REDIS_URL" in refused("worker", REDIS_URL="")


def test_with_redis_away_games_answer_and_jobs_wait_for_it(tmp_path):
    port = free_port()
    with Service(tmp_path, workers=1, REDIS_URL=f"redis://127.0.0.1:{port}") as service:
        assert service.get("/healthz").ok
        assert service.get("/v1/deals/1").ok
        assert service.post("/v1/replays", {"seed": 1}).ok
        for answer in (service.post("/v1/solves", {"seed": 1}), service.get("/readyz")):
            assert (answer.status_code, answer.json()["code"]) == (503, "store_unavailable")
            assert answer.headers["Retry-After"]
        with own_redis(tmp_path, port):
            eventually(lambda: service.get("/readyz").ok)
            assert service.result("solves", {"seed": 1})["verdict"] == "winnable"


@pytest.mark.parametrize(
    ("address", "advice"),
    [
        ("redis://:secret@127.0.0.1:1?ssl=true", "rediss://"),
        ("unix:///none?ssl_cert_reqs=none", "rediss://"),
        ("rediss://:secret@127.0.0.1:1?ssl=true", "remove the option 'ssl'"),
        ("redis://:secret@127.0.0.1:1?decode_responses=True", "remove the option 'decode_resp"),
        ("redis://:secret@127.0.0.1:1?retry=3", "remove the option 'retry'"),
        ("redis://:secret@127.0.0.1:1?socket_timeout=x", "'socket_timeout'"),
        *(
            (f"redis://:secret@127.0.0.1:1?db=1&{name}={value}", f"remove the option '{name}'")
            for name, value in {
                "timeout": 3,
                "protocol": 3,
                "legacy_responses": "false",
                "encoding": "utf-16",
                "socket_timeout": 0.5,
                "socket_connect_timeout": 60,
                "retry_on_timeout": "true",
                "retry_on_error": "ResponseError",
                "max_connections": 2,
            }.items()
        ),
        ("redis://:secret@127.0.0.1:1?client_name=my%20app", "'client_name'"),
        ("redis://:secret@127.0.0.1:1/db1", "a database's number"),
        ("rediss://:secret@127.0.0.1:1?ssl_cert_reqs=maybe", "maybe"),
    ],
)
def test_an_option_that_redis_url_cannot_have(address, advice):
    with pytest.raises(SetupError, match=advice) as raised:
        Settings.from_environment({"REDIS_URL": address})
    assert "secret" not in str(raised.value)


def test_options_that_it_can():
    address = "rediss://127.0.0.1:1?db=2&ssl_cert_reqs=none&socket_keepalive=true&client_name=a"
    assert Settings.from_environment({"REDIS_URL": address}).redis_url == address


def test_a_locale_that_is_not_installed_does_not_reach_redis(tmp_path):
    """Only Redis 7.2 and later mind, so this stands in for one."""
    wrapper = tmp_path / "redis-server"
    real = shutil.which("redis-server")
    wrapper.write_text(f'#!/bin/sh\n[ -z "$(locale 2>&1 >/dev/null)" ] && exec {real} "$@"\n')
    wrapper.chmod(0o755)
    path = f"{tmp_path}:{os.environ['PATH']}"
    with Service(tmp_path, workers=0, PATH=path, LANG="xx_YY.UTF-8", LC_ALL="") as service:
        assert service.post("/v1/deals", {"name": "a"}).ok
