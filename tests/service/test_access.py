import socket
import stat
from functools import cache

import pytest

from easthaven.api.factory import create_app
from easthaven.config import Settings
from harness.nginx import behind_nginx
from harness.service import NO_STORE, Service, eventually, free_port, own_redis
from tests.support.local import run

GAMES = "https://games.example"
KEY = {"Authorization": "Bearer s3cret-one"}


@pytest.fixture(scope="module")
def guarded(tmp_path_factory):
    settings = {"EASTHAVEN_API_KEYS": "s3cret-one, s3cret-two", "EASTHAVEN_CORS_ORIGINS": GAMES}
    with Service(tmp_path_factory.mktemp("guarded"), workers=1, **settings) as service:
        yield service


def test_every_v1_route_and_the_metrics_need_a_key(guarded):
    document = guarded.get("/openapi.json").json()
    routes = [(m, p) for p, item in document["paths"].items() for m in item if m != "parameters"]
    assert len(routes) > 15
    for method, path in routes:
        answer = guarded.session.request(method, guarded.url + path)
        assert answer.status_code == (200 if path in ("/healthz", "/readyz") else 401), path
        if answer.status_code == 401:
            promised = document["paths"][path][method]["responses"]["401"]["headers"]
            challenge = promised["WWW-Authenticate"]["example"]
            assert answer.headers["WWW-Authenticate"] == challenge == 'Bearer realm="easthaven"'
    assert guarded.get("/").ok
    assert guarded.get("/docs").ok


@pytest.mark.parametrize(
    ("header", "status"),
    [
        ("Bearer s3cret-one", 200),
        ("bearer  s3cret-two", 200),
        ("Bearer s3cret", 401),
        ("Bearer s3cret-one, s3cret-two", 401),
        ("Bearer ", 401),
        ("Bearer \xe9", 401),
        ("Basic s3cret-one", 401),
    ],
)
def test_keys_are_checked_and_never_logged(guarded, header, status):
    answer = guarded.get("/v1/rules?key=s3cret-one", headers={"Authorization": header})
    assert answer.status_code == status
    assert answer.headers["X-Request-Id"] in guarded.log
    assert "s3cret" not in guarded.log + answer.text


@pytest.mark.parametrize(
    "origin", ["https://evil.example", GAMES + ".evil", "null", "https://gamesxexample"]
)
def test_a_strange_origin_can_change_and_read_nothing(guarded, origin):
    headers = KEY | {"Origin": origin}
    for answer in (
        guarded.post("/v1/solves", {"seed": 1}, headers=headers),
        guarded.delete("/v1/solves/x", headers=headers),
    ):
        assert (answer.status_code, answer.json()["code"]) == (403, "origin_not_allowed")
    assert "Access-Control-Allow-Origin" not in guarded.get("/v1/rules", headers=headers).headers


def test_our_own_and_allowed_origins_may_call(guarded):
    assert guarded.post("/v1/replays", {"seed": 1}, headers=KEY | {"Origin": guarded.url}).ok
    asking = {
        "Access-Control-Request-Method": "POST",
        "Access-Control-Request-Headers": "authorization",
    }
    preflight = guarded.session.options(
        f"{guarded.url}/v1/solves", headers=asking | {"Origin": GAMES}
    )
    assert preflight.ok
    assert preflight.headers["Access-Control-Allow-Headers"] == "authorization"
    for headers, status in [(KEY, 200), ({}, 401)]:
        answer = guarded.get("/v1/deals/1", headers=headers | {"Origin": GAMES})
        assert (answer.status_code, answer.headers["Access-Control-Allow-Origin"]) == (
            status,
            GAMES,
        )
        assert "Location, Retry-After" in answer.headers["Access-Control-Expose-Headers"]
    # A deal is cached for ever, and the answer for one origin must not serve another.
    assert "Origin" in guarded.get("/v1/deals/1", headers=KEY).headers["Vary"]


def test_no_origin_is_allowed_by_default(service):
    assert service.post("/v1/replays", {"seed": 1}, headers={"Origin": GAMES}).status_code == 403
    assert "default-src 'none'" in service.get("/").headers["Content-Security-Policy"]


def test_the_private_redis_is_its_owners_alone(service):
    paths = [service.data_dir, *service.data_dir.rglob("*")]
    assert {"redis.sock", "appendonlydir"} <= {path.name for path in paths}
    assert not [path for path in paths if stat.S_IMODE(path.stat().st_mode) & 0o077]
    assert service.redis.config_get("port") == {"port": "0"}


def test_listening_beyond_loopback_with_no_keys_gets_a_warning(tmp_path, service):
    with Service(tmp_path, "--host", "0.0.0.0", workers=0) as exposed:
        assert "warning: listening on 0.0.0.0 with no keys" in exposed.log
    assert "warning" not in service.log


def test_the_redis_password_is_never_shown(tmp_path):
    port = free_port()
    url = f"redis://:s3cret@127.0.0.1:{port}"
    with Service(tmp_path, workers=1, REDIS_URL=url) as service:
        said = service.get("/readyz").text
        with own_redis(tmp_path, port, "--requirepass", "s3cret"):
            eventually(lambda: service.get("/readyz").ok)
            for wrong in (url.replace("s3cret", "s3cret2"), url.replace("s3cret", "s3cret/#?")):
                done = run("worker", settings={"REDIS_URL": wrong})
                assert done.returncode == 2
                said += done.stderr
        assert not service.processes("s3cret")
        assert "s3cret" not in said + service.log


def test_a_full_queue_refuses_jobs_and_still_serves_verdicts(tmp_path):
    with Service(
        tmp_path, workers=0, EASTHAVEN_MAX_QUEUED="2", EASTHAVEN_MAX_BUDGET="5000"
    ) as service:
        with service.more_workers(1):
            service.result("solves", {"seed": 1})
        first = service.submit("solves", {"seed": 2})
        assert service.get(first).json()["request"]["budget"] == 5000
        service.submit("surveys", {"count": 1_000_000})
        for kind, body in [
            ("solves", {"seed": 3}),
            ("surveys", {"count": 1}),
            ("reviews", {"seed": 3}),
        ]:
            answer = service.post(f"/v1/{kind}", body)
            assert (answer.status_code, answer.json()["code"]) == (429, "queue_full")
            assert answer.headers["Retry-After"]
        assert len(service.redis.keys("rq:job:*")) == 2
        assert service.post("/v1/solves", {"seed": 1}).json()["result"]["cached"]
        service.delete(first)
        assert service.post("/v1/solves", {"seed": 3}).status_code == 202


app_with = cache(create_app)


def answer_for(path, settings, method="GET", **headers):
    settings = Settings.from_environment(settings | {"REDIS_URL": NO_STORE})
    return app_with(settings).test_client().open(path, method=method, headers=headers, data="{}")


@pytest.mark.parametrize(
    ("host", "path", "status"),
    [
        ("games.example", "/", 200),
        ("Games.Example.:8443", "/v1/rules", 200),
        ("[::1]:8000", "/v1/rules", 200),
        ("a.b.example", "/v1/rules", 200),
        ("b.example", "/v1/rules", 200),
        ("10.0.0.7:8000", "/healthz", 200),
        ("10.0.0.7:8000", "/v1/rules", 400),
        ("rebound.example", "/healthz", 400),
        ("rebound.example", "/", 400),
        ("ab.example", "/v1/rules", 400),
        ("a.games.example", "/v1/rules", 400),
        ("games.example.rebound.example", "/v1/rules", 400),
    ],
)
def test_only_the_named_hosts_are_answered(host, path, status):
    hosts = {"EASTHAVEN_HOSTS": "GAMES.example:443, .b.example, [::1]"}
    answer = answer_for(path, hosts, Host=host)
    assert answer.status_code == status
    assert status == 200 or answer.json["code"] == "host_not_allowed"


@pytest.mark.parametrize(
    "host", ["127.0.0.1:8000", "10.0.0.7", "[::1]:80", "localhost", "Api:8000"]
)
def test_with_no_keys_and_no_hosts_an_address_or_a_plain_name_is_answered(host):
    assert answer_for("/v1/rules", {}, Host=host).status_code == 200


@pytest.mark.parametrize(
    "host", ["rebound.example:8000", "127.0.0.1.example", "a.localhost", "é.example"]
)
def test_but_no_name_that_a_page_could_point_at_us(host):
    for path in ("/", "/v1/rules", "/healthz"):
        answer = answer_for(path, {}, Host=host)
        assert (answer.status_code, answer.json["code"]) == (400, "host_not_allowed")
        assert "EASTHAVEN_HOSTS" in answer.json["detail"]
    assert answer_for("/healthz", {"EASTHAVEN_API_KEYS": "key"}, Host=host).status_code == 200


@pytest.mark.parametrize(
    ("allowed", "sent", "matches"),
    [
        ("https://games.example:443", "https://games.example", True),
        ("http://games.example:80/", "http://games.example", True),
        ("https://games.example:8443", "https://games.example", False),
        ("http://games.example:443", "http://games.example", False),
    ],
)
def test_a_default_port_is_no_part_of_an_origin(allowed, sent, matches):
    answer = answer_for("/v1/deals", {"EASTHAVEN_CORS_ORIGINS": allowed}, "POST", Origin=sent)
    assert answer.status_code == (200 if matches else 403)
    assert ("Access-Control-Allow-Origin" in answer.headers) == matches


def test_the_documented_proxy_names_the_host_when_the_request_has_no_such_header(guarded, tmp_path):
    """HTTP/3 gives the host apart from the headers, as an absolute URL does in HTTP/1.0."""
    with behind_nginx(guarded, tmp_path) as url:
        port = int(url.rpartition(":")[2])

        def status_from(origin):
            headers = f"Origin: {origin}\r\nAuthorization: Bearer s3cret-one\r\nContent-Length: 2"
            with socket.create_connection(("127.0.0.1", port), timeout=30) as client:
                client.sendall(f"POST {url}/v1/deals HTTP/1.0\r\n{headers}\r\n\r\n{{}}".encode())
                return int(client.recv(12)[9:])

        assert status_from(url) == 200
        assert status_from(f"http://127.0.0.1:{port + 1}") == 403
