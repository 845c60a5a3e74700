"""Requests that are sent again under an `Idempotency-Key`."""

import re
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from itertools import count
from uuid import uuid4

import pytest
import requests

from easthaven.api.factory import create_app
from easthaven.apps import ApiKey
from easthaven.config import Settings
from easthaven.store.scripts import Scripts
from harness.games import Playing
from harness.operations import OPERATIONS
from harness.service import (
    LAB,
    ORIGIN,
    SHOP,
    SHOPS_OTHER_KEY,
    bearing,
    free_port,
    own_redis,
)
from tests.support.local import LocalService, run

MAKERS = {
    "solve": ("solves", lambda unique: {"seed": unique, "budget": 9}),
    "proof": ("proofs", lambda _: {"seed": 25}),
    "review": ("reviews", lambda _: {"seed": 25}),
    "rating": ("ratings", lambda _: {"seed": 25}),
    "survey": ("surveys", lambda _: {"count": 1}),
    "deal": ("deals", lambda _: {}),
    "winnable deal": ("deals", lambda _: {"winnable": True, "rules": "loose"}),
    "game": ("games", lambda unique: {"player": unique}),
    "attempt": ("games", lambda unique: {"name": unique, "player": unique}),
}


def new_key():
    return {"Idempotency-Key": str(uuid4())}


def request_for(maker):
    resource, body = MAKERS[maker]
    return f"/v1/{resource}", body(uuid4().hex)


def what_it_made(answer):
    assert answer.ok, answer.text
    return answer.json().get("id") or answer.json()["seed"]


def test_it_is_documented_on_every_post_that_makes_something():
    with_the_header = {each.path for each in OPERATIONS if "Idempotency-Key" in each.headers}
    assert with_the_header == {request_for(maker)[0] for maker in MAKERS}
    for operation in OPERATIONS:
        for status, answer in operation.responses.items():
            is_declared = "Idempotent-Replayed" in answer.get("headers", ())
            assert is_declared == ("Idempotency-Key" in operation.headers and status < "300")


@pytest.mark.parametrize("maker", MAKERS)
def test_racing_and_later_requests_make_one(keyed, maker):
    (path, body), key = request_for(maker), new_key()

    def send(_):
        return requests.post(keyed.url + path, json=body, headers=SHOP | key, timeout=60)

    with ThreadPoolExecutor(12) as pool:
        answers = list(pool.map(send, range(24)))
    assert sum("Idempotent-Replayed" not in answer.headers for answer in answers) == 1
    answers.append(keyed.post(path, body, headers=SHOPS_OTHER_KEY | key))
    [made] = set(map(what_it_made, answers))
    if path == "/v1/games":
        assert {answer.status_code for answer in answers} == {201}
        assert len(keyed.get(f"{path}?player={body['player']}").json()["games"]) == 1
        for answer in answers:
            assert keyed.get(f"{path}/{made}", headers=bearing(answer.json()["token"])).ok
    others = keyed.post(path, body, headers=LAB | key)
    assert (others.ok, made in others.text) == (True, False)


def test_it_is_given_as_it_is_now_however_the_request_is_spelt(keyed):
    key = new_key()
    first = keyed.post("/v1/solves", {"seed": "as-it-is-now", "rules": "loose"}, headers=key)
    keyed.ended(first.headers["Location"])
    quoted = {"Idempotency-Key": f'"{key["Idempotency-Key"]}"'}
    text = '{ "rules":"loose","budget":null,\n"seed":"as-it-is-now"}'
    again = keyed.post("/v1/solves?wait=1", data=text, headers=quoted)
    assert (again.json()["id"], again.json()["state"]) == (first.json()["id"], "done")
    assert again.headers["Location"] == first.headers["Location"]

    game = keyed.post("/v1/games", {"seed": 1}, headers=(key := new_key())).json()
    keyed.post(f"/v1/games/{game['id']}/moves", {"version": 0, "moves": "deal"})
    assert keyed.post("/v1/games", {"seed": 1}, headers=key).json()["moves"] == ["deal"]


@pytest.mark.parametrize("maker", MAKERS)
def test_a_key_with_another_body_or_route_is_refused(keyed, maker):
    (path, body), key = request_for(maker), new_key()
    made = what_it_made(keyed.post(path, body, headers=key))
    other_route = "/v1/games" if path == "/v1/deals" else "/v1/deals"
    for other in [(path, body | {"rules": "pysol"}), (other_route, {})]:
        answer = keyed.post(*other, headers=key)
        assert (answer.status_code, answer.json()["code"]) == (422, "key_reused")
    assert what_it_made(keyed.post(path, body, headers=key)) == made


def test_a_solve_that_a_stored_verdict_answers_uses_its_key_too(tmp_path):
    with LocalService(tmp_path, workers=1) as service:
        service.result("solves", {"seed": 1})
        key = new_key()
        for replayed in (None, "true"):
            answer = service.post("/v1/solves", {"seed": 1}, headers=key)
            assert answer.json()["id"] is None
            assert answer.headers.get("Idempotent-Replayed") == replayed
        assert service.post("/v1/solves", {"seed": 2}, headers=key).json()["code"] == "key_reused"
        service.redis.delete(*service.redis.keys("easthaven:v:*"))
        jobs = {what_it_made(service.post("/v1/solves", {"seed": 1}, headers=key)) for _ in "12"}
        assert len(jobs) == 1


def test_a_refused_request_leaves_its_key_unused_and_a_full_queue_refuses_no_repeat(tmp_path):
    with LocalService(tmp_path, workers=0, EASTHAVEN_MAX_QUEUED="1") as service:
        first, second = new_key(), new_key()
        job = service.post("/v1/solves", {"seed": 1}, headers=first)
        Playing(service, name="fixed", player="first")
        for path, body, code in [
            ("/v1/solves", {"seed": 2}, "queue_full"),
            ("/v1/solves", {"seed": 1, "moves": "QS-1"}, "illegal_move"),
            ("/v1/solves", {"colour": 1}, "invalid_request"),
            ("/v1/games", {"name": "fixed", "player": "p", "undo": True}, "other_terms"),
        ]:
            assert service.post(path, body, headers=second).json()["code"] == code
        assert service.post("/v1/solves", {"seed": 1}, headers=first).json() == job.json()
        assert service.post("/v1/games", {}, headers=second).status_code == 201


def test_a_resumed_attempt_stays_that_and_its_token_is_made_to_work_again(keyed):
    named, key = {"name": "resumed-twice", "player": "p"}, new_key()
    game = Playing(keyed, **named)
    assert keyed.post("/v1/games", named, headers=key).status_code == 200
    for _ in range(20):
        Playing(keyed, **named)
    again = keyed.post("/v1/games", named, headers=key)
    assert (again.status_code, again.headers["Idempotent-Replayed"]) == (200, "true")
    assert keyed.get(game.path, headers=bearing(again.json()["token"])).ok


@pytest.mark.parametrize(("maker", "code"), [("game", "not_found"), ("attempt", "already_played")])
def test_a_receipt_holds_no_secret_lasts_a_day_and_brings_no_game_back(keyed, maker, code):
    (path, body), key = request_for(maker), new_key()
    game = keyed.post(path, body, headers=key).json()
    [(name, value)] = [
        (name, value)
        for name in keyed.redis.keys("easthaven:app:shop:receipt:*")
        if game["id"].encode() in (value := keyed.redis.get(name))
    ]
    assert re.fullmatch(rb"\d{13},[\w-]{22},[0-9a-f]{32},[0-9a-f]{24}", value)
    for secret in (body["player"], key["Idempotency-Key"], game["token"][-32:]):
        assert secret.encode() not in name + value + keyed.log.encode()
    assert 86_300 < keyed.redis.ttl(name) <= 86_400

    assert keyed.delete(f"{path}?player={body['player']}").json() == {"erased": 1}
    assert keyed.post(path, body, headers=key).json()["code"] == code
    assert keyed.get(f"{path}?player={body['player']}").json()["games"] == []


def test_with_no_keys_a_key_is_long_and_belongs_to_an_address(service):
    client = create_app(Settings(redis_url=service.redis_url)).test_client()

    def start(key, address="10.0.0.1"):
        options = {"headers": {"Idempotency-Key": key}, "environ_base": {"REMOTE_ADDR": address}}
        return client.post("/v1/games", json={}, **options).json

    key = uuid4().hex
    own, strangers = start(key), start(key, "10.0.0.2")
    assert (start(key)["token"], strangers["id"] != own["id"]) == (own["token"], True)
    for short in (key[:31], f'"{key[:31]}"'):
        assert "Idempotency-Key: must have 32 characters" in start(short)["detail"]


@pytest.mark.parametrize("key", ["", '""', "é" * 40, "k" * 256])
def test_what_is_no_key(keyed, key):
    answer = keyed.post("/v1/deals", {}, headers={"Idempotency-Key": key})
    assert (answer.status_code, answer.json()["errors"][0]["field"]) == (422, "Idempotency-Key")


def test_an_allowed_page_may_send_it(keyed):
    asking = {"Origin": ORIGIN, "Access-Control-Request-Method": "POST"}
    asking["Access-Control-Request-Headers"] = "idempotency-key"
    preflight = keyed.session.options(f"{keyed.url}/v1/games", headers=asking)
    assert preflight.headers["Access-Control-Allow-Headers"] == "idempotency-key"
    answer = keyed.post("/v1/deals", {}, headers={"Origin": ORIGIN, "Idempotency-Key": "1"})
    assert "Idempotent-Replayed" in answer.headers["Access-Control-Expose-Headers"]


class Killed(BaseException):
    pass


@pytest.mark.parametrize("maker", ["survey", "game", "attempt"])
def test_a_process_that_dies_after_any_of_its_writes_has_made_one_at_most(tmp_path, maker):
    path, body = request_for(maker)
    with own_redis(tmp_path, port := free_port()):
        for scripts in count(1):
            app = create_app(Settings(redis_url=f"redis://127.0.0.1:{port}/{scripts}"))
            client, key, left = app.test_client(), new_key(), [None] * scripts

            def call_and_die(*arguments, call=Scripts.call, left=left):
                reply = call(*arguments)
                left.pop()
                if not left:
                    raise Killed
                return reply

            with pytest.MonkeyPatch.context() as patch:
                patch.setattr(Scripts, "call", call_and_die)
                with suppress(Killed):
                    client.post(path, json=body, headers=key)
            made = client.post(path, json=body, headers=key).json["id"]
            stored = app.extensions["easthaven"].all_jobs.store.redis
            [only] = stored.keys("easthaven:job:*") + stored.keys("easthaven:game:*")
            assert only.decode().endswith(made)
            if left:  # This request outlived all its writes.
                break
    assert scripts > 1


def test_receipts_are_backed_up_and_follow_a_key_that_is_named(tmp_path):
    sent = [
        (*request_for(maker), new_key() | bearing("key")) for maker in ("deal", "game", "proof")
    ]
    with LocalService(tmp_path / "old", workers=0, EASTHAVEN_API_KEYS="key") as old:
        made = [what_it_made(old.post(path, body, headers=key)) for path, body, key in sent]
        assert old.redis.keys(f"*:{ApiKey('key').bare_name}:receipt:*")
        run("store", "backup", tmp_path / "backup", "--data-dir", old.data_dir)
    done = run("store", "restore", tmp_path / "backup", "--data-dir", tmp_path / "data")
    assert done.returncode == 0, done.stderr
    with LocalService(tmp_path, workers=0, EASTHAVEN_API_KEYS="shop=key") as new:
        assert [what_it_made(new.post(path, body, headers=key)) for path, body, key in sent] == made
        lifetimes = list(map(new.redis.ttl, new.redis.keys("*:shop:receipt:*")))
        assert [round(each / 3600) for each in lifetimes] == [24] * 3
