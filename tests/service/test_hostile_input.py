import json
import socket
from contextlib import ExitStack
from http.client import HTTPResponse
from urllib.parse import urlsplit

import pytest

import easthaven
from harness.service import Service, eventually

POSTS = ["replays", "solves", "proofs", "reviews", "surveys", "hints", "deals", "games"]


@pytest.mark.parametrize(
    ("body", "status"),
    [
        (b"[" * 100_000, 400),
        (b'{"rules":' * 20_000, 400),
        (b'{"rules":' + b"[" * 800 + b"]" * 800 + b"}", 422),
        (b'{"rules":' + b"9" * 200_000 + b"}", 422),
        (b'{"rules":1e999999}', 422),
        (b'{"rules":NaN}', 400),
        (b'{"rules":"\\ud800"}', 422),
        (b'{"\\udfff\\n":1}', 422),
        (b'{"rules":{"\\ud800":[]}}', 422),
        (b'{"rules":"open","rules":"loose"}', 422),
        (b'{"rules":"\xff"}', 400),
        (b"null", 422),
        (json.dumps({f"field{n}": 1 for n in range(10_000)}).encode(), 422),
        (b"{}".ljust(256 * 1024 + 1), 413),
    ],
    ids=lambda value: repr(value)[:24],
)
def test_each_gets_a_short_answer(service, body, status):
    for route in POSTS:
        answer = service.post(f"/v1/{route}", data=body)
        assert answer.status_code == status, route
        assert len(answer.content) < 5000
        assert status != 413 or answer.headers["Connection"] == "close"


def test_the_limit_holds_for_a_chunked_body_to_the_byte(service):
    body = b'{"seed": 1}'.ljust(256 * 1024)
    assert service.post("/v1/replays", data=iter([body[:9], body[9:]])).status_code == 200
    assert service.post("/v1/replays", data=iter([body, b" "])).json()["code"] == "too_large"


def test_a_byte_order_mark_and_crlf_change_nothing(service):
    game = {"seed": 1, "moves": ["2♣-2"]}
    saved = json.dumps(game, indent=1, ensure_ascii=False).replace("\n", "\r\n").encode("utf-8-sig")
    assert (
        service.post("/v1/replays", data=saved).json() == service.post("/v1/replays", game).json()
    )


def test_ten_thousand_moves(service):
    moves = [*easthaven.solve(1, rules="open").solution]
    last = moves.pop()[:2]
    here = next(m for m in easthaven.replay(1, moves, rules="open").legal_moves if m[-1] != "F")
    moves += [here]
    there = next(m for m in easthaven.replay(1, moves, rules="open").legal_moves if m[-1] != "F")
    moves = [*(moves + [there, here] * 5000)[:9999], f"{last}-F"]
    game = {"seed": 1, "rules": "open", "moves": moves}
    assert service.post("/v1/replays", game).json()["status"] == "won"
    assert service.result("reviews", game)["winnable_until"] == 10_000
    too_many = service.post("/v1/replays", game | {"moves": [*moves, "deal"]})
    assert "the limit is 10,000" in too_many.json()["detail"]


def connect(service, stack, sent):
    address = urlsplit(service.url)
    client = stack.enter_context(socket.create_connection((address.hostname, address.port), 20))
    client.sendall(sent)
    return client


def test_a_badly_chunked_body_is_a_400(service):
    head = b"POST /v1/replays HTTP/1.1\r\nHost: x\r\nTransfer-Encoding: chunked\r\n\r\n"
    with ExitStack() as stack:
        assert connect(service, stack, head + b"zz\r\n{}\r\n").recv(99).startswith(b"HTTP/1.1 400")


def test_what_is_not_even_http_gets_a_problem_too(service):
    answer = service.get("/v1/deals/" + "7" * 9000)
    assert (answer.status_code, answer.json()["code"]) == (400, "bad_http")


def test_slow_clients_and_waits_starve_no_one(tmp_path):
    with Service(tmp_path, workers=0, EASTHAVEN_API_PROCESSES="1") as service, ExitStack() as stack:
        location = service.submit("solves", {"seed": 1})
        for stalled in [
            b"",
            b"GET /v1/ru",
            b"POST /v1/replays HTTP/1.1\r\nHost: x\r\nContent-Length: 99\r\n\r\n{",
            b"GET /healthz HTTP/1.1\r\nHost: x\r\nConnection: close\r\n\r\n",
        ] * 60:
            connect(service, stack, stalled)
        waiting = f"GET {location}?wait=30 HTTP/1.1\r\nHost: x\r\n\r\n".encode()
        waiters = [connect(service, stack, waiting) for _ in range(512 + 20)]
        eventually(lambda: service.log.count("GET /v1/solves/{job_id} 200") == 20)
        assert service.post("/v1/replays", {"seed": 1}).ok
        # The waits are still held, and all end with the job.
        assert service.log.count("GET /v1/solves/{job_id} 200") == 20
        service.delete(location)
        assert sum(b"cancelled" in body_of(waiter) for waiter in waiters) == 512


def body_of(client):
    answer = HTTPResponse(client)
    answer.begin()
    return answer.read()
