"""The game object, and surveys with no server."""

import copy
import doctest
import os
import pickle
import random
from pathlib import Path
from xml.etree import ElementTree

import pytest

import easthaven
from harness.tables import start_of
from tests.support.local import run


def test_a_game_is_always_what_a_replay_says():
    chance, game = random.Random(1), easthaven.Game(3, rules="pysol")
    for _ in range(400):
        if game.moves and chance.random() < 0.3:
            last = game.moves[-1]
            assert game.undo() == last
        elif game.legal_moves:
            game.play(chance.choice(game.legal_moves))
        replay = easthaven.replay(3, game.moves, rules="pysol")
        seen = game.position, game.legal_moves, game.status
        assert seen == (replay.position, replay.legal_moves, replay.status)
    assert game.position["stock"] == 0


def test_an_illegal_move_changes_nothing():
    game = easthaven.Game(1, "4-2")
    with pytest.raises(easthaven.IllegalMove) as raised:
        game.play(["deal", "KS-1"])
    assert (raised.value.index, game.moves, game.position["stock"]) == (2, ["2C-2"], 31)
    game.undo()
    with pytest.raises(IndexError, match="no move to undo"):
        game.undo()


@pytest.mark.parametrize(
    "duplicate",
    [easthaven.Game.copy, copy.copy, copy.deepcopy, lambda game: pickle.loads(pickle.dumps(game))],
)
def test_a_copy_goes_its_own_way(duplicate):
    game = easthaven.Game(1, "2C-2")
    twin = duplicate(game)
    twin.play("deal")
    game.moves.clear(), game.position["columns"][0]["cards"].clear(), game.undo()
    assert (game.moves, twin.moves) == ([], ["2C-2", "deal"])
    assert game.position == easthaven.deal(1).position


def test_a_game_shows_only_what_a_player_sees():
    game = easthaven.Game(1)
    assert str(game) in run("deal", 1).stdout
    labels = {text.text for text in ElementTree.fromstring(game._repr_svg_())}
    assert labels == {None, "31", *"1234567", "7♠", "3♦", "5♠", "2♣", "Q♠", "9♣", "9♦"}


def test_the_other_questions():
    game = easthaven.Game(1, "2C-2 deal")
    solution = easthaven.solve(table=game.table).solution
    assert solution == easthaven.solve(1, game.moves).solution
    assert (
        easthaven.hint(game.position) == run("hint", 1, "-", input="4-2 deal").stdout.split() != []
    )
    review = easthaven.review(2, "deal " * 5, rules="open")
    assert review.as_dict()["losing_move"] == {"index": review.winnable_until, "move": "deal"}
    proof = easthaven.prove(25).proof
    assert easthaven.check(proof)
    assert easthaven.check(easthaven.prove(25))
    with pytest.raises(easthaven.InvalidInput, match="it says 'winnable'"):
        easthaven.check(easthaven.prove(1))
    assert not easthaven.check(proof | {"table": start_of(1).as_dict()})
    with pytest.raises(easthaven.InvalidInput, match="no proof"):
        easthaven.check(None)
    assert easthaven.__version__ in run("--version").stdout


@pytest.mark.parametrize(
    "asked",
    [
        {"count": 40, "prefix": "library-", "first_seed": 0, "rules": "open", "budget": 900},
        {"seeds": ["007", 7, "PySol:# 12", "007"], "player": "fair"},
        {"decks": [easthaven.deal(n).deck for n in range(5)], "rules": "loose"},
    ],
)
def test_a_survey_is_the_services(service, tmp_path, asked):
    survey = easthaven.survey(**asked, lines=True)
    location = service.submit("surveys", asked)
    assert survey.as_dict() == service.ended(location)["result"]
    survey.write_csv(tmp_path / "rows.csv")
    rows = service.get(f"{location}/deals?include=moves", headers={"Accept": "text/csv"})
    assert (tmp_path / "rows.csv").read_bytes() == rows.content
    assert easthaven.survey(**asked, lines=True, workers=1) == survey


def test_a_bot_plays_in_other_processes_and_sees_only_a_position(tmp_path):
    def bot(position, legal_moves):
        (tmp_path / str(os.getpid())).touch()
        assert position == easthaven.deal(1).position or position["stock"] < 31
        return "deal" if "deal" in legal_moves else None

    survey = easthaven.survey(seeds=[1] * 50, rules="open", player=bot, workers=2)
    assert {(row.outcome, row.moves) for row in survey.rows} == {("lost", 5)}
    assert "player_version" not in survey.as_dict()
    assert str(os.getpid()) not in os.listdir(tmp_path) != []


def test_a_bot_that_goes_round_in_circles_has_lost():
    survey = easthaven.survey(30, rules="open", player=lambda _, moves: moves[0], lines=True)
    ends = [easthaven.replay(row.seed, row.line, rules="open") for row in survey.rows]
    assert [row.outcome == "won" for row in survey.rows] == [end.status == "won" for end in ends]
    assert any(end.legal_moves for end in ends)
    assert max(row.moves for row in survey.rows) < 300


def test_a_bots_illegal_move_names_its_game():
    with pytest.raises(easthaven.IllegalMove, match="in seed 1"):
        easthaven.survey(9, player=lambda *_: "QS-1")


@pytest.mark.parametrize(
    ("asked", "cause"),
    [
        ({}, "count: is required"),
        ({"count": 2, "seeds": [1]}, "seeds: cannot be given with count"),
        ({"seeds": [1], "prefix": "a"}, "prefix: goes with count"),
        ({"seeds": "123"}, "must be a list"),
        ({"seeds": [1, "a b"]}, "item 2: 'a b' is no seed"),
        ({"count": 1, "player": "me"}, "not solver, fair or a function"),
    ],
)
def test_a_survey_that_cannot_be(asked, cause):
    with pytest.raises(easthaven.InvalidInput, match=cause):
        easthaven.survey(**asked)


def test_the_manuals_examples(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    results = doctest.testfile(str(Path(__file__).parents[1] / "docs/python.md"), False)
    assert (results.attempted > 10, results.failed) == (True, 0)
    assert (tmp_path / "decided.png").stat().st_size
