"""Our own answers, read back. One that names two games is refused wherever it is given."""

import json

import pytest

import easthaven
from easthaven import InvalidInput
from easthaven.reading.answers import moves_in, start_in
from tests.support.local import refused, run

WON, LOST = {"verdict": "winnable"}, {"verdict": "unwinnable"}
SOLUTION = easthaven.solve(1).solution
PROOF = easthaven.prove(25).proof
# Seed 2 can be won, but not after these moves, and not under these rules.
RUIN, STRICT = ["deal", "deal"], "move=one_card,deal=no_moves"
AFTER_RUIN = easthaven.prove(2, RUIN).proof
UNDER_STRICT = easthaven.prove(2, rules=STRICT).proof


def job(request, result):
    return {"state": "done", "request": request, "result": result}


FORGED = {
    "another seed": LOST | {"seed": 2, "proof": PROOF},
    "a seed in capitals": LOST | {"Seed": 2, "proof": PROOF},
    "the seed 0": LOST | {"seed": 0, "proof": PROOF},
    "another deck": LOST | {"seed": 25, "deck": easthaven.deal(2).deck, "proof": PROOF},
    "another table": LOST | {"table": easthaven.Game(2).table, "proof": PROOF},
    "another position": LOST | {"position": easthaven.deal(2).position, "proof": PROOF},
    "a proof beside the result": job({}, LOST | {"seed": 2}) | {"proof": PROOF},
    "a second proof": LOST | {"proof": PROOF, "result": LOST | {"proof": AFTER_RUIN}},
    "a job in a job": job({"seed": 2}, job({"seed": 25}, LOST | {"proof": PROOF})),
    "a seed deep down": LOST | {"proof": PROOF, "notes": [{"game": {"seed": 2}}]},
    "empty rules": LOST | {"seed": 2, "rules": {}, "proof": UNDER_STRICT},
    "null rules": LOST | {"seed": 2, "rules": None, "proof": UNDER_STRICT},
    "a request with no rules": job({"seed": 2}, LOST | {"proof": UNDER_STRICT}),
    "no moves": LOST | {"seed": 2, "proof": AFTER_RUIN},
    "moves only in the result": job({"seed": 2}, LOST | {"moves": RUIN, "proof": AFTER_RUIN}),
    "moves that were undone": LOST | {"seed": 2, "moves": [*RUIN, "undo"], "proof": AFTER_RUIN},
    "hidden moves": job({"seed": 25, "moves": ["deal"]}, LOST | {"moves": [], "proof": PROOF}),
}


def test_the_forgeries_are_made_of_true_proofs_and_a_game_that_can_be_won():
    assert easthaven.solve(2).verdict == "winnable"
    assert easthaven.check(job({"seed": 2, "moves": RUIN}, LOST | {"proof": AFTER_RUIN}))
    assert easthaven.check(job({"seed": 2, "rules": STRICT}, LOST | {"proof": UNDER_STRICT}))


@pytest.mark.parametrize("name", FORGED)
def test_an_answer_that_names_two_games_is_refused_everywhere(name):
    text = json.dumps(FORGED[name])
    assert not easthaven.check(FORGED[name])
    alone = run("check", "-", input=text)
    assert (alone.returncode, "Proven" in alone.stdout) == (1, False)
    assert "names two games" in alone.stdout
    for read in (start_in, lambda text: moves_in(text, print)):
        with pytest.raises(InvalidInput, match="names two games"):
            read(text)


def test_no_forgery_holds_among_many():
    forged = [
        *FORGED.values(),
        job({"seed": 25}, WON | {"seed": 1, "solution": SOLUTION}),
        job({"seed": 1, "moves": ["deal"]}, WON | {"moves": [], "solution": SOLUTION}),
        job({"seed": 1, "rules": STRICT}, WON | {"rules": {}, "solution": SOLUTION}),
        WON | {"seed": 1, "moves": ["deal"], "solution": ["undo", *SOLUTION]},
    ]
    true = job({"seed": 1, "moves": ["deal", "undo"]}, WON | {"solution": SOLUTION})
    done = run("check", "-", "--workers", 1, input="\n".join(map(json.dumps, [*forged, true])))
    assert done.returncode == 1
    assert f"0 proof(s) and 1 solution(s) hold, {len(forged)} do not" in done.stdout
    assert "undo is refused" in done.stdout


def test_an_answer_is_the_start_that_it_names():
    for seed, verdict in [(1, "winnable"), (25, "unwinnable")]:
        answer = run("prove", seed, "--json").stdout
        assert run("solve", "--table", "-", input=answer).stdout.startswith(f"{seed}: {verdict}")
    answer = run("prove", 1, "--moves", "-", "--json", input="4-2").stdout
    after = run("deal", "--table", "-", "--text", input=answer).stdout
    assert after.strip() == easthaven.Game(1, "4-2").table


def test_an_answer_that_names_no_game_is_no_start(tmp_path):
    (tmp_path / "win").write_text(json.dumps(WON | {"seed": None, "solution": SOLUTION}))
    assert "names no game" in refused("solve", "--table", tmp_path / "win")


def test_a_proof_is_held_to_the_game_that_it_names():
    answer = json.loads(run("prove", 25, "--moves", "-", "--json", input="deal").stdout)
    assert (answer["moves"], easthaven.check(answer)) == (["deal"], True)
    job = {
        "state": "done",
        "request": {"seed": "25", "moves": ["deal"]},
        "result": {"verdict": "unwinnable", "proof": answer["proof"]},
    }
    assert easthaven.check(job)
    for other in ({"seed": "1"}, {"moves": []}, {"moves": ["QS-1"]}, {"rules": "open"}):
        assert not easthaven.check(answer | other)
        assert not easthaven.check(job | {"request": job["request"] | other})

    done = run("check", "-", input=json.dumps(answer | {"seed": "1"}))
    assert (done.returncode, "Proven" in done.stdout) == (1, False)
    assert "<4C> <3D> 5C AS" in done.stdout
    assert "is of the table and the rules above, and seed '1'" in done.stdout


def test_a_win_from_prove_is_replayed_after_its_moves():
    answer = run("prove", 1, "--moves", "-", "--json", input="4-2").stdout
    assert run("replay", 1, "-", "--won", input=answer).returncode == 0
