"""Solver version 1 called a few winnable games lost."""

from easthaven import Verdict
from easthaven.rules.options import PRESETS
from easthaven.rules.table import Table
from easthaven.store import Store
from easthaven.store.keys import verdict_key
from harness.tables import reference, start_of

OLD_LOSS = Verdict("unwinnable", None, 9, 0.001, solver="1")


def test_no_route_uses_a_withdrawn_loss(service):
    verdicts = Store.at(service.redis_url).verdicts
    to_solve, to_review, _ = reference("wrong_losses.json")
    for game in (to_solve, to_review):
        verdicts.put(Table.from_deck(game["deck"].split()), PRESETS[game["rules"]], OLD_LOSS)
        del game["solution"]
    verdicts.put(start_of("withdrawn-survey-1"), PRESETS["loose"], OLD_LOSS)
    assert service.redis.exists(verdict_key(start_of("withdrawn-survey-1"), PRESETS["loose"]))

    assert service.get("/v1/verdicts/withdrawn-survey-1?rules=loose").status_code == 404
    assert service.result("solves", to_solve)["verdict"] == "winnable"
    assert service.result("reviews", to_review)["winnable_until"] == 0
    survey = service.result(
        "surveys", {"count": 1, "prefix": "withdrawn-survey-", "rules": "loose"}
    )
    assert survey["outcomes"]["winnable"]["count"] == 1
