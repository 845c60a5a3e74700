import pytest

from easthaven.player import crowd
from easthaven.rules.options import ALL_RULES, Rules
from easthaven.solver.encoding import layout_of
from easthaven.solver.search import search
from harness.tables import small_table, table_of


@pytest.mark.parametrize("rules", ALL_RULES, ids=str)
def test_it_wins_only_what_can_be_won(rules):
    tables = [small_table(f"crowd-{rules}-{number}") for number in range(60)]
    won = [table for table in tables if crowd.wins_among(16, layout_of(table, rules))]
    assert won
    assert all(search(table, rules, 20_000).verdict != "unwinnable" for table in won)


@pytest.mark.parametrize("text", ["jd jh QH|kh kd QD|KC|||||", "kh kd QH|jd jh QD|KC|||||"])
def test_it_cannot_see_which_queen_must_have_the_one_king(text):
    assert 400 < crowd.wins_among(1000, layout_of(table_of(text), Rules())) < 600
