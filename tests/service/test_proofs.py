import json

import easthaven
from easthaven import Verdict
from easthaven.rules.options import PRESETS
from easthaven.store import Store
from harness.service import ENDLESS
from harness.tables import start_of
from tests.support.local import LocalService, run


def test_a_proof_is_a_job_whose_answer_the_checker_reads(service):
    answer = service.post("/v1/proofs?wait=30", {"seed": 5})
    job = answer.json()
    assert (answer.status_code, job["request"]["budget"]) == (200, 1_000_000)
    assert service.get(answer.headers["Location"]).json() == job
    wanted = easthaven.prove(5).as_dict()
    assert job["result"] == wanted | {"seconds": job["result"]["seconds"]}
    assert (wanted["verdict"], wanted["solution"]) == ("unwinnable", None)
    assert run("check", "-", input=json.dumps(job)).returncode == 0


def test_what_is_absent_is_null(service):
    won = service.result("proofs", {"seed": 1, "moves": "2C-2"})
    assert (won["verdict"], won["proof"]) == ("winnable", None)
    assert easthaven.replay(1, ["2C-2", *won["solution"]]).status == "won"
    short = service.result("proofs", {"seed": 5, "budget": 5})
    assert (short["verdict"], short["proof"], short["solution"]) == ("undecided", None, None)
    assert service.post("/v1/proofs", {"seed": 1, "moves": "QS-1"}).json()["code"] == "illegal_move"


def test_a_win_replaces_a_stored_loss_and_raises_the_alarm(tmp_path):
    game = {"seed": "1", "rules": "open"}
    with LocalService(tmp_path, workers=1, EASTHAVEN_MAX_BUDGET="900000") as service:
        wrong = Verdict("unwinnable", None, 9, 0.5)
        Store.at(service.redis_url).verdicts.put(start_of(1), PRESETS["open"], wrong)
        assert service.result("solves", game)["verdict"] == "unwinnable"
        assert "easthaven_overturned_losses_total 0.0" in service.get("/metrics").text

        job = service.ended(service.submit("proofs", game))
        assert job["request"]["budget"] == 900_000
        service.result("proofs", game)
        stored = service.get("/v1/verdicts/1?rules=open").json()
        assert (stored["verdict"], stored["solution"]) == ("winnable", job["result"]["solution"])
        survey = service.result("surveys", {"count": 1, "rules": "open"})
        assert survey["outcomes"]["winnable"]["count"] == 1
        assert "easthaven_overturned_losses_total 1.0" in service.get("/metrics").text
        [line] = [line for line in service.log.splitlines() if "error" in line]
        assert f"job={job['id']}" in line

        # It can be cancelled like a solve.
        running = service.running("proofs", ENDLESS | {"budget": 900_000})
        assert service.delete(running).json()["state"] == "cancelled"
