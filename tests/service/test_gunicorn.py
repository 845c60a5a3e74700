"""Our few changes to gunicorn's threaded worker, and what they take for granted in it."""

import json
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from http.client import HTTPResponse
from select import select
from urllib.parse import urlsplit

import psutil
import pytest

from easthaven.runtime import gunicorn_config, listening
from harness.service import NO_STORE, Service, environment, eventually, shortened

HEALTH = b"GET /healthz HTTP/1.1\r\nHost: x\r\n\r\n"
STALLED = b"GET /v1/ru"
LARGE_FILE = "/docs/swagger-ui-bundle.js"


@pytest.fixture(scope="module")
def api(tmp_path_factory):
    """Has one process, so that whatever holds it up holds up every client."""
    settings = {"EASTHAVEN_API_PROCESSES": "1"}
    with Service(tmp_path_factory.mktemp("api"), workers=0, **settings) as service:
        yield service


@pytest.fixture(scope="module")
def hasty(tmp_path_factory):
    settings = {"EASTHAVEN_API_PROCESSES": "1", **shortened(for_a_request=0.3)}
    with Service(tmp_path_factory.mktemp("hasty"), workers=0, **settings) as service:
        yield service


def client_of(service, sent):
    client = socket.create_connection(("127.0.0.1", urlsplit(service.url).port), 20)
    client.sendall(sent)
    return client


def answer_to(client):
    answer = HTTPResponse(client)
    answer.begin()
    return answer, answer.read()


def outlast_a_deadline(service):
    with client_of(service, STALLED) as client:
        assert client.recv(1) == b""


@pytest.mark.parametrize("earlier", [0, 1], ids=["at once", "on a kept connection"])
@pytest.mark.parametrize(
    ("sent", "answer"),
    [
        (STALLED, b""),
        (b"POST /v1/replays HTTP/1.1\r\nHost: x\r\nContent-Length: 9\r\n\r\n{", b"HTTP/1.1 400"),
    ],
    ids=["in the head", "in the body"],
)
def test_a_client_that_stalls_is_cut_off(hasty, earlier, sent, answer):
    with kept_connection(hasty) if earlier else client_of(hasty, b"") as client:
        client.sendall(sent)
        assert client.recv(12) == answer


def test_a_download_may_outlast_the_time_for_reading_a_request(hasty):
    with hasty.more_workers(1) as supervisor, ThreadPoolExecutor(1) as pool:
        location = hasty.submit("surveys", {"player": "fair", "count": 3})
        hasty.ended(location)
        workers = psutil.Process(supervisor.pid).children()
        for worker in workers:
            worker.suspend()
        try:
            download = pool.submit(hasty.get, f"{location}/deals?include=moves")
            # It waits for a worker to play the games again, and now and then looks for its client.
            for _ in range(8):
                outlast_a_deadline(hasty)
        finally:
            for worker in workers:
                worker.resume()
        rows = list(map(json.loads, download.result().text.splitlines()))
    assert [len(row["line"]) == row["moves"] for row in rows] == [True] * 3


def kept_connection(service):
    """On a busy machine even a whole request may pass so short a deadline, and is tried again."""

    def if_kept():
        client = client_of(service, HEALTH)
        assert answer_to(client)[0].status == 200
        outlast_a_deadline(service)
        if not select([client], [], [], 0)[0]:
            return client
        client.close()

    return eventually(if_kept)


def test_the_deadline_is_a_requests_and_not_its_connections(hasty):
    with kept_connection(hasty) as client:
        outlast_a_deadline(hasty)
        client.sendall(HEALTH)
        assert answer_to(client)[0].status == 200


def test_the_deadline_cuts_no_answer_short(hasty):
    with socket.socket() as client:
        # With small segments the server's buffer is small too, and cannot take the whole answer.
        client.setsockopt(socket.IPPROTO_TCP, socket.TCP_MAXSEG, 1000)
        client.settimeout(20)
        client.connect(("127.0.0.1", urlsplit(hasty.url).port))
        client.sendall(f"GET {LARGE_FILE} HTTP/1.1\r\nHost: x\r\n\r\n".encode())
        assert client.recv(1, socket.MSG_PEEK)
        outlast_a_deadline(hasty)
        assert answer_to(client)[1] == hasty.get(LARGE_FILE).content


def test_clients_that_are_slow_to_close_hold_up_no_one_and_leave_nothing_open(api):
    """gunicorn alone would wait 2 s for each in turn, which is longer than a client here waits."""
    [process] = [each for each in api.processes("gunicorn") if not each.children()]
    closing = b"GET /healthz HTTP/1.1\r\nHost: x\r\nConnection: close\r\n\r\n"
    assert api.get("/healthz").ok
    files = process.num_fds()
    with ExitStack() as stack:
        clients = [stack.enter_context(client_of(api, closing)) for _ in range(40)]
        for client in reversed(clients):
            assert answer_to(client)[0].status == 200
        eventually(lambda: process.num_fds() <= files, 20)
        assert [client.recv(1) for client in clients] == [b""] * 40
        with client_of(api, HEALTH) as client:
            assert answer_to(client)[0].status == 200


def test_a_request_that_is_left_unread_does_not_reset_its_connection(api):
    """A reset may cost the client the answer."""
    head = b"POST /v1/replays HTTP/1.1\r\nHost: x\r\nContent-Length: 999999\r\n\r\n"
    with client_of(api, head + bytes(30_000)) as client:
        answer, body = answer_to(client)
        assert (answer.status, json.loads(body)["code"]) == (413, "too_large")
        assert client.recv(1) == b""
        assert client.getsockopt(socket.SOL_SOCKET, socket.SO_ERROR) == 0


@pytest.mark.parametrize(
    "sent",
    [
        b"s3cret\r\n\r\n",
        b"GET /?s3cret HTTP/9\r\n\r\n",
        b"GET /?s3cret" + b"7" * 9000 + b" HTTP/1.1\r\n\r\n",
        b"GET / HTTP/1.1\r\nHost: x\r\ns3cret\r\n\r\n",
        b"GET /?s3cret HTTP/1.1\r\nHost: x\r\n" + b"A: b\r\n" * 200 + b"\r\n",
        b"POST /?s3cret HTTP/1.1\r\nHost: x\r\nContent-Length: -1\r\n\r\n",
    ],
    ids=["no request", "version", "long line", "header", "many headers", "length"],
)
def test_bad_http_gets_a_problem_and_a_log_line_that_quotes_none_of_it(api, sent):
    with client_of(api, sent) as client:
        answer, body = answer_to(client)
        assert client.recv(1) == b""
    assert (answer.status, json.loads(body)["code"]) == (400, "bad_http")
    assert answer.headers["Content-Type"] == "application/problem+json"
    assert api.log.count(answer.headers["X-Request-Id"]) == 1
    assert "s3cret" not in api.log
    assert "Traceback" not in api.log


@pytest.mark.parametrize("path", [LARGE_FILE, "/openapi.json"])
def test_a_client_that_never_reads_is_cut_off(monkeypatch, path):
    monkeypatch.setenv(*shortened(for_a_reader=1).popitem())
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
