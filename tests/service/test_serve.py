import signal
import socket

import pytest

from tests.support.service import Service, eventually, free_port, is_gone, own_redis, run


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM])
def test_a_stop_leaves_no_process_and_loses_no_verdict(tmp_path, how):
    with Service(tmp_path / ("a long folder " * 10 + "é%#"), workers=1) as service:
        assert f"curl {service.url}/v1/deals/1" in service.log
        assert service.url.startswith("http://127.0.0.1:")
        result = service.result("solves", {"seed": 1})
        processes = service.processes()
        assert service.stop(how) == 0
        assert all(map(is_gone, processes))
        assert "Traceback" not in service.log
        service.start()
        assert service.post("/v1/solves", {"seed": 1}).json()["result"] == result | {"cached": True}


def refused(*arguments, **settings):
    done = run(*arguments, settings=settings)
    assert done.returncode == 2
    [line] = done.stderr.splitlines()
    return line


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
        ("REDIS_URL", ""),
        ("REDIS_URL", "localhost:6379"),
        ("EASTHAVEN_MAX_BUDGET", "1e6"),
        ("EASTHAVEN_MAX_QUEUED", "-1"),
        ("EASTHAVEN_API_KEYS", ","),
        ("EASTHAVEN_CORS_ORIGINS", "games.example"),
    ],
)
def test_a_bad_setting_is_named(name, value):
    assert name in refused("worker", **{name: value})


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
