from dataclasses import replace

import pytest

from easthaven import Rules, Verdict
from easthaven.rules.notation import CARD_MOVES
from easthaven.store import Store
from easthaven.store.keys import verdict_key
from harness.tables import start_of

RULES = Rules()
WON = Verdict("winnable", ["deal", *CARD_MOVES], 7, 0.25, True)
LOST = Verdict("unwinnable", None, 9, 0.000001, True)
UNSURE = Verdict("undecided", None, 50, 12.5, True)


@pytest.fixture
def store(service):
    return Store.at(service.redis_url)


@pytest.mark.parametrize(
    ("number", "first", "second", "kept"),
    [
        (1, UNSURE, WON, WON),
        (2, WON, UNSURE, WON),
        (3, LOST, UNSURE, LOST),
        (4, WON, LOST, WON),
        (5, UNSURE, replace(UNSURE, positions=3), UNSURE),
        (6, replace(UNSURE, solver="0", positions=99), UNSURE, UNSURE),
        (7, replace(LOST, solver="0"), LOST, LOST),
    ],
)
def test_which_verdict_is_kept(store, number, first, second, kept):
    table = start_of(f"kept-{number}")
    store.verdicts.put(table, RULES, first)
    store.verdicts.put(table, RULES, second)
    assert store.verdicts.get(table, RULES) == kept


def test_another_versions_undecided_answers_nothing():
    assert UNSURE.answers(50)
    assert not replace(UNSURE, solver="0").answers(1)
    assert replace(LOST, solver="0").answers(1)


def test_a_withdrawn_loss_is_forgotten_and_a_win_is_not(store):
    lost, won = start_of("withdrawn-1"), start_of("withdrawn-2")
    store.verdicts.put(lost, RULES, replace(LOST, solver="1"))
    store.verdicts.put(won, RULES, replace(WON, solver="1"))
    assert store.redis.exists(verdict_key(lost, RULES))
    assert store.verdicts.get_many([lost, won], RULES) == [None, replace(WON, solver="1")]
    store.verdicts.put(lost, RULES, UNSURE)
    assert store.verdicts.get(lost, RULES) == UNSURE


def test_only_a_deals_start_is_kept_for_good(store):
    start, later = start_of("lifetime"), start_of("lifetime")
    later.apply("deal")
    for table in (start, later):
        store.verdicts.put(table, RULES, LOST)
    assert store.redis.ttl(verdict_key(start, RULES)) == -1
    assert store.redis.ttl(verdict_key(later, RULES)) >= 7 * 24 * 3600
