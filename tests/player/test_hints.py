import random
from statistics import fmean

import pytest

from easthaven.analysis.fair_play import play_out
from easthaven.player.hints import PLAYER_VERSION, advise, hint
from easthaven.reading.tables import parse_table
from easthaven.rules.cards import CARDS, SUITS
from easthaven.rules.game import play, wins
from easthaven.rules.moves import legal_moves
from easthaven.rules.options import ALL_RULES, PRESETS, parse_rules
from easthaven.rules.table import Table
from easthaven.solver.search import search
from harness.players import hints_through
from harness.tables import (
    FIRST_RULES,
    NO_SPACES_RULES,
    random_line,
    small_table,
    start_of,
    table_of,
)

# Wins and moves of `bench`. A change needs a new version, with a new line here.
BENCH = {"1": (34, 4513), "2": (32, 4345), "3": (32, 4346), "4": (32, 4341)}
BENCH_OF_NO_SPACES = {"2": (11, 1469), "3": (11, 1466), "4": (11, 1471)}


def bench(rule_sets):
    played = [play_out(start_of(f"bench-{n}"), rules) for n, rules in enumerate(2 * rule_sets)]
    games = [(won, len(moves)) for won, moves in played]
    return sum(won for won, _ in games), sum(moves for _, moves in games)


def test_the_player_is_that_of_its_version():
    assert bench(FIRST_RULES) == BENCH[PLAYER_VERSION]
    assert bench(NO_SPACES_RULES) == BENCH_OF_NO_SPACES[PLAYER_VERSION]


def can_turn_a_card(table, rules):
    """Within three moves, by the rules alone."""
    tables = [table]
    for _ in range(3):
        steps = [(each.copy(), move) for each in tables for move in legal_moves(each, rules)]
        tables = [each for each, move in steps if not each.apply(move)]
        if any(each.unseen < table.unseen for each in tables):
            return True
    return False


@pytest.mark.parametrize("rules", ALL_RULES, ids=str)
def test_each_line_is_legal_and_ends_at_the_first_new_card(rules):
    for number in range(8):
        table = (small_table if number % 2 else start_of)(f"hints-{rules}-{number}")
        random_line(table, rules, random.Random(number), number)
        while line := hint(table.position(), rules):
            before, seen = table.unseen, {str(table)}
            for move in line:
                assert table.unseen == before
                assert play(table, rules, [move]).error is None
                assert str(table) not in seen
                seen.add(str(table))
            assert table.unseen < before or table.won
        assert not table.stock or rules in NO_SPACES_RULES
        assert not can_turn_a_card(table, rules)
        if not table.won and not table.unseen:
            assert search(table, rules, 20_000).verdict != "winnable"


def test_no_move_is_spent_on_a_game_that_is_as_good_as_won():
    """The network likes it a little better with the red Kings back on the table."""
    table = parse_table("<JS> QS\nKS\n" + ":\n" * 5)
    assert hint(table.position(), PRESETS["pysol"]) == ["QS-3"]


@pytest.mark.parametrize("rules", ALL_RULES, ids=str)
def test_tables_that_stretch_the_kernel(rules):
    cards = random.Random(str(rules)).sample(CARDS, 52)
    for stock, hidden in [(0, 2), (3, 0), (31, 2)]:
        columns = [cards[stock:], *[[]] * 6]
        table = Table(columns, [hidden, *[0] * 6], dict.fromkeys(SUITS, 0), cards[:stock])
        line = hint(table.position(), rules)
        assert play(table, rules, line).error is None
        assert line or not stock or rules in NO_SPACES_RULES


@pytest.mark.parametrize("rules", ALL_RULES, ids=str)
def test_odds_are_1_or_0_only_where_the_result_is_sure(rules):
    seen = set()
    for number in range(10):
        table = small_table(f"odds-{rules}-{number}")
        while True:
            line, odds = advise(table.position(), rules)
            seen.add(odds)
            if odds == 1:
                assert not table.unseen
                assert wins(table, rules, line)
            elif odds == 0:
                assert search(table, rules, 20_000).verdict != "winnable"
            if not line:
                break
            play(table, rules, line)
    assert {1} < seen
    assert 0 in seen or rules != PRESETS["classic"]


def test_a_game_in_which_no_card_can_be_turned_has_no_odds():
    table = table_of("qs KS | qc KC | qd KD | qh KH | | | |")
    assert advise(table.position(), PRESETS["open"]).odds > 0.9
    assert can_turn_a_card(table, PRESETS["open"])
    table = table_of("qs KS | qc KC | qd KD | qh KH | ts JS | tc JC | td JD |")
    assert advise(table.position(), PRESETS["open"]) == ([], 0)


def test_guessing_finds_the_win_that_the_last_hidden_card_allows():
    """With one card unseen there is one guess, so the player does as well as the solver."""
    rules, tried = PRESETS["classic"], 0
    for table in (small_table(f"guess-{number}") for number in range(1500)):
        if not table.stock and sum(table.hidden) == 1 and search(table, rules, 300).solution:
            tried += 1
            assert play_out(table, rules)[0], table
    assert tried


@pytest.mark.parametrize(
    ("rules", "least"), [("open", 0.42), ("classic", 0.14), ("deal=no_spaces", 0.13)]
)
def test_it_wins_its_share_and_its_odds_come_true(rules, least):
    results, tables = [], list(map(start_of, range(150)))
    for table in tables:
        hints = list(hints_through(table, parse_rules(rules)))
        results += [(odds, table.won) for odds, _ in hints]
    assert fmean(table.won for table in tables) >= least
    for is_likely in (False, True):
        assert abs(fmean(won - odds for odds, won in results if (odds > 0.5) == is_likely)) < 0.08


@pytest.mark.parametrize(("preset", "low", "high"), [("one_card", 0, 0.03), ("loose", 0.98, 1)])
def test_the_odds_at_the_start_suit_the_rules(preset, low, high):
    starts = (start_of(seed).position() for seed in range(50))
    assert low < fmean(advise(start, PRESETS[preset]).odds for start in starts) < high
