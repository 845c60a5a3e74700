import random

import pytest

import easthaven
from easthaven.library.drawing import as_text
from easthaven.reading.tables import parse_table
from easthaven.rules.cards import CARDS
from easthaven.rules.options import ALL_RULES
from harness.tables import small_table, start_of, table_of

TEXT = "Stock: KS TH JD\nJS\n<QH> <QD> KC\n:\nKD QS\n<JH> KH\n:\n:"
TABLE = "JS|qh qd KC||KD QS|jh KH|||KS TH JD"


@pytest.mark.parametrize(
    "written",
    [
        TEXT,
        "\ufeff# mine\r\n" + TEXT.replace("\n", "  \r\n\r\n"),
        TEXT.replace("Stock", "TALON ").replace("TH", "10\u2665").lower(),
        TEXT.replace("<QH> <QD> ", ": <QH QD>").replace("KD QS", '"KD","QS",,'),
        "Foundations: H-9 C-Q D-10 S-T\n" + TEXT,
        TEXT + "\nFoundations: 9H qc",
        table_of(TABLE).as_dict(),
        {
            "tableau piles": [["JS"], ["Qh", "qd", "KC"], [], ["KD", "QS"], ["Jh", "KH"], [], []],
            "stock": ["JD", "10H", "KS"],
            "waste": [],
            "foundation": [["8H", "9H"], [], [], []],
        },
    ],
)
def test_each_form(written):
    assert str(parse_table(written)) == str(table_of(TABLE))


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("JS", "JS KC", "KC is there 2 times"),
        ("KD QS", "KD", "QS is missing, and cannot be home before JS is"),
        ("JD\n", "JD TS TD\n", "a stock has one of 31, 24, 17, 10, 3, 0 cards, not 5"),
        ("KC", "<KC>", "column 2 has KC face down on top"),
        ("<QH> <QD> KC", "<QC> <QH> <QD> KC", "column 2 has 3 cards face down"),
        ("<QH> <QD> KC", "QH <QD> KC", "column 2 has QD face down on a card that is face up"),
        ("<QH> ", "<QH ", "line 3: '<QH' is no card"),
        ("KC\n:", "KC\n", "7 columns, and this has 6"),
        ("JS", "JS\nStock:", "line 3: 'Stock:' .* is there twice"),
        ("JS", "JS\nRules: open", "line 3: 'Rules:' is unknown"),
        ("JS", "JS\nFoundations: H-T", "TH is both on the table and on a foundation"),
        ("JS", "JS\nFoundations: H-9 C-0", "QC is neither on the table nor on a foundation"),
        ("JS", "JS\nFoundations: H-14", "'H-14' is no foundation"),
    ],
)
def test_a_table_that_cannot_be(old, new, cause):
    with pytest.raises(easthaven.InvalidInput, match=cause):
        parse_table(TEXT.replace(old, new))


def test_every_table_reads_back():
    for table in [*map(small_table, range(200)), start_of(1)]:
        for written in (as_text(table), table.as_dict()):
            again = parse_table(written)
            assert (str(again), again.foundations) == (str(table), table.foundations)


def test_a_table_with_no_card_is_won():
    table = ":\n" * 7
    assert easthaven.replay(table=table).status == "won"
    assert easthaven.solve(table=table).solution == easthaven.prove(table=table).solution == []


def test_tables_that_no_deal_leads_to():
    """All the cards in one or two columns."""
    for seed, rules in enumerate(ALL_RULES):
        chance = random.Random(seed)
        cards, stock = chance.sample(CARDS, 52), chance.choice([0, 3, 31])
        cut = chance.choice([stock, 40])
        piles = [" ".join(["<>", *cards[stock:cut]]), " ".join(cards[cut:]), *":" * 5]
        game = {"table": "\n".join([f"Stock: {' '.join(cards[:stock])}", *piles]), "rules": rules}
        verdict, evidence = (
            easthaven.solve(**game, budget=3000),
            easthaven.prove(**game, budget=3000),
        )
        assert {verdict.verdict, evidence.verdict} != {"winnable", "unwinnable"}
        line = easthaven.hint(easthaven.replay(**game).position, rules)
        assert easthaven.replay(**game, moves=line).valid
