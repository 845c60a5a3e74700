"""The schemas decide what leaves the service, and requests behave alike on every route."""

import json
from dataclasses import replace

import pytest

import easthaven
from easthaven.analysis.games import SearchRequest
from easthaven.api.factory import create_app
from easthaven.api.http.problems import Problem
from easthaven.api.http.vocabularies import STATUS_OF_PROBLEM
from easthaven.api.resources import replays
from easthaven.config import Settings
from easthaven.jobs.records import Caller, Jobs
from easthaven.jobs.searches import ReviewJob
from easthaven.rules.options import PRESETS
from easthaven.store import Store
from harness.service import NO_STORE

GAME = {"seed": "wire", "rules": "open"}
POSITION = easthaven.deal(1).position


def test_a_field_that_no_schema_names_cannot_leave(monkeypatch):
    replay = easthaven.replay(1, "QS-1")
    wanted = json.loads(json.dumps(replay.as_dict()))
    for part in (replay.position, replay.position["columns"][0], vars(replay), vars(replay.error)):
        part["secret"] = "the deck"

    def fail(*_):
        raise Problem("not_found", "nothing", secret="the deck")

    monkeypatch.setattr(replays, "replay", lambda *_: replay)
    client = create_app(Settings(redis_url=NO_STORE)).test_client()
    assert client.post("/v1/replays", json={"seed": 1}).json == wanted
    monkeypatch.setattr(replays, "replay", fail)
    assert set(client.post("/v1/replays", json={"seed": 1}).json) == {
        "title",
        "status",
        "detail",
        "code",
    }


def test_nor_can_one_that_is_in_the_store(service):
    location = service.post("/v1/proofs?wait=30", {"seed": 25}).headers["Location"]
    before, key = service.get(location).json(), f"easthaven:job:{location.rpartition('/')[2]}"
    result = json.loads(service.redis.hget(key, "result"))
    result["secret"] = result["proof"]["secret"] = result["proof"]["table"]["secret"] = 1
    request = json.loads(service.redis.hget(key, "request")) | {"secret": 1}
    service.redis.hset(
        key, mapping={"result": json.dumps(result), "request": json.dumps(request), "secret": 1}
    )
    assert service.get(location).json() == before


def test_a_job_runs_on_its_input_and_shows_only_its_request(service):
    request = SearchRequest("shown", rules=PRESETS["loose"], budget=100_000)
    private = replace(request, seed="private").input()
    jobs, caller = Jobs(Store.at(service.redis_url)), Caller("default", "test", 9)
    job_id = jobs.submit(ReviewJob, request, caller, unshown_input=private).id
    job = service.ended(f"/v1/reviews/{job_id}")
    assert job["request"] == {
        "seed": "shown",
        "rules": request.rules.as_dict(),
        "moves": [],
        "budget": 100_000,
        "fair": True,
    }
    assert easthaven.replay("private", job["result"]["solution"], rules="loose").status == "won"


def test_the_librarys_dicts_are_the_apis_answers(service):
    assert easthaven.deal(7).as_dict() == service.get("/v1/deals/7").json()
    game = {"seed": 1, "moves": ["2C-2", "QS-1"]}
    assert easthaven.replay(**game).as_dict() == service.post("/v1/replays", game).json()
    verdict = service.result("solves", {"seed": "as-dict"})
    assert easthaven.solve("as-dict").as_dict() | {"seconds": verdict["seconds"]} == verdict


def test_a_job_shows_a_seed_or_a_deck_and_not_both(service):
    deck = easthaven.deal("by-deck").deck
    request = service.post("/v1/reviews?wait=30", {"deck": deck, "budget": 1}).json()["request"]
    assert request == {
        "deck": deck,
        "rules": PRESETS["classic"].as_dict(),
        "moves": [],
        "budget": 1,
        "fair": True,
    }


@pytest.mark.parametrize(
    ("route", "body", "optional"),
    [
        ("replays", {"seed": 1}, "deck rules moves"),
        ("replays", {"deck": easthaven.deal(1).deck}, "seed"),
        ("hints", {"position": POSITION}, "rules"),
        ("deals", {"name": "null"}, "rules winnable difficulty"),
        ("solves", {"seed": "null"}, "deck rules moves budget"),
        ("proofs", {"seed": 25}, "deck rules moves budget"),
        ("reviews", {"seed": 25}, "deck rules moves budget"),
        ("surveys", {"count": 1}, "rules first_seed prefix budget player"),
    ],
)
def test_null_is_the_same_as_absent(service, route, body, optional):
    path = f"/v1/{route}" + ("?wait=30" if "budget" in optional else "")
    plain, with_nulls = (
        service.post(path, body | more) for more in ({}, dict.fromkeys(optional.split()))
    )
    assert (plain.status_code, with_nulls.status_code) == (200, 200)
    assert with_nulls.json().get("request", with_nulls.json()) == plain.json().get(
        "request", plain.json()
    )


def test_null_for_an_option_is_absent_too_but_a_required_field_is_needed(service):
    rules = {"move": None, "space": "any", "foundation_return": None}
    answer = service.post("/v1/replays", {"seed": 1, "rules": rules}).json()
    assert answer["rules"] == easthaven.Rules(space="any").as_dict()
    for route, field in [("surveys", "count"), ("hints", "position")]:
        [error] = service.post(f"/v1/{route}", {field: None}).json()["errors"]
        assert (error["field"], "is required" in error["message"]) == (field, True)


@pytest.mark.parametrize(
    "rules",
    [
        "PySol",
        {"space": "ANY", "deal": "Any_Time", "foundation_return": True},
        "space=Any,deal=ANY_TIME,foundation_return=TRUE",
    ],
)
def test_option_values_take_any_letter_case(service, rules):
    answer = service.post("/v1/replays", {"seed": 1, "rules": rules}).json()
    assert answer["rules"] == PRESETS["pysol"].as_dict()


def test_so_do_queries_grades_and_players(service):
    service.result("solves", GAME)
    assert service.get("/v1/verdicts/wire?rules=space=ANY,deal=Any_time").ok
    assert (
        service.post("/v1/deals", {"rules": "OPEN", "difficulty": "Medium"}).json()["difficulty"]
        == "medium"
    )
    assert "won" in service.result("surveys", {"count": 1, "player": "FAIR"})["outcomes"]


def test_jobs_and_errors_are_not_to_be_cached(service):
    made = service.post("/v1/surveys?wait=30", {"count": 1})
    location = made.headers["Location"]
    service.result("solves", GAME)
    for answer in [
        made,
        service.get(location),
        service.get(f"{location}/deals"),
        service.delete(location),
        service.post("/v1/solves", GAME),
        service.get("/v1/deals/-"),
        service.get("/v1/verdicts/never-solved"),
        service.get("/v1/deals/" + "7" * 9000),
    ]:
        assert answer.headers["Cache-Control"] == "no-store", answer.url
        assert f"request={answer.headers['X-Request-Id']} " in service.log


@pytest.mark.parametrize("path", ["/", "/web/main.js", "/docs/swagger-ui.css"])
def test_a_range_of_a_static_file(service, path):
    whole = service.get(path).content
    part = service.get(path, headers={"Range": "bytes=2-5"})
    assert (part.status_code, part.content) == (206, whole[2:6])
    for bad in (f"bytes={len(whole)}-", "bytes=5-2"):
        answer = service.get(path, headers={"Range": bad})
        assert (answer.status_code, answer.json()["code"]) == (416, "bad_range")
        assert answer.headers["Content-Range"] == f"bytes */{len(whole)}"


def test_a_title_is_the_same_on_every_python():
    titles = {status: Problem(code, "").title for code, status in STATUS_OF_PROBLEM.items()}
    assert (titles[413], titles[422]) == ("Request Entity Too Large", "Unprocessable Entity")
