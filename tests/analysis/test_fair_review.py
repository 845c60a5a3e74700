import random

import pytest

from easthaven.analysis.fair_play import play_out
from easthaven.analysis.reviews import fair_review
from easthaven.player.hints import advise
from easthaven.rules.game import GameRecord, play
from easthaven.rules.options import ALL_RULES, PRESETS
from easthaven.rules.table import Table
from harness.tables import random_line, small_table, start_of, table_of

OPEN = PRESETS["open"]


def review_of(start, rules, moves):
    return fair_review(start, rules, moves, lambda: None)


@pytest.mark.parametrize("rules", ALL_RULES, ids=str)
def test_the_steps_are_the_stretches_and_add_up(rules):
    for start in (start_of(f"fair-{rules}"), small_table(f"fair-{rules}")):
        moves = random_line(start.copy(), rules, random.Random(str(rules)), 40)
        tables = [GameRecord(start, rules, moves[:n]).table() for n in range(len(moves) + 1)]
        fair = review_of(start, rules, moves)
        firsts = [n for n in range(len(moves)) if not n or tables[n].unseen < tables[n - 1].unseen]
        assert [step.index for step in fair.steps] == firsts
        odds = fair.odds_at_start
        for step in fair.steps:
            assert (step.best, step.odds) == advise(tables[step.index].position(), rules)
            assert step.odds == pytest.approx(odds)
            assert 0 <= step.given_away <= step.odds
            odds += step.luck - step.given_away
        assert fair.odds_now == advise(tables[-1].position(), rules).odds == pytest.approx(odds)
        assert fair.odds_at_start + fair.luck - fair.given_away == pytest.approx(odds)


@pytest.mark.parametrize("rules", ALL_RULES, ids=str)
def test_a_game_by_the_hints_gives_nothing_away_wherever_it_stops(rules):
    start = start_of(f"fair-{rules}")
    won, moves = play_out(start, rules)
    fair = review_of(start, rules, moves)
    assert (fair.given_away, fair.agreement, fair.odds_now == 1) == (0, 1, won)
    assert {review_of(start, rules, moves[:n]).given_away for n in range(0, len(moves), 29)} == {0}


def test_it_depends_on_no_card_that_was_never_seen():
    start = start_of(1)
    other = Table(
        start.columns, start.hidden, start.foundations, start.stock[:7] + start.stock[:6:-1]
    )
    moves = ["2C-2", "deal"]
    assert review_of(start, OPEN, moves) == review_of(other, OPEN, moves)


def test_what_a_choice_gave_away_does_not_depend_on_the_cards_that_came():
    start = start_of(1)
    other = Table(start.columns, start.hidden, start.foundations, start.stock[::-1])
    [one], [another] = (review_of(each, OPEN, ["deal"]).steps for each in (start, other))
    assert one.given_away == another.given_away > 0
    assert one.luck != another.luck


def test_another_order_of_the_same_moves_agrees():
    rules = PRESETS["classic"]
    start = GameRecord(start_of(1), rules, ["2C-2", "deal"]).table()
    best = advise(start.position(), rules).moves
    other_order = [best[1], best[0], *best[2:]]
    assert play(start.copy(), rules, other_order).error is None
    fair = review_of(start, rules, other_order)
    assert (fair.given_away, fair.agreement) == (0, 1)


def test_a_losing_move_with_every_card_in_sight_gives_away_everything():
    start = table_of(
        "| 8S JS QH | TS 7C 8H TH 9S 9H TC QC QS KS |  |  | 8C 9C JH KC KD | 7H JC KH |"
    )
    fair = review_of(start, PRESETS["classic"], ["KD-F"])
    assert (fair.odds_at_start, fair.given_away, fair.luck, fair.odds_now) == (1, 1, 0, 0)
    assert fair.agreement is None


def test_careless_play_gives_away_much_and_luck_evens_out():
    fairs = [review_of(start_of(f"fair-{n}"), OPEN, ["deal"] * 5) for n in range(150)]
    assert sum(fair.given_away for fair in fairs) / len(fairs) > 0.3
    assert abs(sum(fair.luck for fair in fairs) / len(fairs)) < 0.08
