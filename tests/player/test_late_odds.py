"""The odds of late positions, against the exact share over all orders of the unseen cards."""

from itertools import count, islice, permutations

import pytest

from easthaven.player.guessing import filled_in
from easthaven.player.hints import advise, odds_after
from easthaven.reading.tables import parse_table
from easthaven.rules.options import ALL_RULES, PRESETS, parse_rules
from easthaven.rules.position import table_seen_in
from easthaven.solver.search import search
from harness.tables import small_table, table_of

ROUNDING = 0.001


def share_won(table, rules):
    hidden = [column[:number] for column, number in zip(table.columns, table.hidden, strict=True)]
    cards = [card for pile in (*hidden, table.stock) for card in pile]
    seen = table_seen_in(table.position())
    verdicts = [search(filled_in(seen, order), rules, 20_000) for order in permutations(cards)]
    return sum(bool(verdict.solution) for verdict in verdicts) / len(verdicts)


def test_a_table_whose_losses_are_too_long_for_a_guess_to_find():
    table = parse_table("Stock: KS TH JD\nJS\n<QH> <QD> KC\n:\nKD QS\n<JH> KH\n:\n:\n")
    rules, share = parse_rules("deal=no_spaces"), 120 / 720
    line, odds = advise(table.position(), rules)
    assert share - 0.1 < odds <= share
    assert odds_after(table.position(), rules, line) == odds


@pytest.mark.parametrize("rules", ALL_RULES, ids=str)
def test_the_odds_are_never_above_the_share_that_can_be_won(rules):
    tables = (small_table(f"late-{rules}-{number}") for number in count())
    for table in islice((each for each in tables if 0 < each.unseen <= 4), 4):
        assert advise(table.position(), rules).odds <= share_won(table, rules) + ROUNDING, table


@pytest.mark.parametrize("cards", [5, 6])
def test_nor_with_more_cards_unseen_and_they_stay_high_where_all_orders_win(cards):
    tables, rules = (small_table(f"later-{number}") for number in count()), PRESETS["classic"]
    found = [
        (advise(table.position(), rules).odds, share_won(table, rules))
        for table in islice((each for each in tables if each.unseen == cards), 5)
    ]
    assert all(odds <= share + ROUNDING for odds, share in found)
    assert max(odds for odds, _ in found) > 0.8


def test_a_line_that_the_network_takes_for_a_sure_win_is_tried_too():
    """The network's first choice leaves a space that nothing can fill."""
    table = table_of("QC JC|TH QS|td KC|QH KH|KS KD|JS|ts QD|TC JH JD")
    rules = parse_rules("move=one_card,deal=no_spaces,foundation_return=true")
    line, odds = advise(table.position(), rules)
    assert (odds, search(table.after(line), rules, 20_000).verdict) == (0.999, "winnable")
