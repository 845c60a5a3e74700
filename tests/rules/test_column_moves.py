import random

import pytest

import easthaven
from easthaven.rules.moves import legal_moves
from easthaven.rules.notation import CARD_MOVES, FOUNDATION
from easthaven.rules.options import ALL_RULES
from harness.tables import start_of, table_of

TABLE = table_of("kd KC QH JC | js jd QC TD QS | KH | jh TH | | ks QD | |").as_dict()


@pytest.mark.parametrize(
    ("rules", "move", "outcome"),
    [
        ("open", "1-6", "JC-6"),
        ("open", "1-5", "KC-5"),
        ("open", "1-5x2", "QH-5"),
        ("one_card", "1-5", "JC-5"),
        ("loose", "2-5", "QC-5"),
        ("classic", "1-5", "KC-5"),
        ("open", "2-3", "QS-3"),
        ("open", "4-F", "TH-F"),
        ("open", {"from": 1, "to": 6, "count": 1}, "JC-6"),
        ("pysol", "F-4", "does_not_fit TS-4"),
        ("pysol", "F-5", "ambiguous_move F-5"),
        ("loose", "2 -> 3", "ambiguous_move 2 -> 3"),
        ("loose", "2-3x3", "QC-3"),
        ("open", "2-3x3", "not_a_run QC-3"),
        ("open", "2-1", "not_a_run TD-1"),
        ("classic", "4-5", "king_required TH-5"),
        ("open", "3-4", "does_not_fit KH-4"),
        ("open", "3-3", "same_column KH-3"),
        ("open", "1-Fx2", "card_covered QH-F"),
        ("open", "5-1", "no_such_cards 5-1"),
        ("open", "4-5X2", "no_such_cards 4-5X2"),
        ("open", "3-5x9", "no_such_cards 3-5x9"),
        ("open", {"from": 5, "to": "f"}, "no_such_cards {'from': 5, 'to': 'f'}"),
    ],
)
def test_which_move_is_meant(rules, move, outcome):
    try:
        [found] = easthaven.Game(table=TABLE, rules=rules, moves=[move]).moves
    except easthaven.IllegalMove as error:
        found = f"{error.code} {error.move}"
    assert found == outcome


def test_a_refusal_says_which_counts_would_do():
    error = easthaven.replay(table=TABLE, rules="loose", moves="4-F 2-3").error
    assert (error.index, error.message) == (
        1,
        "two groups fit: give a count, 3 for QC-3 or 1 for QS-3",
    )


def test_a_card_comes_back_from_home_and_none_after_the_win():
    game = easthaven.Game(table=TABLE, rules="pysol", moves="4-F")
    game.play("F-1")
    assert game.moves == ["TH-F", "TH-1"]
    won = [*easthaven.solve(1).solution, "1-2"]
    assert easthaven.replay(1, won).error.code == "game_over"


def test_any_game_can_be_written_by_columns_and_counts():
    for seed, rules in enumerate(ALL_RULES * 2):
        chance, table, ours, theirs = random.Random(seed), start_of(seed), [], []
        while len(ours) < 80 and (moves := legal_moves(table, rules)):
            ours.append(move := chance.choice(moves))
            card, target = CARD_MOVES.get(move, (None, None))
            if (source := table.column_of.get(card)) is not None:
                count = table.columns[source][::-1].index(card) + 1
                move = f"{source + 1}-{'F' if target == FOUNDATION else target + 1}x{count}"
            theirs.append(move)
            table.apply(ours[-1])
        assert easthaven.Game(seed, theirs, rules=rules).moves == ours
