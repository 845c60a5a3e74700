"""Who goes first. These tests look at the order of things; `benchmarks/fairness.py` times them."""

import json
import re
import socket
from contextlib import ExitStack

import pytest

import easthaven
from easthaven.api.factory import create_app
from easthaven.api.http.context import Slots
from easthaven.apps import ApiKey
from easthaven.config import Settings
from harness.service import ENDLESS, NO_STORE, Service, eventually, shortened
from harness.tables import reference
from tests.support.local import LocalService, run

KEYS = {"EASTHAVEN_API_KEYS": "ann=key-of-ann,key-of-bob"}
ANN, BOB = ({"Authorization": f"Bearer key-of-{name}"} for name in ("ann", "bob"))
SHORT_TURNS = shortened(of_a_slice=0.02)


def long_solve(number):
    """Too long for the medium lane, and answered by no verdict of a lower number."""
    return ENDLESS | {"budget": 1_500_000 + number}


def submit(service, caller, kind, body):
    answer = service.post(f"/v1/{kind}", body, headers=caller)
    assert answer.status_code == 202, answer.text
    return answer.json()["id"]


def test_small_work_of_every_kind_ends_while_large_work_holds_every_worker(tmp_path):
    with Service(tmp_path, workers=1) as service:
        large = [service.running("solves", ENDLESS)]
        large += [service.submit(kind, ENDLESS) for kind in ("solves", "reviews", "proofs")]
        large += [service.submit("surveys", {"count": 1_000_000, "budget": 10_000_000})]
        assert service.result("solves", {"seed": 1})["verdict"] == "winnable"
        assert service.result("solves", ENDLESS | {"budget": 60_000})["positions"] == 60_000
        assert service.result("surveys", {"count": 10, "rules": "loose"})["deals"] == 10
        assert service.post("/v1/deals", {"winnable": True}).ok
        states = [service.get(location).json()["state"] for location in large]
        assert states == ["running", "queued", "queued", "queued", "queued"]


@pytest.mark.parametrize(
    ("caller", "late"),
    [(BOB, {"budget": 2_000_000}), (ANN, {"budget": 1_000_000})],
    ids=["another caller", "a smaller job of the same caller"],
)
def test_a_late_job_waits_for_one_turn_and_not_for_the_backlog(tmp_path, caller, late):
    with Service(tmp_path, workers=1, **KEYS, **SHORT_TURNS) as service:
        service.session.headers.update(ANN)
        blocker = service.running("solves", ENDLESS)
        backlog = [submit(service, ANN, "solves", long_solve(number)) for number in range(4)]
        # This deal is won after many times a short turn, and long before its budget is spent.
        job = submit(service, caller, "solves", ENDLESS | {"seed": "slow-122"} | late)
        eventually(lambda: service.redis.llen("rq:queue:easthaven-long") == 1)
        eventually(lambda: len(service.redis.keys("rq:job:*-long")) == 6)
        service.delete(blocker)
        assert service.get(f"/v1/solves/{job}?wait=30", headers=caller).json()["state"] == "done"
        ended = eventually(lambda: re.findall(r"job=(\w+) kind=solve state=done", service.log))
        assert ended[0] == job
        assert service.get(f"/v1/solves/{backlog[-1]}").json()["state"] == "queued"


def test_a_review_goes_on_from_turn_to_turn(tmp_path):
    with LocalService(tmp_path, workers=1, **SHORT_TURNS) as service:
        game = ENDLESS | {"moves": "deal " * 5, "budget": 100_000}
        options = ["--rules", "one_card", "--budget", 100_000, "--json"]
        alone = run("review", game["seed"], "-", *options, input=game["moves"])
        assert service.result("reviews", game) == json.loads(alone.stdout)


def test_one_callers_full_queue_is_no_429_for_another(tmp_path):
    with LocalService(tmp_path, workers=0, EASTHAVEN_MAX_QUEUED="1", **KEYS) as service:
        statuses = [
            service.post("/v1/solves", {"seed": 1}, headers=caller).status_code
            for caller in (ANN, ANN, BOB, BOB)
        ]
        assert statuses == [202, 429, 202, 429]
        said = service.get("/metrics", headers=ANN).text + service.log
        assert 'caller_jobs{caller="ann",state="queued"} 1' in said
        assert re.search(f"429 .* caller={ApiKey('key-of-bob').app}", said)
        assert "key-of-" not in said


@pytest.mark.parametrize(("proxies", "statuses"), [("0", [202, 429, 429]), ("1", [202, 202, 429])])
def test_with_no_keys_a_caller_is_an_address(tmp_path, proxies, statuses):
    with LocalService(
        tmp_path, workers=0, EASTHAVEN_MAX_QUEUED="1", EASTHAVEN_PROXIES=proxies
    ) as api:
        assert statuses == [
            api.post("/v1/solves", {"seed": 1}, headers={"X-Forwarded-For": chain}).status_code
            for chain in ("192.0.2.1", "192.0.2.2", "192.0.2.3, 192.0.2.1")
        ]
        api.get("/healthz", headers={"X-Forwarded-For": "fe80::1%forged line"})
        assert "forged" not in api.log


def test_a_search_for_a_deal_stops_when_its_client_has_gone(tmp_path):
    with Service(tmp_path, workers=0) as service:
        body = b'{"winnable": true}'
        with socket.create_connection(("127.0.0.1", int(service.url.rpartition(":")[2]))) as client:
            client.sendall(
                b"POST /v1/deals HTTP/1.1\r\nHost: x\r\nContent-Length: 18\r\n\r\n" + body
            )
            eventually(lambda: service.redis.exists("easthaven:tasks"))
        eventually(lambda: "POST /v1/deals" in service.log)
        assert "kind=find_deal state=cancelled" in service.log
        # Had it not noticed, it would have waited for all of its 10 s.
        assert float(re.search(r"POST /v1/deals \d+ ([\d.]+)ms", service.log)[1]) < 10_000


def test_a_caller_gets_half_of_the_places_at_most():
    places = Slots(for_a_caller=2)
    with ExitStack() as held:
        got = [held.enter_context(places.one_for(caller)) for caller in "aaabbbc"]
        assert got == [True, True, False, True, True, False, False]
    with places.one_for("a") as again:
        assert again


def test_only_costly_checks_and_hints_need_a_place_and_with_none_they_get_429():
    app = create_app(Settings(redis_url=NO_STORE))
    shared, client = app.extensions["easthaven"], app.test_client()
    games = reference("costly_checks.json")
    positions = {name: easthaven.replay(**game).position for name, game in games.items()}

    def answers():
        found = {name: client.post("/v1/replays", json=game) for name, game in games.items()}
        for name, game in games.items():
            body = {"position": positions[name], "rules": game["rules"]}
            found[f"hint for {name}"] = client.post("/v1/hints", json=body)
        return found

    assert {answer.status_code for answer in answers().values()} == {200}
    shared.checks = Slots(for_a_caller=0)
    refused = {name: answer for name, answer in answers().items() if answer.status_code != 200}
    assert "undone" not in refused
    assert set(refused) >= {"stuck", "hint for hard to hint"}
    assert {(a.status_code, a.json["code"]) for a in refused.values()} == {(429, "too_busy")}
