import random

import pytest

from easthaven.analysis.fair_play import play_out
from easthaven.player.hints import PLAYER_VERSION, hint
from easthaven.rules.cards import CARDS, SUITS
from easthaven.rules.game import play
from easthaven.rules.moves import legal_moves
from easthaven.rules.options import ALL_RULES, PRESETS
from easthaven.rules.table import Table
from easthaven.solver.search import search
from tests.support.tables import random_line, small_table, start_of

# Wins and moves of `bench`. A change needs a new version, with a new line here.
BENCH = {"1": (34, 4513)}


def bench():
    played = [play_out(start_of(f"bench-{n}"), ALL_RULES[n % 36]) for n in range(72)]
    games = [(won, len(moves)) for won, moves in played]
    return sum(won for won, _ in games), sum(moves for _, moves in games)


def test_the_player_is_that_of_its_version():
    assert bench() == BENCH[PLAYER_VERSION]


def unseen(table):
    return len(table.stock) + sum(table.hidden)


def can_turn_a_card(table, rules):
    """Within three moves, by the rules alone."""
    tables = [table]
    for _ in range(3):
        steps = [(each.copy(), move) for each in tables for move in legal_moves(each, rules)]
        tables = [each for each, move in steps if not each.apply(move)]
        if any(unseen(each) < unseen(table) for each in tables):
            return True
    return False


@pytest.mark.parametrize("rules", ALL_RULES, ids=str)
def test_each_line_is_legal_and_ends_at_the_first_new_card(rules):
    for number in range(8):
        table = (small_table if number % 2 else start_of)(f"hints-{rules}-{number}")
        random_line(table, rules, random.Random(number), number)
        while line := hint(table.position(), rules):
            before, seen = unseen(table), {str(table)}
            for move in line:
                assert unseen(table) == before
                assert play(table, rules, [move]).error is None
                assert str(table) not in seen
                seen.add(str(table))
            assert unseen(table) < before or table.won
        assert not table.stock
        assert not can_turn_a_card(table, rules)
        if not table.won and not unseen(table):
            assert search(table, rules, 20_000).verdict != "winnable"


@pytest.mark.parametrize("rules", ALL_RULES, ids=str)
def test_tables_that_stretch_the_kernel(rules):
    cards = random.Random(str(rules)).sample(CARDS, 52)
    for stock, hidden in [(0, 2), (3, 0), (31, 2)]:
        columns = [cards[stock:], *[[]] * 6]
        table = Table(columns, [hidden, *[0] * 6], dict.fromkeys(SUITS, 0), cards[:stock])
        line = hint(table.position(), rules)
        assert play(table, rules, line).error is None
        assert line or not stock


@pytest.mark.parametrize(("preset", "least"), [("open", 0.38), ("classic", 0.12)])
def test_it_wins_its_share(preset, least):
    assert sum(play_out(start_of(seed), PRESETS[preset])[0] for seed in range(250)) >= least * 250
