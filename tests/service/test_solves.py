import easthaven
from harness.service import ENDLESS, eventually
from tests.support.local import LocalService


def test_a_worker_solves_and_the_store_answers_from_then_on(service):
    answer = service.post("/v1/solves?wait=30", {"seed": "solves-1", "rules": "loose"})
    job = answer.json()
    assert (answer.status_code, job["state"], job["error"]) == (200, "done", None)
    assert job["request"]["budget"] == 100_000
    assert job["request"]["rules"]["move"] == "face_up"
    assert job["created"].endswith("Z")
    result = job["result"]
    assert not result["cached"]
    assert easthaven.replay("solves-1", result["solution"], rules="loose").status == "won"
    assert service.get(answer.headers["Location"]).json() == job
    assert service.delete(answer.headers["Location"]).json() == job

    by_deck = {"deck": easthaven.deal("solves-1").deck, "rules": "loose", "budget": 1}
    again = service.post("/v1/solves", by_deck)
    assert (again.status_code, again.json()["id"]) == (200, None)
    assert again.json()["result"] == result | {"cached": True}
    assert service.get("/v1/verdicts/solves-1?rules=loose").json() == result | {"cached": True}
    assert service.get("/v1/verdicts/solves-1?rules=open").status_code == 404


def test_undecided_answers_only_smaller_budgets(service):
    def solve(budget):
        result = service.result("solves", {"seed": "solves-2", "rules": "loose", "budget": budget})
        return result["verdict"], result["cached"]

    assert solve(5) == ("undecided", False)
    assert solve(5) == solve(2) == ("undecided", True)
    assert solve(6) == ("undecided", False)
    assert solve(100_000) == ("winnable", False)
    assert solve(2) == ("winnable", True)


def test_a_solution_follows_the_requests_moves(service):
    solution = service.result("solves", {"seed": 1, "moves": "2C-2"})["solution"]
    assert easthaven.replay(1, ["2C-2", *solution]).status == "won"
    won = service.result("solves", {"seed": 1, "moves": ["2C-2", *solution]})
    assert (won["verdict"], won["solution"]) == ("winnable", [])


def test_an_illegal_move_makes_no_job(service):
    answer = service.post("/v1/solves", {"seed": 1, "moves": "QS-1"})
    assert (answer.status_code, answer.json()["code"]) == (422, "illegal_move")
    assert answer.json()["error"]["code"] == "does_not_fit"


def test_a_burst_costs_at_most_one_search_a_worker(service):
    body = ENDLESS | {"budget": 200_000, "moves": "deal"}
    answers = [service.post("/v1/solves", body) for _ in range(12)]
    jobs = [service.ended(a.headers["Location"]) if a.json()["id"] else a.json() for a in answers]
    assert sum(not job["result"]["cached"] for job in jobs) in (1, 2)


def test_cancelling_frees_the_worker(tmp_path):
    with LocalService(tmp_path, workers=1) as service:
        running = service.running("solves", ENDLESS)
        queued = service.submit("solves", ENDLESS)
        assert service.get(f"{queued}?wait=0.05").json()["state"] == "queued"
        for location in (queued, running):
            assert service.delete(location).json()["state"] == "cancelled"
        assert service.result("solves", {"seed": 1})["verdict"] == "winnable"
        assert service.get(running).json()["state"] == "cancelled"
        # Had the search run to its end, its verdict would be here.
        assert service.get(f"/v1/verdicts/{ENDLESS['seed']}?rules=one_card").status_code == 404


def test_a_job_waits_for_a_worker_from_anywhere(tmp_path):
    with LocalService(tmp_path, workers=0) as service:
        assert service.get("/readyz").json()["code"] == "no_worker"
        location = service.submit("solves", {"seed": 1})
        assert service.get(f"{location}?wait=0.3").json()["state"] == "queued"
        with service.more_workers(1):
            assert service.ended(location)["result"]["verdict"] == "winnable"
            eventually(lambda: service.get("/readyz").status_code == 200)
        eventually(lambda: service.get("/readyz").status_code == 503)
