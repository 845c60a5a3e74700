"""However a deck or a table is laid out, it gives its clean form's game or a refusal."""

import json
import random
import textwrap

import pytest

import easthaven
from easthaven import InvalidInput
from easthaven.library.drawing import as_text
from easthaven.reading.answers import start_in
from easthaven.rules.options import PRESETS
from easthaven.rules.seeds import start_of
from harness.tables import random_line
from tests.support.saving import reopened

DECK = easthaven.deal(1).deck
TABLE = as_text(start_of("1"))
STOCK, *COLUMNS = TABLE.splitlines()
BARE_COLUMNS = [line.replace("<", "").replace(">", "") for line in COLUMNS]


def in_groups(cards, sizes):
    cards = iter(cards)
    return [[next(cards) for _ in range(size)] for size in sizes]


def lines_of(groups, between=" "):
    return "\n".join(map(between.join, groups))


def table_in(text):
    return str(start_in(text).table_now())


def solvitaires(spell):
    table = start_of("1")
    piles = [[*map(str.lower, map(spell, pile[:2])), spell(pile[2])] for pile in table.columns]
    return json.dumps({"tableau piles": piles, "stock": list(map(spell, table.stock[::-1]))})


@pytest.mark.parametrize(
    "text",
    [
        "\n".join([STOCK, *(f"{number}: {line}" for number, line in enumerate(COLUMNS, 1))]),
        "\n".join([f"Talon: ==> {STOCK[7:]} <==", *(f": {line}" for line in COLUMNS)]),
        "\n".join(["## My game", *COLUMNS, f"==> {STOCK[7:]} <=="]),
        solvitaires(lambda card: f"{'A23456789TJQK'.index(card[0]) + 1}{card[1]}"),
        lines_of(in_groups(DECK, [7] * 7 + [3])),
        "\n".join(f"{number}. {card}" for number, card in enumerate(DECK, 1)),
        lines_of(in_groups(DECK, [13] * 4), ","),
        json.dumps({"deck": lines_of(in_groups(DECK, [8] * 6 + [4]))}),
    ],
)
def test_a_table_or_a_deck_in_another_programs_form(text):
    assert table_in(text) == str(start_of("1"))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("\n".join([STOCK[7:], *BARE_COLUMNS]), "uneven length.*Stock:.*face-down"),
        ("; ".join([*BARE_COLUMNS, STOCK[7:]]), "uneven length"),
        ("\n".join([STOCK[7:], *COLUMNS]), "this has 8.*Stock:"),
        (lines_of(in_groups(DECK, [7] * 4 + [6] * 4)), "uneven length"),
        (lines_of(in_groups(DECK, [8] * 6 + [4])), "could be a deck, or a table"),
        (lines_of(in_groups(DECK, [8, 7, 8, 8, 7, 8, 6])), "could be a deck, or a table"),
        ("\n".join([STOCK, *(line[:6].lower() + line[6:] for line in BARE_COLUMNS)]), "lower case"),
        ("\n".join([STOCK, *(f"{7 - n}: {line}" for n, line in enumerate(COLUMNS))]), "numbered"),
        ("\n".join([STOCK, *(f"## ## {line[-2:]}" for line in COLUMNS)]), "needs every card"),
        (TABLE.replace("<", "[").replace(">", "]"), "square brackets"),
        ("\n".join(sorted(f"{n}. {card}" for n, card in enumerate(DECK, 1))), "out of order"),
        ("\n".join([STOCK, *BARE_COLUMNS]), "no card is marked face down.*with <>"),
        (
            solvitaires(str)
            .upper()
            .replace("TABLEAU PILES", "tableau piles")
            .replace("STOCK", "stock"),
            "no card is marked face down",
        ),
        ("Tableau\n" + lines_of(in_groups(DECK, [7] * 3), "\t"), "as JSON.*a line for each column"),
        (TABLE.replace("<4D>", "<##>"), "needs every card"),
        (solvitaires(lambda card: "##" if card == "4D" else card), "needs every card"),
    ],
)
def test_cards_that_could_be_another_game_are_refused(text, cause):
    with pytest.raises(InvalidInput, match=cause):
        start_in(text)


def test_nor_does_a_field_take_piles_for_a_deck_or_a_deck_for_a_table():
    with pytest.raises(InvalidInput, match="uneven length"):
        easthaven.solve(deck="\n".join([STOCK[7:], *BARE_COLUMNS]))
    with pytest.raises(InvalidInput, match="could be a deck"):
        easthaven.solve(table=lines_of(in_groups(DECK, [8] * 6 + [4])))
    face_up = lines_of(in_groups(DECK, [12, 3, 9, 7, 7, 7, 7]))
    assert easthaven.replay(table=face_up).position["stock"] == 0


def test_no_layout_of_a_deck_or_a_table_is_another_game():
    read = 0
    for seed in range(400):
        chance, table = random.Random(seed), start_of(str(seed))
        between = chance.choice([" ", "  ", ",", ", ", ";", "\t"])
        if seed % 2:
            deck = " ".join(easthaven.deal(seed).deck).replace("T", chance.choice(["T", "10"]))
            text = textwrap.fill(deck, chance.randrange(3, 160)).replace(" ", between)
        else:
            random_line(table, PRESETS["open"], chance, chance.randrange(60))
            stock, *columns = (x for x in as_text(table).splitlines() if "Found" not in x)
            if chance.random() < 0.5:
                columns = [
                    f"{number}: {line.lstrip(':')}" for number, line in enumerate(columns, 1)
                ]
            elif chance.random() < 0.5 and table.stock:
                stock = stock.removeprefix("Stock: ")
                columns = [line.replace("<", "").replace(">", "") for line in columns]
            columns.insert(chance.choice([0, 7]), stock)
            text = "\n".join(columns).replace(" ", between)
        try:
            assert table_in(reopened(text, chance)) == str(table), text
            read += 1
        except InvalidInput:
            pass
    assert read > 250


def test_a_first_table_can_be_meant_to_lie_face_up():
    face_up = easthaven.Game(table="\n".join([STOCK, f"<> {BARE_COLUMNS[0]}", *BARE_COLUMNS[1:]]))
    assert [column["hidden"] for column in face_up.position["columns"]] == [0] * 7
    assert easthaven.Game(table=face_up.table).position == face_up.position
