"""Tables that stretch the kernel's arrays, above all for checks/sanitize.sh."""

import random

import pytest

from easthaven.rules.cards import CARDS, SUITS
from easthaven.rules.moves import legal_moves
from easthaven.rules.options import ALL_RULES
from easthaven.rules.table import Table
from easthaven.solver.encoding import layout_of
from easthaven.solver.kernel.probes import count_lines, stored_and_read_back
from easthaven.solver.search import search


def one_long_column(seed, stock, hidden):
    cards = random.Random(seed).sample(CARDS, 52)
    columns = [cards[stock:], *[[]] * 6]
    return Table(columns, [hidden, *[0] * 6], dict.fromkeys(SUITS, 0), cards[:stock])


@pytest.mark.parametrize("rules", ALL_RULES, ids=str)
@pytest.mark.parametrize(("stock", "hidden"), [(0, 0), (0, 2), (3, 2), (31, 0)])
def test_every_card_in_one_column(rules, stock, hidden):
    table = one_long_column(str(rules), stock, hidden)
    assert count_lines(layout_of(table, rules), 1) == len(legal_moves(table, rules))
    assert search(table, rules, 3000).positions <= 3000


@pytest.mark.parametrize("rules", ALL_RULES, ids=str)
def test_the_whole_deck_goes_home_in_one_stride(rules):
    column = sorted(CARDS, key=lambda card: -"A23456789TJQK".index(card[0]))
    table = Table([column, *[[]] * 6], [2, *[0] * 6], dict.fromkeys(SUITS, 0), [])
    assert len(search(table, rules, 100_000).solution) == 52


@pytest.mark.parametrize("column", range(7))
def test_boards_stay_apart_when_their_piles_outgrow_a_short_key(column):
    chance = random.Random(column)
    boards = [([chance.getrandbits(17) for _ in range(7)], n % 6) for n in range(1000)]
    for bit in range(17, 27):
        piles, deals_left = boards[0]
        boards.append(([p | (at == column) << bit for at, p in enumerate(piles)], deals_left))
    boards += [([chance.getrandbits(27) for _ in range(7)], n % 6) for n in range(1000)]
    assert stored_and_read_back(boards * 2) == list(enumerate(boards, 1)) * 2
