"""What becomes of the first release's work: its jobs, and its solver's withdrawn losses."""

from collections import Counter

import pytest

import easthaven
from easthaven import Verdict
from easthaven.analysis.surveys import Row
from easthaven.rules.options import PRESETS
from easthaven.rules.table import Table
from easthaven.solver.verdict import SOLVER_VERSION
from easthaven.store import Store
from easthaven.store.surveys import Played
from tests.support.first_release import leave_job
from tests.support.service import ENDLESS, Service, eventually
from tests.support.tables import reference, start_of

OPEN = PRESETS["open"].as_dict()
OLD_LOSS = Verdict("unwinnable", None, 9, 0.001, solver="1")


def test_no_route_uses_a_withdrawn_loss(service):
    verdicts = Store.at(service.redis_url).verdicts
    to_solve, to_review, _ = reference("wrong_losses.json")
    for game in (to_solve, to_review):
        verdicts.put(Table.from_deck(game["deck"].split()), PRESETS[game["rules"]], OLD_LOSS)
        del game["solution"]
    verdicts.put(start_of("withdrawn-survey-1"), PRESETS["loose"], OLD_LOSS)

    assert service.get("/v1/verdicts/withdrawn-survey-1?rules=loose").status_code == 404
    assert service.result("solves", to_solve)["verdict"] == "winnable"
    assert service.result("reviews", to_review)["winnable_until"] == 0
    survey = service.result(
        "surveys", {"count": 1, "prefix": "withdrawn-survey-", "rules": "loose"}
    )
    assert survey["outcomes"]["winnable"]["count"] == 1


def test_its_queued_and_claimed_jobs_finish_once_its_workers_are_gone(tmp_path):
    solve = {"seed": "1", "rules": OPEN, "moves": [], "budget": 100_000}
    with Service(tmp_path, workers=1) as service:
        claimed = leave_job(service.redis, "solve", solve, claimed_by="old", lease=1000)
        queued = leave_job(service.redis, "review", solve)
        assert service.get(f"{queued}?wait=2.5").json()["state"] == "queued"
        service.redis.zadd("easthaven:workers", {"old": 0})
        assert service.ended(claimed)["result"]["verdict"] == "winnable"
        assert service.ended(queued)["result"]["winnable_until"] == 0
        for pattern in ("rq:job:*", "easthaven:claims:*", "easthaven:w*", "easthaven:load:*"):
            eventually(lambda pattern=pattern: not service.redis.keys(pattern))


def test_a_job_that_its_api_cancels_stops_and_leaves_the_queue(tmp_path):
    with Service(tmp_path, workers=1) as service:
        job_id = service.running("solves", ENDLESS).rpartition("/")[2]
        service.redis.hset(f"easthaven:job:{job_id}", "state", "cancelled")
        eventually(lambda: not service.redis.keys("easthaven:load:*"))
        assert not service.redis.exists("easthaven:tasks")
        assert service.get(f"/v1/verdicts/{ENDLESS['seed']}?rules=one_card").status_code == 404


@pytest.mark.parametrize("done", [4, 126], ids=["early", "at its last chunk"])
def test_a_survey_begun_under_an_older_version_starts_again(tmp_path, done):
    request = {"count": 128, "rules": OPEN, "budget": 300, "first_seed": 1, "prefix": ""}
    with Service(tmp_path, workers=0) as service:
        location = leave_job(
            service.redis, "survey", request | {"player": "solver"}, claimed_by="old", version="1"
        )
        wrong_rows = [Played(None, Row("unwinnable", True, 4, None, 9))] * done
        store, job_id = Store.at(service.redis_url), location.rpartition("/")[2]
        store.surveys.record(job_id, "1", PRESETS["open"], 0, wrong_rows)
        assert service.get(location).json()["progress"]["done"] == done

        with service.more_workers(2):
            job = service.ended(location)
        rows = service.get(f"{location}/deals", headers={"Accept": "text/csv"}).text.split()[1:]

    wanted = [easthaven.solve(seed, rules="open", budget=300).verdict for seed in range(1, 129)]
    assert (job["state"], job["result"]["solver"]) == ("done", SOLVER_VERSION)
    assert [row.split(",")[1] for row in rows] == wanted
    counts = {name: part["count"] for name, part in job["result"]["outcomes"].items()}
    assert counts == Counter(wanted)
    assert job["result"]["hidden_aces"] < 1.5
