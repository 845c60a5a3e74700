"""Logs with undos, through the API."""

import pytest

import easthaven
from harness.games import Playing


def test_a_replay_counts_undos(service):
    game = {"seed": 1, "moves": ["4-2", "deal", "undo", "undo", "undo"]}
    replay = service.post("/v1/replays", game).json()
    assert (replay["applied"], replay["undos"]) == (4, 2)
    assert (replay["error"]["index"], replay["error"]["code"]) == (4, "nothing_to_undo")
    [in_a_batch] = service.post("/v1/replays/batch", {"games": [game]}).json()["replays"]
    assert in_a_batch.items() >= replay.items()
    assert service.post("/v1/solves", game).status_code == 422


@pytest.mark.parametrize("kind", ["solves", "proofs", "reviews", "ratings"])
def test_a_job_keeps_the_undos_and_judges_the_rest(service, kind):
    game = {"seed": "with-undos-1", "rules": "open", "moves": ["deal", "deal", "undo"]}
    job = service.post(f"/v1/{kind}?wait=30", game | {"budget": 2000}).json()
    assert (job["state"], job["request"]["moves"]) == ("done", game["moves"])
    won = easthaven.replay(**game | {"moves": ["deal", *job["result"]["solution"]]})
    assert won.status == "won"


@pytest.mark.parametrize("may_undo", [False, True])
def test_a_held_game_takes_no_undo_among_its_moves(keyed, may_undo):
    playing = Playing(keyed, seed=1, undo=may_undo)
    answer = playing.post("moves", moves="4-2 undo")
    assert (answer.status_code, "/undo" in answer.json()["errors"][0]["message"]) == (422, True)
    assert playing.read()["moves"] == []
