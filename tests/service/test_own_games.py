"""Tables, moves by column and lists of deals, through the API."""

import json

import pytest

import easthaven
from harness.service import eventually
from tests.support.local import LocalService, run


def test_a_table_is_a_start_on_every_route_and_shares_its_verdict(service):
    game = easthaven.Game("own-table", "deal", rules="open")
    by_moves = {"seed": "own-table", "moves": ["deal"], "rules": "open"}
    by_table = {"table": game.table, "rules": "open"}
    verdict = service.result("solves", by_moves)
    answer = service.post("/v1/solves", by_table).json()
    assert answer["result"] == verdict | {"cached": True}

    as_json = by_table | {"table": answer["request"]["table"]}
    assert "seed" not in answer["request"]
    assert service.post("/v1/replays", as_json).json()["position"] == game.position
    assert service.result("proofs", as_json)["verdict"] == verdict["verdict"]
    review = service.ended(service.submit("reviews", by_table | {"moves": "deal " * 4}))
    assert review["request"]["table"] == as_json["table"]
    assert review["result"] == easthaven.review(**by_table, moves="deal " * 4).as_dict()


@pytest.mark.parametrize(
    ("body", "field", "cause"),
    [
        ({"table": "KS\nKS" + "\n:" * 5}, "table", "KS is there 2 times"),
        (
            {"table": {"columns": [{"down": [], "up": ["1S"]}] * 7, "stock": []}},
            "table.columns.0.up.0",
            "no card",
        ),
        ({"table": ":\n" * 7, "seed": 1}, "seed", "exactly one"),
        ({"seed": 1, "moves": ["deal", {"from": 8, "to": 1}]}, "moves.1.from", "from 1 to 7"),
    ],
)
def test_a_fault_is_named(service, body, field, cause):
    error = service.post("/v1/replays", body).json()["errors"][0]
    assert (error["field"], cause in error["message"]) == (field, True)


def test_answers_keep_our_notation(service):
    moves = [{"from": 4, "to": 2}, "deal"]
    job = service.post("/v1/reviews?wait=30", {"seed": 1, "moves": moves}).json()
    assert job["request"]["moves"] == ["2C-2", "deal"]
    for sent, move, code in [
        ("5 -> 1", "QS-1", "does_not_fit"),
        ("5 -> 1x2", "5 -> 1x2", "no_such_cards"),
        ({"from": 5, "to": 1, "count": 2},) * 2 + ("no_such_cards",),
    ]:
        for route in ("replays", "solves"):
            error = service.post(f"/v1/{route}", {"seed": 1, "moves": [sent]}).json()["error"]
            assert (error["move"], error["code"]) == (move, code)
    assert service.get("/v1/deals/PySol:%23 1234-5678").json()["seed"] == "pysol:12345678"


def rows(service, location, query):
    answer = service.get(f"{location}/deals?{query}")
    assert answer.ok, answer.text
    return [json.loads(line) for line in answer.text.splitlines()]


def test_rows_by_outcome_and_lines_that_outlast_their_verdicts(tmp_path):
    with LocalService(tmp_path, workers=0) as service:
        by_solver = service.submit("surveys", {"count": 330, "rules": "open", "budget": 3000})
        by_player = service.submit("surveys", {"count": 9, "player": "fair"})
        with service.more_workers(1):
            result, _ = service.ended(by_solver)["result"], service.ended(by_player)
        whole = rows(service, by_solver, "include=moves")
        for outcome, part in result["outcomes"].items():
            some = rows(service, by_solver, f"include=moves&outcome={outcome}")
            assert some == [row for row in whole if row["outcome"] == outcome]
            assert len(some) == part["count"] > 0
        assert all((row["line"] and len(row["line"])) == row["moves"] for row in whole)
        assert "line" not in rows(service, by_solver, "")[0]
        for query in ("outcome=won", "includes=moves"):
            assert service.get(f"{by_solver}/deals?{query}").status_code == 422

        run("store", "prune", "--data-dir", service.data_dir)
        assert service.get(f"{by_solver}/deals?include=moves").json()["code"] == "no_worker"
        with service.more_workers(1):
            eventually(lambda: service.get("/readyz").ok)
            assert rows(service, by_solver, "include=moves") == whole
            for row in rows(service, by_player, "include=moves"):
                end = easthaven.replay(row["seed"], row["line"])
                assert (end.applied, end.status == "won") == (row["moves"], row["outcome"] == "won")
        jobs = [key for key in service.redis.keys("easthaven:job:*") if key.count(b":") == 2]
        assert len(jobs) == 2
