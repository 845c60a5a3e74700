"""Our few changes to gunicorn's threaded worker."""

import inspect
import socket
import subprocess
import sys
from hashlib import sha256

import psutil
import pytest
from gunicorn import util
from gunicorn.workers.gthread import TConn, ThreadWorker

from easthaven.runtime import gunicorn_config, listening
from tests.support.service import NO_STORE, Service, environment, eventually, free_port, listens

RELIED_ON = [
    ThreadWorker.handle,
    ThreadWorker.handle_error,
    ThreadWorker.finish_request,
    TConn.close,
    util.close_graceful,
]


def test_gunicorn_is_as_it_was_when_our_worker_was_written():
    """If not, read those functions beside runtime/gunicorn_worker.py, and renew the digest."""
    source = "".join(map(inspect.getsource, RELIED_ON))
    assert sha256(source.encode()).hexdigest()[:16] == "0b80963e28ca653b"


def test_a_client_that_stalls_is_cut_off(tmp_path):
    (tmp_path / "hasty.py").write_text(
        "from easthaven.runtime.gunicorn_config import *\n"
        "from easthaven.runtime.gunicorn_worker import Deadlines\n"
        "Deadlines.seconds, workers = 0.1, 1\n"
    )
    port = free_port()
    command = [sys.executable, "-m", "gunicorn", "-c", "hasty.py", "-b", f"127.0.0.1:{port}"]
    with subprocess.Popen(command, cwd=tmp_path, env=environment(REDIS_URL=NO_STORE)) as server:
        try:
            eventually(lambda: listens(port))
            for sent, answer in [
                (b"GET /v1/ru", b""),
                (
                    b"POST /v1/replays HTTP/1.1\r\nHost: x\r\nContent-Length: 9\r\n\r\n{",
                    b"HTTP/1.1 400",
                ),
            ]:
                with socket.create_connection(("127.0.0.1", port), 30) as client:
                    client.sendall(sent)
                    assert client.recv(12) == answer
        finally:
            server.terminate()


@pytest.mark.parametrize("path", ["/docs/swagger-ui-bundle.js", "/openapi.json"])
def test_a_client_that_never_reads_is_cut_off(monkeypatch, path):
    monkeypatch.setattr(listening, "SECONDS_TO_WAIT_FOR_A_READER", 1)
    with listening.listen("127.0.0.1", 0) as listener, socket.socket() as client:
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 4096)
        client.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
        command = [sys.executable, "-m", "gunicorn", "-c", "python:" + gunicorn_config.__name__]
        with subprocess.Popen(
            [*command, "-w", "1", "-b", f"fd://{listener.fileno()}"],
            pass_fds=[listener.fileno()],
            env=environment(REDIS_URL=NO_STORE),
            stderr=subprocess.PIPE,
        ) as server:
            try:
                client.connect(listener.getsockname())
                client.sendall(f"GET {path} HTTP/1.1\r\nHost: x\r\n\r\n".encode())
                assert client.recv(12) == b"HTTP/1.1 200"
                [worker] = psutil.Process(server.pid).children()
                eventually(lambda: not any(each.raddr for each in worker.net_connections()), 20)
            finally:
                server.terminate()
            assert b"Traceback" not in server.stderr.read()


def test_a_killed_api_process_is_one_line_in_the_log(tmp_path):
    with Service(tmp_path, workers=0, EASTHAVEN_API_PROCESSES="1") as service:
        [victim] = [each for each in service.processes("gunicorn") if not each.children()]
        victim.kill()
        eventually(lambda: "SIGKILL" in service.log)
        assert service.get("/healthz").ok
        assert "Traceback" not in service.log
