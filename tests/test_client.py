"""The command line's HTTP client, against a server that stands for a proxy."""

import json
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from urllib.parse import unquote

import pytest

from easthaven.cli.client import Client, Refused, ServiceError, Unreachable
from harness.service import free_port


class Proxy(BaseHTTPRequestHandler):
    """`/STATUS` redirects to `/echo`, `/STATUS/TEXT` answers so, and `/echo` tells what came."""

    def do_POST(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0))).decode()
        self.server.methods.append(self.command)
        _, status, *text = self.path.split("/")
        self.server.keys.append(self.headers["Idempotency-Key"])
        if self.server.outages and (status := self.server.outages.pop(0)) == "hang up":
            return
        if status == "echo":
            status, text = 200, [json.dumps([body, self.headers["Authorization"]])]
        self.send_response(int(status))
        self.send_header("Location", "/echo")
        self.send_header("Content-Type", "application/problem+json")
        self.end_headers()
        self.wfile.write(unquote("".join(text)).encode())

    do_GET = do_POST

    def log_message(self, *_):
        pass


@pytest.fixture
def proxy():
    with HTTPServer(("127.0.0.1", 0), Proxy) as server:
        server.methods, server.client = [], Client(f"http://127.0.0.1:{server.server_port}", "key")
        server.keys, server.outages = [], []
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()


@pytest.mark.parametrize("status", [307, 308])
def test_a_redirect_that_keeps_the_request_is_followed(proxy, status):
    assert proxy.client.call("POST", f"/{status}", {"count": 1}) == ['{"count": 1}', "Bearer key"]


@pytest.mark.parametrize("status", [301, 302, 303])
def test_a_post_never_becomes_a_get(proxy, status):
    with pytest.raises(Refused, match=r"redirects to http://.*/echo: correct --url"):
        proxy.client.call("POST", f"/{status}", {"count": 1})
    assert proxy.methods == ["POST"]


@pytest.mark.parametrize("text", ["{}", '{"detail":null}', "[]", "7", "<html>", ""])
def test_an_error_with_no_detail_is_named_by_its_status(proxy, text):
    with pytest.raises(ServiceError, match="answers 502 Bad Gateway"):
        proxy.client.call("GET", f"/502/{text}")


def test_a_problem_gives_its_detail(proxy):
    with pytest.raises(Refused, match=r"^why$"):
        proxy.client.call("GET", '/422/{"detail":"why"}')


def test_a_job_is_sent_again_under_the_same_key_until_it_is_answered(proxy, monkeypatch):
    monkeypatch.setattr("time.sleep", lambda _: None)
    proxy.outages = ["hang up", 502, 503]
    assert proxy.client.submit("/echo", {"count": 1}) == ['{"count": 1}', "Bearer key"]
    proxy.client.submit("/echo", {"count": 1})
    *tries, of_another = proxy.keys
    assert (len(tries), len(set(tries)), of_another in tries) == (4, 1, False)
    assert len(of_another) >= 32


def test_a_job_is_not_sent_again_if_it_is_refused_or_nobody_is_there(proxy):
    with pytest.raises(Refused):
        proxy.client.submit("/422/{}", {})
    with pytest.raises(Unreachable):
        proxy.client.submit("/200/<html>", {})
    with pytest.raises(Unreachable):
        Client(f"http://127.0.0.1:{free_port()}").submit("/", {})
    assert len(proxy.keys) == 2


def test_what_is_no_easthaven(proxy):
    with pytest.raises(ServiceError, match="no Easthaven answers"):
        proxy.client.call("GET", "/200/<html>")
    with pytest.raises(ServiceError, match=r"Connection refused$"):
        Client(f"http://127.0.0.1:{free_port()}").call("GET", "/")
