"""An `undo` among a game's moves takes back the last move that stands."""

import random
from dataclasses import replace

import pytest

import easthaven
from easthaven import IllegalMove, InvalidInput
from easthaven.rules.game import GameRecord, wins
from easthaven.rules.moves import legal_moves
from easthaven.rules.options import ALL_RULES, PRESETS
from harness.tables import small_table, start_of
from tests.support.local import run

SOLUTION = easthaven.solve(1).solution


def test_a_game_with_undos_is_the_game_of_the_moves_that_stand():
    for seed, rules in enumerate(ALL_RULES * 4):
        chance, start = random.Random(seed), small_table(seed) if seed % 3 else start_of(seed)
        log, standing, table = [], [], start
        while len(log) < 60 and not table.won and (moves := legal_moves(table, rules) or standing):
            if moves is standing or (standing and chance.random() < 0.35):
                log.append("undo")
                standing.pop()
            else:
                log.append(chance.choice(moves))
                standing.append(log[-1])
            table = GameRecord(start, rules, standing).table()
        with_undos, played = GameRecord(start, rules, log).played_out()
        assert (str(with_undos), with_undos.column_of) == (str(table), table.column_of)
        assert played.most_home == GameRecord(start, rules, standing).played_out()[1].most_home
        clean = easthaven.replay(table=start, moves=standing, rules=rules)
        wanted = replace(clean, applied=len(log), undos=log.count("undo"))
        assert easthaven.replay(table=start, moves=log, rules=rules) == wanted
        assert easthaven.Game(table=start, moves=log, rules=rules).moves == standing


@pytest.mark.parametrize(
    ("moves", "index", "code"),
    [
        ("undo", 0, "nothing_to_undo"),
        ("4-2 undo Undo", 2, "nothing_to_undo"),
        ("deal undo QS-1 undo", 2, "does_not_fit"),
        ("4-2 undo 6C-1", 2, "card_not_available"),
        ([*SOLUTION, "undo"], len(SOLUTION), "game_over"),
    ],
)
def test_an_illegal_move_is_found_at_its_place_in_the_list(moves, index, code):
    replay = easthaven.replay(1, moves)
    assert (replay.applied, replay.error.index, replay.error.code) == (index, index, code)
    with pytest.raises(IllegalMove) as raised:
        easthaven.Game(1, moves)
    assert raised.value.as_dict() == replay.error.as_dict()


def test_a_review_judges_the_moves_that_stand_and_counts_them_all():
    clean = easthaven.review("demo-2", "AC-F deal deal")
    review = easthaven.review("demo-2", "deal undo AC-F deal deal undo deal deal undo")
    assert (clean.losing_move.index, review.losing_move.index) == (2, 6)
    assert (review.winnable_until, review.unwinnable_from) == (6, 7)
    assert [step.index for step in review.fair.steps] == [2, 3, 6]
    assert (review.solution, review.fair.luck) == (clean.solution, clean.fair.luck)
    assert easthaven.review("demo-2", "AC-F deal deal undo").winnable_until == 4


def test_a_solve_is_of_the_moves_that_stand():
    assert easthaven.solve("demo-2", "AC-F deal deal").verdict == "unwinnable"
    assert easthaven.solve("demo-2", "AC-F deal deal undo").verdict == "winnable"


def test_the_command_counts_undos():
    done = run("replay", 1, "-", "--won", input=" ".join(["4-2", "undo", *SOLUTION]))
    assert done.stdout.startswith(f"valid: {len(SOLUTION) + 2} move(s) with 1 undo(s), won")
    assert done.returncode == 0


@pytest.mark.parametrize(
    "answer",
    [
        '{"seed": 1, "moves": ["deal"], "verdict": "winnable", "solution": ["undo", "4-2"]}',
        "deal\n1: winnable in 2 moves from move 2 (9 positions) under classic\nundo 4-2",
    ],
)
def test_a_solution_has_no_undo(answer):
    done = run("replay", 1, "-", input=answer)
    assert (done.returncode, "undo is refused" in done.stderr) == (2, True)
    assert not wins(start_of(1), PRESETS["classic"], ["deal", "undo", *SOLUTION])


def test_a_bot_cannot_look_and_take_back():
    moves = iter(["deal", "undo"])
    with pytest.raises(InvalidInput, match="undo is refused"):
        easthaven.survey(count=1, player=lambda *_: next(moves), workers=1)
