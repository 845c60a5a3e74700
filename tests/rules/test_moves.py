import random

import pytest

from easthaven.rules.game import GameRecord
from easthaven.rules.moves import legal_moves, refusal
from easthaven.rules.notation import CARD_MOVES
from easthaven.rules.options import ALL_RULES, parse_rules
from easthaven.solver.encoding import layout_of, move_names
from easthaven.solver.kernel.probes import allowed_card_moves, count_lines
from harness.tables import random_line, reference, small_table, start_of, table_of


def lines_by_the_rules(table, rules, depth):
    moves = legal_moves(table, rules)
    if depth == 1:
        return len(moves)
    total = 0
    for move in moves:
        after = table.copy()
        after.apply(move)
        total += lines_by_the_rules(after, rules, depth - 1)
    return total


@pytest.mark.parametrize("row", reference("perft.jsonl"), ids=lambda row: row["seed"])
def test_reference_counts_by_the_rules_and_by_the_kernel(row):
    rules = parse_rules(row["rules"])
    table = GameRecord(start_of(row["seed"]), rules, row["moves"].split()).table()
    assert sorted(legal_moves(table, rules)) == sorted(row["legal_moves"].split())
    for depth, expected in enumerate(row["counts"], start=1):
        assert lines_by_the_rules(table, rules, depth) == expected
        assert count_lines(layout_of(table, rules), depth) == expected


@pytest.mark.parametrize("rules", ALL_RULES, ids=str)
def test_the_list_the_refusals_and_the_kernel_agree(rules):
    chance = random.Random(str(rules))
    for number in range(30):
        table = small_table(f"{rules}{number}") if number % 2 else start_of(number)
        random_line(table, rules, chance, number)
        allowed = [move for move in ["deal", *CARD_MOVES] if not refusal(table, rules, move)]
        assert sorted(legal_moves(table, rules)) == sorted(allowed)
        by_kernel = move_names(allowed_card_moves(layout_of(table, rules)))
        assert set(by_kernel) == set(allowed) - {"deal"}
        assert count_lines(layout_of(table, rules), 2) == lines_by_the_rules(table, rules, 2)


LATE = "th KS QD JC | jd TS KH | QS JH | | KC | kd JS | QH | QC TC TD"


@pytest.mark.parametrize(
    ("rules", "move", "code", "words"),
    [
        ("classic", "deal", "deal_blocked", "KS can move to an empty column"),
        ("classic", "TH-F", "card_not_available", "TH is not face up"),
        ("classic", "TC-F", "card_not_available", "TC is not face up"),
        ("classic", "9H-4", "card_not_available", "no card come back"),
        ("pysol", "8H-4", "card_not_available", "not the top card"),
        ("pysol", "9H-F", "card_not_available", "already on its foundation"),
        ("classic", "QD-1", "same_column", "already in column 1"),
        ("classic", "TS-F", "card_covered", "covered by KH"),
        ("one_card", "QD-5", "card_covered", "covered by JC"),
        ("classic", "TS-3", "not_a_run", "KH does not fit on TS"),
        ("classic", "JC-F", "foundation_order", "before TC"),
        ("classic", "QH-4", "king_required", "only a King"),
        ("classic", "QS-5", "does_not_fit", "QS does not fit on KC"),
    ],
)
def test_each_refusal_has_its_code_and_says_why(rules, move, code, words):
    found, message = refusal(table_of(LATE), parse_rules(rules), move)
    assert found == code
    assert words in message


def test_refusals_at_the_end_of_a_game():
    rules = parse_rules("pysol")
    assert refusal(table_of("KS|||||||"), rules, "deal")[0] == "stock_empty"
    assert refusal(table_of("|||||||"), rules, "KS-1")[0] == "game_over"
    assert legal_moves(table_of("|||||||"), rules) == []
