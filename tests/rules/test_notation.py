import pytest

from easthaven import InvalidInput, Rules
from easthaven.reading.cards import parse_deck
from easthaven.reading.moves import parse_moves
from easthaven.rules.cards import CARDS
from easthaven.rules.notation import FOUNDATION, ColumnMove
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
    assert len(set(ALL_RULES)) == 48
    assert [parse_rules(str(rules)) for rules in ALL_RULES] == list(ALL_RULES)


@pytest.mark.parametrize(
    "rules", ["", "klondike", "move=all", "a=b", "move=runs,move=runs", {"foundation_return": 1}, 3]
)
def test_what_are_no_rules(rules):
    with pytest.raises(InvalidInput):
        parse_rules(rules)


@pytest.mark.parametrize(
    "pasted",
    [
        "0H-3 4-2x3 deal 4-F",
        "10h \u2013 3; 4\u20142 x 3;DEAL;4\u2212f",
        "T\u2665 -> 3, 4->2\u00d73, deal, 4 \u2192 F",
        '"TH-3","4 - 2X3",\u201cdeal\u201d,\'4-F\'\r\n',
        "1. TH-3\n2. 4-2x3\n10.deal\n11) 4-F",
        "['TH-3', '4=>2x3', 'deal', '4 => F']",
        "1)TH-3 2)4-2x3 3)deal 4)4-F",
        "\ufeff# my game, 2-3\nTH-3 # and 5-6\n- 4-2x3#\n* deal\n4-F",
        "1: winnable in 4 moves (1,578 positions) under space=any,move=runs\nTH-3 4-2x3\ndeal 4-F",
        "pysol:1: winnable in 4 moves (578 positions, 0.001 s)\r\nTH-3 4-2x3 deal 4-F",
        [
            "TH \u2013 3",
            {"from": 4, "to": "2", "count": 3},
            "deal",
            {"from": 4, "to": "f", "count": None},
        ],
    ],
)
def test_moves_as_people_paste_them(pasted):
    from_columns = ColumnMove(3, 1, 3, ""), ColumnMove(3, FOUNDATION, None, "")
    assert parse_moves(pasted) == ["TH-3", from_columns[0], "deal", from_columns[1]]


@pytest.mark.parametrize(
    ("pasted", "cause"),
    [
        ("4-2x0", "'4-2x0' is no move"),
        ("4-8", "'4-8' is no move"),
        ("4 2", "'4' is no move"),
        ("TH-3x2", "'TH-3x2' is no move"),
        ("4-2-3", "'4-2-3' is no move"),
        ("4-\n2", "'4-' is no move"),
        ("100H-3", "no move"),
        ("deal 1 0H-3", "'1 ' is no move"),
        ([{"from": 0, "to": 2}], "item 1: from: must be a column from 1 to 7"),
        ([{"from": True, "to": 2}], "from: must be"),
        ([{"from": 1}], "to: must be"),
        ([{"from": 1, "to": 2, "count": 0}], "count: must be"),
        ([{"from": 1, "to": 2, "cards": 2}], "cards: is not one of"),
        ("5: unwinnable (9 positions, 0.001 s) under classic", "it says unwinnable"),
        ("1: winnable (9 positions)\ndeal\n2: winnable (9 positions)\ndeal", "2 games"),
    ],
)
def test_what_cannot_be_read_is_never_passed_over(pasted, cause):
    with pytest.raises(InvalidInput, match=cause):
        parse_moves(pasted)


@pytest.mark.parametrize("between", ["", ";", '","', " # and then\n"])
def test_a_deck_as_people_paste_it(between):
    assert parse_deck(between.join(CARDS).lower().replace("tc", "10c").replace("ts", "0s")) == CARDS
