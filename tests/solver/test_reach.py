"""The shortcuts that only merge positions lose none, and the test of that can fail."""

import pytest

from easthaven.rules.moves import legal_moves
from easthaven.rules.options import ALL_RULES, parse_rules
from easthaven.solver.search import search
from easthaven.solver.shortcuts import ALWAYS, LAST_DEAL, NO_SHORTCUTS, STOCK_GONE, passes_for
from harness.reach import reaches_the_same, tight_table
from harness.tables import start_of

BUDGET = 3000


# Where any group may move, hardly a table is lost. `checks.reach` finds some.
@pytest.mark.parametrize("rules", [r for r in ALL_RULES if r.move != "face_up"], ids=str)
def test_the_search_reaches_just_what_a_brute_force_does(rules):
    compared = 0
    for table in (tight_table(f"reach-{rules}-{number}", rules) for number in range(150)):
        same = reaches_the_same(table, rules, BUDGET)
        assert same is not False, str(table)
        compared += bool(same)
    assert compared >= 10


@pytest.mark.parametrize("seed", [5, 231])
def test_a_long_search_comes_back_to_all_that_it_skimmed(seed):
    rules, waiting, reached = parse_rules("one_card"), [start_of(seed)], set()
    while waiting:
        table = waiting.pop()
        if (key := (*map(tuple, table.columns), *table.hidden, len(table.stock))) not in reached:
            reached.add(key)
            for move in legal_moves(table, rules):
                waiting.append(table.copy())
                waiting[-1].apply(move)
    assert len(reached) > 20_000  # so the search is old for most of them
    # With free deals, blocked ones are put off as well, and the same positions are reached.
    for deal in ("any_time", "no_moves"):
        rules = parse_rules(f"move=one_card,space=any,deal={deal}")
        passes = [{**NO_SHORTCUTS, "free_deals": ALWAYS}]
        result = search(start_of(seed), rules, 100_000, passes=passes)
        assert (result.verdict, result.positions) == ("unwinnable", len(reached))


@pytest.mark.parametrize(
    ("rules", "shortcut", "when"),
    [
        ("deal=no_moves,space=any", "twin_seats", ALWAYS),
        ("open", "lazy_splits", LAST_DEAL),
        ("one_card", "lazy_splits", STOCK_GONE),
        ("classic", "forced_merges", STOCK_GONE),
        ("move=one_card", "last_space", STOCK_GONE),
        ("open", "undealt_column_order", LAST_DEAL + 1),
    ],
)
def test_a_loosened_shortcut_is_caught_on_a_table_whose_verdict_it_keeps(rules, shortcut, when):
    rules, loosened = parse_rules(rules), {shortcut: when}
    tables = (tight_table(f"reach-{number}", rules) for number in range(500))
    caught = next(t for t in tables if reaches_the_same(t, rules, BUDGET, loosened) is False)
    assert reaches_the_same(caught, rules, BUDGET)
    passes = [{**shortcuts, **loosened} for shortcuts in passes_for(rules)]
    assert search(caught, rules, 10 * BUDGET, passes=passes).verdict == "unwinnable"
