import pytest

import easthaven
from easthaven.rules.cards import CARDS


def test_rules(service):
    answer = service.get("/v1/rules").json()
    assert answer["default"] == "classic"
    assert list(answer["presets"]) == ["classic", "open", "one_card", "pysol", "loose"]
    assert answer["options"]["foundation_return"] == [False, True]


def test_a_deal_is_cacheable_for_ever(service):
    answer = service.get("/v1/deals/1")
    tops = [column["cards"][0] for column in answer.json()["position"]["columns"]]
    assert " ".join(tops) == "7S 3D 5S 2C QS 9C 9D"
    assert "immutable" in answer.headers["Cache-Control"]
    for seed in "pysol:ms5", "solvitaire:0":
        assert service.get(f"/v1/deals/{seed}").json()["deck"] == easthaven.deal(seed).deck


def test_an_illegal_move_is_an_answer(service):
    answer = service.post("/v1/replays", {"seed": 1, "moves": "2c-2, qs-1"})
    assert answer.status_code == 200
    assert answer.json()["error"] == {
        "index": 1,
        "move": "QS-1",
        "code": "does_not_fit",
        "message": "QS does not fit on 7S",
    }


def test_a_deck_plays_as_its_seed_does(service):
    by_seed = service.post("/v1/replays", {"seed": "1", "moves": ["deal"]}).json()
    deck = " ".join(easthaven.deal(1).deck).lower().replace("t", "10")
    assert service.post("/v1/replays", {"deck": deck, "moves": ["deal"]}).json() == by_seed


def test_a_body_is_json_whatever_it_is_called(service):
    form = {"Content-Type": "application/x-www-form-urlencoded"}
    answer = service.post("/v1/replays", data='{"seed": 1}', headers=form)
    assert answer.json()["legal_moves"] == ["2C-2", "deal"]


def test_a_field_in_the_query_of_a_post_is_not_ignored(service):
    for path, body in [("deals", {}), ("replays", {"seed": 1}), ("solves", {"seed": 1})]:
        answer = service.post(f"/v1/{path}?rules=open", body)
        assert (answer.status_code, answer.json()["errors"][0]["field"]) == (422, "rules")


@pytest.mark.parametrize(
    ("body", "field", "cause"),
    [
        ({}, "seed", "exactly one"),
        ({"seed": 1, "deck": CARDS}, "deck", "exactly one"),
        ({"seed": None}, "seed", "exactly one"),
        ({"seed": 1, "budgit": None}, "budgit", "not a field"),
        ({"seed": 2**64}, "seed", "as a string"),
        ({"seed": 1.0}, "seed", "whole number"),
        ({"deck": []}, "deck", "has 0"),
        ({"deck": ["2C", *CARDS[1:]]}, "deck", "2C is there 2 times"),
        ({"deck": ["ZZ", *CARDS[1:]]}, "deck.0", "no card"),
        ({"seed": 1, "rules": "easy"}, "rules", "no preset"),
        ({"seed": 1, "rules": {"space": "all"}}, "rules.space", "kings, any"),
        ({"seed": 1, "moves": ["deal", "up"]}, "moves.1", "no move"),
        ({"seed": 1, "budgit": 5}, "budgit", "not a field"),
        ({"seed": 1, "budget": 0}, "budget", "from 1 to 10000000,"),
        ({"seed": 1, "budget": 10_000_001}, "budget", "from 1 to 10000000,"),
        ({"seed": 1, "budget": 1.9}, "budget", "whole number"),
        ({"seed": 1, "budget": True}, "budget", "whole number"),
        ([], "body", "JSON object"),
    ],
)
def test_a_bad_request_names_the_field_and_the_cause(service, body, field, cause):
    answer = service.post("/v1/solves", body)
    assert (answer.status_code, answer.json()["code"]) == (422, "invalid_request")
    assert answer.headers["Content-Type"] == "application/problem+json"
    assert cause in {error["field"]: error["message"] for error in answer.json()["errors"]}[field]


@pytest.mark.parametrize(
    ("method", "path", "status", "code"),
    [
        ("POST", "/v1/replays", 400, "malformed_json"),
        ("GET", "/v1/nothing", 404, "not_found"),
        ("GET", "/v1/solves/" + "0" * 32, 404, "not_found"),
        ("DELETE", "/v1/solves/x", 404, "not_found"),
        ("GET", "/v1/verdicts/never-solved", 404, "not_found"),
        ("PUT", "/v1/replays", 405, "method_not_allowed"),
        ("GET", "/v1/deals/-1", 422, "invalid_request"),
        ("GET", "/v1/deals/a%2Fb", 422, "invalid_request"),
        ("GET", "/v1/verdicts/1?rules=nope", 422, "invalid_request"),
        ("GET", "/v1/solves/x?wait=31", 422, "invalid_request"),
        ("GET", "/v1/solves/x?wait=nan", 422, "invalid_request"),
    ],
)
def test_every_error_is_a_problem(service, method, path, status, code):
    answer = service.session.request(method, service.url + path)
    problem = answer.json()
    assert (answer.status_code, problem["status"], problem["code"]) == (status, status, code)
    assert problem["title"]
    assert problem["detail"]
