from collections import Counter

import pytest

from easthaven.rules.options import ALL_RULES, Rules, parse_rules
from easthaven.solver.encoding import layout_of
from easthaven.solver.kernel.probes import proves_jammed
from easthaven.solver.search import search
from easthaven.solver.shortcuts import NO_SHORTCUTS, passes_for, shortcuts_for
from easthaven.store.keys import verdict_key
from harness.agreement import (
    compare,
    loosened,
    plain_verdict,
    thorough_verdict,
    wrongly_dead,
)
from harness.tables import reference, small_table, start_of, table_of

# Winnable tables, each lost by one shortcut when it is used where its argument fails.
BROKEN = reference("broken_shortcuts.json")


@pytest.mark.parametrize("rules", ALL_RULES, ids=str)
def test_shortcuts_change_no_verdict(rules):
    seen = Counter()
    for number in range(100 if rules.move == "face_up" else 1500):
        table = small_table(f"{rules}-{number}")
        if verdicts := compare(table, rules, budget=5000):
            assert verdicts[0] == verdicts[1], str(table)
            seen[verdicts[0], bool(table.stock)] += 1
        if number > 100 and seen["unwinnable", True] >= 5:
            break
    assert min(seen["winnable", False], seen["winnable", True]) >= 5
    # Where any group may move, hardly a table is lost.
    assert rules.move == "face_up" or seen["unwinnable", True] >= 5


@pytest.mark.parametrize("rules", [r for r in ALL_RULES if r.move != "face_up"], ids=str)
def test_no_table_on_the_way_to_a_win_is_a_dead_end_or_a_jam(rules):
    tables = [make(f"dead-{n}") for n in range(40) for make in (start_of, small_table)]
    condemned = [dead for table in tables for dead in wrongly_dead(table, rules)]
    assert condemned
    assert not any(condemned)


@pytest.mark.parametrize("case", BROKEN, ids=lambda case: f"{case['shortcut']}: {case['when']}")
def test_each_condition_is_needed_and_kept(case):
    table, rules = table_of(case["table"]), parse_rules(case["rules"])
    broken = loosened(case, rules)
    assert search(table, rules, 100_000, passes=[broken]).verdict == "unwinnable"
    assert search(table, rules, 100_000, passes=[shortcuts_for(rules)]).verdict == "winnable"
    assert search(table, rules, 100_000).verdict == "winnable"


def test_every_shortcut_has_been_broken():
    assert {case["shortcut"] for case in BROKEN} | {"free_deals"} == set(NO_SHORTCUTS)


def test_a_safe_looking_move_home_loses_when_any_group_moves():
    table = table_of(
        "td 9d 8S QD | kc kh 9H | qc jc QH | qs js KD | jh 8c 9C | th ts 9S | ks jd TC |"
    )
    assert search(table, parse_rules("loose"), 100_000).verdict == "winnable"
    table.apply("9H-F")
    assert search(table, parse_rules("loose"), 100_000).verdict == "unwinnable"


def test_a_card_that_comes_back_from_home_ends_a_jam():
    table = table_of(
        "9C KD QC JD 4H KS|6c 6H TC TS|8c 7H JC|5h 7D TH JH|9D KC 8S KH|9h JS 9S QS 8D|qh TD 6D|"
        "7C QD 8H"
    )
    rules = Rules("runs", "kings", "any_time", foundation_return=True)
    assert proves_jammed(layout_of(table, rules)._replace(returns=False))
    assert thorough_verdict(table, rules, 100_000) == "winnable"


def test_a_small_game_is_not_lost_sight_of_in_the_larger_one_with_free_deals():
    table = table_of(
        "KH QC JH TS 9D 8S 7D 6C 5D 4C|KD QS QD JC TH 9C 8D|9h 8c 9S 8H 7C 6D JD TC 5C|7H 6S 5H||"
        "KC QH JS|2c 3C 6H 5S|KS 7S TD"
    )
    rules = Rules("face_up", "kings", "no_spaces")
    assert search(table, rules, 30_000).verdict == "unwinnable"


def test_freer_moves_can_lose_by_blocking_the_deal():
    table = table_of("KS TH JH QH | | TC KH | JC | QS | | QC | QD KD KC")
    assert search(table, Rules("one_card", "kings", "no_moves"), 100_000).verdict == "winnable"
    assert search(table, Rules("runs", "kings", "no_moves"), 100_000).verdict == "unwinnable"


def test_a_win_that_takes_a_blocked_deal_is_no_win():
    table = table_of(
        "8D | 8C JC JS | 9c 7d TC JD KC | 9h QS QC KH KS | | 6c 6d JH | 8H 9S 9D QD |"
        "QH 6H 7H TD TH 7C KD TS 5D 8S"
    )
    rules = parse_rules("classic")
    assert plain_verdict(table, rules) == "unwinnable"
    assert search(table, rules, 100_000).verdict == "unwinnable"
    with pytest.raises(RuntimeError, match="refuse the kernel's solution"):
        search(table, rules, 100_000, passes=passes_for(rules)[:1])


@pytest.mark.parametrize("option", ["move", "space", "deal", "redeals"])
def test_a_new_value_or_option_gets_no_shortcut_and_no_stored_verdict(option):
    rules = Rules("runs", "any", "any_time")
    object.__setattr__(rules, option, "new")
    assert shortcuts_for.__wrapped__(rules) == NO_SHORTCUTS
    if option in ("move", "space", "deal"):
        assert verdict_key(start_of(1), rules) not in {
            verdict_key(start_of(1), r) for r in ALL_RULES
        }
    else:
        with pytest.raises(ValueError, match="too many values"):
            verdict_key(start_of(1), rules)
    with pytest.raises((AssertionError, TypeError), match=r"new|takes 4 positional"):
        layout_of(start_of(1), rules)
