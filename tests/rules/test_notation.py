import pytest

from easthaven import InvalidInput, Rules
from easthaven.rules.cards import CARDS
from easthaven.rules.notation import parse_deck, parse_moves
from easthaven.rules.options import ALL_RULES, PRESETS, parse_rules


@pytest.mark.parametrize(
    "written",
    [
        ["TH-3", "deal", "AS-F"],
        [" 10h-3 ", "DEAL", "a♠-f"],
        "10♥\ufe0f-3,Deal,\r\n\tAS-F,\n",
        "TH-3\u00a0deal as-F",
    ],
)
def test_moves_as_people_write_them(written):
    assert parse_moves(written) == ["TH-3", "deal", "AS-F"]


@pytest.mark.parametrize("text", ["", "TH", "TH-0", "TH-8", "1H-2", "A\u017f-F", 7, None, ["deal"]])
def test_what_is_no_move_is_refused_with_its_place(text):
    with pytest.raises(InvalidInput, match=r"item 2: .* is no move"):
        parse_moves(["deal", text])


def test_the_limit_on_moves():
    assert len(parse_moves("deal " * 10_000)) == 10_000
    with pytest.raises(InvalidInput, match="10,001"):
        parse_moves("deal " * 10_001)


@pytest.mark.parametrize(
    ("deck", "cause"),
    [
        ([], "has 0"),
        (CARDS[1:], "has 51; missing: AC"),
        (["2C", *CARDS[1:]], "2C is there 2 times"),
    ],
)
def test_a_bad_deck_is_refused_with_its_cause(deck, cause):
    with pytest.raises(InvalidInput, match=cause):
        parse_deck(deck)


def test_missing_options_come_from_classic():
    wanted = Rules("runs", "any", "kings_placed", True)
    assert parse_rules("space=any, foundation_return=true") == wanted
    assert parse_rules({"space": "any", "foundation_return": True}) == wanted
    assert parse_rules({}) == PRESETS["classic"]


def test_all_36_rule_sets_read_back_as_written():
    assert len(set(ALL_RULES)) == 36
    assert [parse_rules(str(rules)) for rules in ALL_RULES] == list(ALL_RULES)


@pytest.mark.parametrize(
    "rules", ["", "klondike", "move=all", "a=b", "move=runs,move=runs", {"foundation_return": 1}, 3]
)
def test_what_are_no_rules(rules):
    with pytest.raises(InvalidInput):
        parse_rules(rules)
