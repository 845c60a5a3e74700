import re
from concurrent.futures import ThreadPoolExecutor

import pytest
import requests

import easthaven
from easthaven.analysis.deals import DealRequest
from easthaven.contests.attempts import Names
from easthaven.store import Store
from harness.service import shortened
from tests.support.local import LocalService


def test_a_fresh_deal(service):
    first, second = (service.post("/v1/deals", {}).json() for _ in range(2))
    assert re.fullmatch("[0-9a-f]{32}", first["seed"])
    assert first["seed"] != second["seed"]
    asked = {"rules": easthaven.Rules().as_dict(), "winnable": None, "difficulty": None}
    assert first == service.get(f"/v1/deals/{first['seed']}").json() | asked | {"name": None}


def test_a_winnable_deal_is_proven(service):
    for _ in range(8):
        deal = service.post("/v1/deals", {"winnable": True}).json()
        assert deal["winnable"] is True
        solution = service.get(f"/v1/verdicts/{deal['seed']}").json()["solution"]
        assert easthaven.replay(deal["seed"], solution).status == "won"


def test_a_name_gives_every_caller_one_deal_for_good(tmp_path):
    request = {"name": "2027-01-01", "winnable": True}
    with LocalService(tmp_path, workers=1) as service:

        def seed(body):
            return requests.post(f"{service.url}/v1/deals", json=body, timeout=30).json()["seed"]

        with ThreadPoolExecutor(8) as callers:
            [chosen] = set(callers.map(seed, [request] * 16))
        assert seed(request | {"rules": {"move": "runs"}}) == chosen
        assert seed(request | {"rules": "open"}) != chosen
        assert seed({"name": "2027-01-01"}) == seed(request | {"winnable": False}) != chosen
        service.stop()
        service.start()
        assert seed(request) == chosen


def test_with_no_worker_the_answer_is_503_and_nothing_is_left_waiting(tmp_path):
    with LocalService(tmp_path, workers=0, **shortened(to_find=0.5)) as service:
        answer = service.post("/v1/deals", {"winnable": True, "name": "late"})
        assert (answer.status_code, answer.json()["code"]) == (503, "deal_not_ready")
        assert "no worker is alive" in answer.json()["detail"]
        assert not service.redis.keys("rq:job:*") + service.redis.keys("easthaven:*name:*")


@pytest.mark.parametrize("body", [{"winnable": 1}, {"name": "a b"}, {"name": 7}, {"seed": "1"}])
def test_a_bad_request(service, body):
    answer = service.post("/v1/deals", body)
    assert (answer.status_code, answer.json()["errors"][0]["field"]) == (422, *body)


@pytest.mark.parametrize("grade", ["easy", "medium", "hard"])
def test_the_freest_moves_have_every_grade_even_where_deals_are_blocked(service, grade):
    rules = "move=face_up,space=any,deal=no_moves"
    seed = service.post("/v1/deals", {"rules": rules, "difficulty": grade}).json()["seed"]
    assert easthaven.rate(seed, rules=rules).difficulty == grade


def test_a_grade_that_cannot_be_had_is_refused_unless_its_name_is_stored(service):
    gaps = service.get("/v1/rules").json()["missing_grades"]
    assert len(gaps) == 8
    for gap in gaps:
        for grade in gap["missing"]:
            answer = service.post("/v1/deals", {"rules": gap["rules"], "difficulty": grade})
            [error] = answer.json()["errors"]
            assert (answer.status_code, error["field"]) == (422, "difficulty")
            assert error["message"].endswith(f"ask for {gap['grades'][0]}")
    rules = gaps[0]["rules"]
    assert service.post("/v1/deals", {"rules": rules, "difficulty": "hard"}).ok

    named = DealRequest(easthaven.Rules(**rules), True, "easy", "from-an-earlier-release")
    store = Store.at(service.redis_url)
    Names(store, "default").claim(named, "its-seed")
    body = {"rules": rules, "difficulty": "easy", "name": named.name}
    assert service.post("/v1/deals", body).json()["seed"] == "its-seed"
