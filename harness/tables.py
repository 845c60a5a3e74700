"""Tables for tests: read from text, or made up from a seed."""

import csv
import json
import random
from pathlib import Path

from easthaven.rules import seeds
from easthaven.rules.cards import CARDS, FITS_ON, RANK, SUIT, SUITS
from easthaven.rules.moves import legal_moves
from easthaven.rules.options import ALL_RULES
from easthaven.rules.table import COLUMNS, Table

# Results that are pinned for a version take the rule sets in this order.
FIRST_RULES = [rules for rules in ALL_RULES if rules.deal != "no_spaces"]
NO_SPACES_RULES = [rules for rules in ALL_RULES if rules.deal == "no_spaces"]

DATA = Path(__file__).parents[1] / "tests/data"


def reference(name):
    text = (DATA / name).read_text()
    if name.endswith(".csv"):
        return list(csv.DictReader(text.splitlines()))
    if name.endswith(".jsonl"):
        return [json.loads(line) for line in text.splitlines()]
    return json.loads(text)


def start_of(seed):
    return seeds.start_of(str(seed))


def table_of(text):
    """Reads what `str(table)` writes: seven columns and the stock. All other cards are home."""
    *piles, stock = (part.split() for part in text.split("|"))
    columns = [[card.upper() for card in pile] for pile in piles]
    out = [card for pile in [*columns, stock] for card in pile]
    foundations = {suit: 13 - sum(SUIT[card] == suit for card in out) for suit in SUITS}
    assert len(columns) == COLUMNS
    assert sorted(out) == sorted(card for card in CARDS if RANK[card] > foundations[SUIT[card]])
    hidden = [sum(card.islower() for card in pile) for pile in piles]
    return Table(columns, hidden, foundations, stock)


def small_table(seed):
    """A late table, often with stock left, and tangled enough to be lost about half the time."""
    chance = random.Random(seed)
    level, spread = chance.randint(5, 9), chance.randint(0, 3)
    foundations = {suit: level + chance.randint(-spread, spread) for suit in SUITS}
    cards = [card for card in CARDS if RANK[card] > foundations[SUIT[card]]]
    chance.shuffle(cards)
    sizes = [size for size in (0, 0, 3, 3, 3, 10, 10, 17) if size <= len(cards) - 4]
    stock = [cards.pop() for _ in range(chance.choice(sizes))]

    # Low cards tend to lie deep, and some cards lie in runs.
    disorder, tidiness = chance.choice([1, 2, 4, 8]), chance.choice([0, 0.3, 0.7])
    cards.sort(key=lambda card: RANK[card] + chance.gauss(0, disorder))
    used = chance.sample(range(COLUMNS), chance.choice([4, 5, 6, 7, 7, 7, 7]))
    columns = [[] for _ in range(COLUMNS)]
    while cards:
        bare = [index for index in used if not columns[index]]
        column = columns[chance.choice(bare or used)]
        fitting = [card for card in cards if column and column[-1] in FITS_ON[card]]
        card = fitting[0] if fitting and chance.random() < tidiness else cards[0]
        cards.remove(card)
        column.append(card)
    hidden = [chance.randint(0, min(2, max(0, len(column) - 1))) for column in columns]
    return Table(columns, hidden, foundations, stock)


def random_line(table, rules, chance, length):
    """Plays up to so many legal moves on the table, and returns them."""
    line = []
    while len(line) < length and (moves := legal_moves(table, rules)):
        line.append(chance.choice(moves))
        table.apply(line[-1])
    return line


def places_in(table):
    """Each card's pile, with the stock last, and its depth there."""
    piles = enumerate([*table.columns, table.stock])
    return [(pile, depth) for pile, cards in piles for depth in range(len(cards))]


def with_cards_swapped(table, one, other):
    piles = [list(pile) for pile in (*table.columns, table.stock)]
    (a, i), (b, j) = one, other
    piles[a][i], piles[b][j] = piles[b][j], piles[a][i]
    return Table(piles[:-1], table.hidden, table.foundations, piles[-1])


def swapped(table, chance):
    return with_cards_swapped(table, *chance.sample(places_in(table), 2))
