"""The checking mode, and that it can fail."""

from collections import Counter

import pytest

from easthaven.rules.moves import legal_moves
from easthaven.rules.options import ALL_RULES, PRESETS, parse_rules
from easthaven.solver.shortcuts import NEVER, passes_for
from harness.agreement import loosened
from harness.claims import Claims, FalseClaim
from harness.tables import reference, small_table, start_of, table_of

CLAIM_OF = {
    "any_column_order": "column order",
    "undealt_column_order": "column order",
    "lazy_splits": "lazy split",
    "twin_seats": "twin seats",
    "forced_merges": "forced merge",
    "last_space": "last space",
    "home_within_one": "safe card",
    "home_within_two": "safe card",
    "early_last_deal": "early deal",
    "dead_ends": "dead end",
    "jams": "jam",
    "free_deals": "legal stride",
}
# Version 1 left out a deal wrongly in about one search in 300, among them some of these seeds.
SEEDS = {
    "classic": range(626, 650),
    "open": range(381, 401),
    "one_card": range(261, 271),
    "pysol": range(381, 401),
}


@pytest.mark.parametrize("rules", ALL_RULES, ids=str)
def test_every_use_of_a_shortcut_bears_out_its_claim(rules):
    for shortcuts in passes_for(rules):
        wanted = {CLAIM_OF[name] for name, when in shortcuts.items() if when != NEVER}
        checked = Counter()
        for number in range(500):
            table = (start_of if number % 4 == 0 else small_table)(f"claims-{rules}-{number}")
            checked += Claims(table, rules, shortcuts).search(budget=300)
            if number >= 12 and wanted <= set(checked):
                break
        assert wanted <= set(checked)


@pytest.mark.parametrize("preset", SEEDS)
def test_the_early_deal_holds_on_ordinary_seeds(preset):
    checked = sum((EarlyDeals(*game).search(3000) for game in games(preset)), Counter())
    assert checked["early deal"] > 100


@pytest.mark.parametrize("preset", SEEDS)
def test_the_early_deal_of_version_1_fails_on_them(preset):
    with pytest.raises(FalseClaim, match="early deal"):
        for game in games(preset):
            EarlyDealsOfVersion1(*game).search(3000)


@pytest.mark.parametrize(
    "case",
    reference("broken_shortcuts.json"),
    ids=lambda case: f"{case['shortcut']}: {case['when']}",
)
def test_a_shortcut_that_is_used_where_it_does_not_hold_is_caught(case):
    table, rules = table_of(case["table"]), parse_rules(case["rules"])
    broken = loosened(case, rules)
    with pytest.raises(FalseClaim, match=CLAIM_OF[case["shortcut"]]):
        Claims(table, rules, broken, effort=20_000).search(budget=100_000)


def games(preset):
    rules = PRESETS[preset]
    return [(start_of(seed), rules, passes_for(rules)[0]) for seed in SEEDS[preset]]


class EarlyDeals(Claims):
    """Checks that one claim alone, and so gets through more games."""

    def made_stride(self, *_):
        pass

    chose = left_out_cards = left_out_move = dropped_dead_end = dropped_jam = made_stride


class EarlyDealsOfVersion1(EarlyDeals):
    """It left out the last deal whenever columns 1 to 3 looked the same after a stride."""

    def made_stride(self, board, chosen, forced, merging, stored):
        (columns, _, deals_left), (columns_after, _, deals_left_after) = board, stored
        looks_unused = deals_left == deals_left_after == 1 and columns[:3] == columns_after[:3]
        is_new = chosen and columns != columns_after
        if looks_unused and is_new and "deal" in legal_moves(self._table(board), self.real_rules):
            self.left_out_deal(board, chosen + forced + merging)
