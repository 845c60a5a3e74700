"""What becomes of the work of solver version 1, whose losses are withdrawn."""

from collections import Counter

import pytest

import easthaven
from easthaven import Verdict
from easthaven.analysis.surveys import Row
from easthaven.rules.options import PRESETS
from easthaven.rules.table import Table
from easthaven.solver.verdict import SOLVER_VERSION
from easthaven.store import Store
from easthaven.store.kinds import SURVEY
from easthaven.store.surveys import Played
from easthaven.store.tasks import QUEUES
from tests.support.service import Service
from tests.support.tables import reference, start_of

OLD_LOSS = Verdict("unwinnable", None, 9, 0.001, solver="1")


def test_no_route_uses_a_withdrawn_loss(service):
    verdicts = Store(service.redis_url).verdicts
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


@pytest.mark.parametrize("unfinished", [[4, 6, 8], [126]], ids=["early", "at its last chunk"])
def test_a_survey_begun_under_an_older_version_starts_again(tmp_path, unfinished):
    with Service(tmp_path, workers=0) as service:
        location = service.submit("surveys", {"count": 128, "rules": "open", "budget": 300})
        store, job_id = Store(service.redis_url), location.rpartition("/")[2]
        store.jobs.start(SURVEY, job_id)
        store.tasks.complete(store.tasks.take("old", QUEUES))
        store.tasks.retire("old", died=False)
        wrong_rows = [Played(None, Row("unwinnable", True, 4, None, 9))] * unfinished[0]
        store.surveys.record(job_id, "1", PRESETS["open"], 0, wrong_rows)
        for start in unfinished:
            store.surveys.enqueue_chunk(job_id, "1", start - 2, start, start + 2)

        with service.more_workers(2):
            job = service.ended(location)
        rows = service.get(f"{location}/deals", headers={"Accept": "text/csv"}).text.split()[1:]

    wanted = [easthaven.solve(seed, rules="open", budget=300).verdict for seed in range(1, 129)]
    assert (job["state"], job["result"]["solver"]) == ("done", SOLVER_VERSION)
    assert [row.split(",")[1] for row in rows] == wanted
    counts = {name: part["count"] for name, part in job["result"]["outcomes"].items()}
    assert counts == Counter(wanted)
    assert job["result"]["hidden_aces"] < 1.5
