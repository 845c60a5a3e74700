import json

import pytest

import easthaven
from easthaven.analysis.ease import DIFFICULTIES, has_grade
from harness.tables import start_of
from tests.support.local import run

START = easthaven.deal(1).position
EMPTY = [{"hidden": 0, "cards": []}] * 7
DEALS = ["deal"] * 5


def follow_hints(service, seed):
    moves = []
    while True:
        replay = service.post("/v1/replays", {"seed": seed, "rules": "open", "moves": moves}).json()
        assert replay["valid"]
        hint = service.post("/v1/hints", {"position": replay["position"], "rules": "open"}).json()
        if not hint["moves"]:
            outcome = "won" if replay["status"] == "won" else "lost"
            return {"seed": seed, "outcome": outcome, "positions": None, "moves": len(moves)}
        moves += hint["moves"]


def test_a_fair_survey_plays_as_a_client_that_follows_the_hints(service):
    location = service.submit("surveys", {"rules": "open", "count": 8, "player": "fair"})
    result = service.ended(location)["result"]
    rows = [json.loads(line) for line in service.get(f"{location}/deals").text.splitlines()]
    assert rows == [follow_hints(service, str(seed)) for seed in range(1, 9)]
    assert list(result["outcomes"]) == ["won", "lost"]
    assert 0 < result["outcomes"]["won"]["count"] == sum(row["outcome"] == "won" for row in rows)
    assert "solver" not in result
    assert result["player_version"]


def with_column(column):
    return START | {"columns": [column, *START["columns"][1:]]}


@pytest.mark.parametrize(
    ("position", "field", "cause"),
    [
        ({"columns": EMPTY, "foundations": START["foundations"], "stock": 0}, "", "there are 0"),
        (START | {"stock": 30}, ".stock", "one of 31, 24"),
        (START | {"stock": 24}, "", "there are 45"),
        (START | {"columns": EMPTY[1:]}, ".columns", "7 columns"),
        (START | {"foundations": {"C": 2, "D": 0, "H": 0, "S": 0}}, ".columns", "2C is both"),
        (START | {"foundations": {"C": 0}}, ".foundations.D", "required"),
        (START | {"seed": 1}, ".seed", "not one of"),
        (with_column({"hidden": 2, "cards": ["3D"]}), ".columns", "3D is there 2 times"),
        (with_column({"hidden": 2, "cards": []}), ".columns.0", "on top"),
        (with_column({"hidden": 3, "cards": ["7S"]}), ".columns.0.hidden", "0 to 2"),
        (with_column({"hidden": 2, "cards": ["??"]}), ".columns.0.cards.0", "not named"),
    ],
)
def test_an_impossible_position_says_what_is_wrong(service, position, field, cause):
    answer = service.post("/v1/hints", {"position": position})
    [error] = answer.json()["errors"]
    assert (answer.status_code, error["field"]) == (422, f"position{field}")
    assert cause in error["message"]


def test_a_hint_takes_no_seed_and_a_won_game_gets_none(service):
    assert service.post("/v1/hints", {"position": START, "seed": 1}).status_code == 422
    won = {"columns": EMPTY, "foundations": dict.fromkeys("CDHS", 13), "stock": 0}
    assert service.post("/v1/hints", {"position": won}).json()["moves"] == []


def test_a_review(service):
    result = service.result("reviews", {"seed": 2, "rules": "open", "moves": DEALS})
    until = result["winnable_until"]
    assert result["losing_move"] == {"index": until, "move": "deal"}
    assert easthaven.replay(2, DEALS[:until] + result["solution"], rules="open").status == "won"
    assert easthaven.solve(2, DEALS[: until + 1], rules="open").verdict == "unwinnable"
    assert (
        service.post("/v1/reviews", {"seed": 1, "moves": "AS-F"}).json()["code"] == "illegal_move"
    )

    command = ["review", 2, "-", "--rules", "open"]
    assert json.loads(run(*command, "--json", input=" ".join(DEALS)).stdout) == result
    assert f"move {until + 1} (deal) lost the game" in run(*command, input=" ".join(DEALS)).stdout


def test_a_review_of_nothing_names_every_way_to_give_a_game(service):
    assert "seed, deck, table and game" in service.post("/v1/reviews", {}).json()["detail"]


def test_the_review_command_prints_the_odds_and_counts_their_changes_in_points():
    fair = easthaven.review(1, "2C-2 deal deal").fair
    text = run("review", 1, "-", input="2C-2 deal deal").stdout
    assert f"{100 * fair.luck:+.1f} points of luck and {100 * fair.given_away:.1f} given" in text
    [costliest] = [line for line in text.splitlines() if line.endswith("costliest")]
    assert costliest.split()[:2] == ["3", f"{fair.steps[2].odds:.1%}"]
    assert f"the odds are {fair.odds_at_start:.1%}" in run("review", 1, "-", input="").stdout


def test_the_hint_command(service):
    answer = service.post("/v1/hints", {"position": easthaven.replay(1, "deal").position}).json()
    assert json.loads(run("hint", 1, "-", "--json", input="deal").stdout) == answer
    assert run("hint", 1).stdout == "2C-2\n"
    refused = run("hint", 1, "-", input="AS-F")
    assert (refused.returncode, refused.stderr.count("\n")) == (2, 1)


@pytest.mark.parametrize("difficulty", DIFFICULTIES)
def test_a_graded_deal_is_winnable_and_of_that_grade_alone(service, difficulty):
    deal = service.post("/v1/deals", {"difficulty": difficulty, "rules": "open"}).json()
    assert (deal["winnable"], deal["difficulty"]) == (True, difficulty)
    assert easthaven.solve(deal["seed"], rules="open").verdict == "winnable"
    table, rules = start_of(deal["seed"]), easthaven.Rules(**deal["rules"])
    assert [d for d in DIFFICULTIES if has_grade(table, rules, d, lambda: None)] == [difficulty]
    assert (
        service.post("/v1/deals", {"difficulty": difficulty, "winnable": False}).status_code == 422
    )
