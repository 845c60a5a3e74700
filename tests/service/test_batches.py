"""Many replays in one request."""

import json
import random
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest
import requests

import easthaven
from easthaven.api.factory import create_app
from easthaven.api.http.context import Slots
from easthaven.api.resources.batches import BatchSchema
from easthaven.apps import ApiKey
from easthaven.config import Settings
from easthaven.rules.options import ALL_RULES
from harness.nginx import behind_nginx
from harness.service import APPS, LAB, NO_STORE, SHOP, shortened
from harness.tables import reference
from tests.support.local import LocalService, run

PATH = "/v1/replays/batch"
STUCK = reference("costly_checks.json")["stuck"]
WON = {"seed": 1, "moves": easthaven.solve(1).solution}


@pytest.fixture(scope="module")
def client():
    return create_app(Settings(redis_url=NO_STORE)).test_client()


def replays_of(client, games):
    answer = client.post(PATH, json={"games": games})
    assert answer.status_code == 200, answer.json
    return answer.json["replays"]


def random_games():
    chance = random.Random(1)
    for seed, rules in enumerate(ALL_RULES):
        game = easthaven.Game(seed, rules=rules)
        for _ in range(chance.randrange(80)):
            if game.legal_moves:
                game.play(chance.choice(game.legal_moves))
        last = chance.choice([[], ["KS-F"], [{"from": 1, "to": 2}], ["7-F"]])
        yield {"seed": seed, "rules": rules.as_dict(), "moves": [*game.moves, *last]}


def test_each_replay_is_that_of_the_single_route_and_of_the_command(client):
    games = [*random_games(), WON, STUCK, {"deck": easthaven.deal(2).deck, "moves": "deal"}]
    labelled = [game | {"id": f"g{number}"} for number, game in enumerate(games)]
    replays = replays_of(client, labelled)
    assert replays == [
        {"id": f"g{number}"} | client.post("/v1/replays", json=game).json
        for number, game in enumerate(games)
    ]
    assert {replay["status"] for replay in replays} == {"in_progress", "won", "lost"}
    assert BatchSchema().dump({"replays": replays}) == {"replays": replays}
    printed = run("replay", "--batch", "-", input=json.dumps(labelled)).stdout.splitlines()
    assert list(map(json.loads, printed)) == [
        replay | {"line_number": number} for number, replay in enumerate(replays, start=1)
    ]


@pytest.mark.parametrize(
    ("text", "own_id", "cause"),
    [
        ('{"id": 7, "seed": 1, "player": "ann"}', 7, "player: is not a field"),
        ('{"id": "a", "seed": 1, "moves": ["deal", "banana"]}', "a", "moves.1: 'banana' is no"),
        ('{"id": "\\ud800", "moves": []}', "\ud800", "exactly one of seed"),
        ('{"id": 7, "seed": 1, "seed": 2}', 7, "seed: is given twice"),
        ('{"id": 7, "seed": 1, "rules": {"move": "runs", "move": "runs"}}', 7, "move: is given"),
        ('{"id": 1, "id": 2, "seed": 1}', None, "id: is given twice"),
        (f'{{"id": 7, "seed": {"[" * 200 + "]" * 200}}}', 7, "nested too deep"),
        (f'{{"id": 7, "seed": 1, "moves": "{" " * 2**18}"}}', 7, "256 KiB at most"),
        (f'{{"id": {2**64}}}', 2**64, "exactly one of seed"),
        ("[1]", None, "a game must be a JSON object"),
        ("null", None, "must be a JSON object"),
    ],
    ids=lambda value: ascii(value)[:30],
)
def test_a_bad_game_is_reported_in_its_place(client, text, own_id, cause):
    good = json.dumps(WON)
    first, bad, last = client.post(PATH, data=f'{{"games": [{good}, {text}, {good}]}}').json[
        "replays"
    ]
    assert (first["status"], first["id"], first) == ("won", None, last)
    assert cause in bad["error"].pop("message")
    assert bad == {"id": own_id, "valid": False, "error": {"code": "invalid_request"}}


@pytest.mark.parametrize("label", ["1.10", "1e400", "9" * 400, '{"a": [1.0, null]}', "false"])
def test_any_id_comes_back_as_it_was_written_from_the_route_and_the_command(client, label):
    game = f'{{"id": {label}, "seed": 1}}'
    answer = client.post(PATH, data=f'{{"games": [{game}]}}').text
    for text in (answer, run("replay", "--batch", "-", input=game).stdout):
        assert f'{{"id": {label}, ' in text
        assert '"valid": true' in text


@pytest.mark.parametrize(
    ("text", "status", "cause"),
    [
        (json.dumps({"games": [{}] * 1001}), 422, "too many games: 1,001"),
        ('{"games": []}'.ljust(2 * 2**20 + 1), 413, "2,048 KiB"),
        ('{"games": [], "games": []}', 422, "games: is given twice"),
        ('{"games": [], "rules": "open"}', 422, "rules: is not a field"),
        ('{"games": {}}', 422, "must be a list"),
        ("[]", 422, "must be a JSON object"),
        ("{}", 422, "games: is required"),
        ('{"games": [', 400, "no JSON"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_bad_batch_is_refused(client, text, status, cause):
    answer = client.post(PATH, data=text)
    assert (answer.status_code, cause in answer.json["detail"]) == (status, True), answer.json


def test_the_largest_batch_gets_through_the_documented_proxy(service, tmp_path):
    text = json.dumps({"games": [WON] * 1000}).ljust(2 * 2**20)
    with behind_nginx(service, tmp_path) as url:
        replays = service.session.post(url + PATH, data=text, timeout=60).json()["replays"]
    assert [replay["status"] for replay in replays] == ["won"] * 1000
    assert service.post(PATH, {"games": []}).json() == {"replays": []}
    assert service.post("/v1/replays", data=text).status_code == 413


def test_with_no_slot_a_costly_game_is_too_busy_and_never_in_progress(monkeypatch):
    monkeypatch.setenv(*shortened(for_a_batch=0.5).popitem())
    app = create_app(Settings(redis_url=NO_STORE))
    app.extensions["easthaven"].checks = Slots(for_a_caller=0)
    costly, won = replays_of(app.test_client(), [STUCK | {"id": 1}, WON])
    assert (costly["id"], costly["error"]["code"], won["status"]) == (1, "too_busy", "won")
    assert costly.keys() == {"id", "valid", "error"}


def test_one_callers_batches_leave_a_slot_for_another():
    keys = tuple(map(ApiKey.parse, APPS.split(",")))
    app = create_app(Settings(redis_url=NO_STORE, api_keys=keys))
    line = app.extensions["easthaven"].line_for_batches
    with ExitStack() as held:
        while held.enter_context(line.one_for("shop")):
            pass
        shops, labs = (
            app.test_client().post(PATH, json={"games": [WON]}, headers=key) for key in (SHOP, LAB)
        )
    assert (shops.status_code, shops.json["code"], labs.status_code) == (429, "too_busy", 200)


def test_the_costliest_batch_runs_out_of_time_and_others_are_served_meanwhile(tmp_path):
    settings = {"EASTHAVEN_API_KEYS": APPS}
    with (
        LocalService(tmp_path, workers=0, **settings, **shortened(for_a_batch=2)) as service,
        ThreadPoolExecutor(1) as pool,
    ):
        body = {"games": [STUCK] * 400 + [WON]}
        batch = pool.submit(requests.post, service.url + PATH, json=body, headers=SHOP, timeout=60)
        while not batch.done():
            assert service.post("/v1/replays", STUCK, headers=LAB).json()["status"] == "lost"
            assert service.post(PATH, {"games": [WON]}, headers=LAB).ok
        outcomes = [
            replay.get("status") or replay["error"]["code"]
            for replay in batch.result().json()["replays"]
        ]
        assert (outcomes[0], outcomes[-2:]) == ("lost", ["too_busy", "won"])
        assert set(outcomes[:-1]) == {"lost", "too_busy"}
