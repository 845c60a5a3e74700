import random
from collections import Counter

import pytest

import easthaven
from easthaven.rules.game import play, status_of
from easthaven.rules.moves import legal_moves
from easthaven.rules.options import ALL_RULES, PRESETS
from easthaven.solver.search import search
from easthaven.solver.stuck import is_stuck
from harness.tables import random_line, start_of, table_of


def test_a_replay_stops_at_the_first_illegal_move():
    result = easthaven.replay(1, "2C-2 QS-1 deal")
    assert (result.valid, result.applied, result.status) == (False, 1, "in_progress")
    assert (result.error.index, result.error.code) == (1, "does_not_fit")
    assert result.position["columns"][3] == {"hidden": 1, "cards": ["6C"]}
    assert result.legal_moves == ["deal"]


def test_a_solution_wins_and_nothing_may_follow():
    solution = easthaven.solve(1).solution
    assert easthaven.replay(1, solution).status == "won"
    assert easthaven.replay(1, [*solution, "deal"]).error.code == "game_over"
    with pytest.raises(easthaven.IllegalMove):
        easthaven.solve(1, "QS-1")


def test_nothing_in_a_replay_depends_on_an_unseen_card():
    for seed, rules in enumerate(ALL_RULES * 3):
        chance, table = random.Random(seed), start_of(seed)
        moves = random_line(table, rules, chance, seed)
        piles = zip(table.columns, table.hidden, strict=True)
        unseen = [card for column, hidden in piles for card in column[:hidden]] + [*table.stock]
        swapped = dict(zip(unseen, chance.sample(unseen, len(unseen)), strict=True))
        other = [swapped.get(card, card) for card in easthaven.deal(seed).deck]
        moves += [f"{card}-1" for card in unseen[:1]]
        ours = easthaven.replay(seed, moves, rules=rules).as_dict()
        assert easthaven.replay(moves=moves, rules=rules, deck=other).as_dict() == ours


def test_a_game_is_lost_though_moves_remain():
    rules = PRESETS["classic"]
    rest = "8h TD | 8s QC QS KS | tc 9d QD KD | jc js 9H TS QH KH | jd JH |"
    stuck = table_of(f"8c 9C KC | 8d TH 9S | {rest}")
    assert legal_moves(stuck, rules) == ["9S-3"]
    assert status_of(stuck, rules, stuck.home, is_stuck) == "lost"
    one_to_turn = table_of(f"8c 9C KC | 8d th 9S | {rest}")
    assert status_of(one_to_turn, rules, one_to_turn.home, is_stuck) == "in_progress"


def test_only_a_new_highest_total_at_home_is_progress():
    table = table_of("9c QC KC | 9d QD KD | 9h QH KH | tc QS KS | td TH JC | jd JH | ts JS 9S |")
    assert status_of(table, PRESETS["classic"], table.home, is_stuck) == "in_progress"
    assert status_of(table, PRESETS["classic"], table.home + 1, is_stuck) == "lost"


def stuck_by_the_rules(start, rules, most_home):
    """None if there are too many positions to say."""
    tables, seen = [start], set()
    for table in tables:
        for move in legal_moves(table, rules):
            after = table.copy()
            after.apply(move)
            if move == "deal" or after.home > most_home or after.hidden != start.hidden:
                return False
            if (arrangement := frozenset(map(tuple, after.columns))) not in seen:
                seen.add(arrangement)
                tables.append(after)
        if len(seen) > 500:
            return None
    return True


def test_lost_is_what_the_rules_say_and_never_a_winnable_game():
    lost, by_the_rules = 0, Counter()
    for seed in range(300):
        rules, table = ALL_RULES[seed % len(ALL_RULES)], start_of(seed)
        moves = random_line(table.copy(), rules, random.Random(seed), 120)
        most_home = play(table, rules, moves).most_home
        if table.won:
            continue
        is_lost = easthaven.replay(seed, moves, rules=rules).status == "lost"
        is_stuck = stuck_by_the_rules(table, rules, most_home)
        assert is_stuck in (is_lost, None)
        by_the_rules[is_stuck] += 1
        if is_lost:
            lost += 1
            assert search(table, rules, 100_000).verdict == "unwinnable"
    assert lost > 150
    assert (by_the_rules[True] > 100, by_the_rules[False] > 10) == (True, True), by_the_rules


def test_a_check_that_runs_out_does_not_say_lost():
    table = table_of(
        "8c 9C KC | 8d TH 9S | 8h TD | 8s QC QS KS | tc 9d QD KD | jc js 9H TS QH KH | jd JH |"
    )
    assert is_stuck(table, PRESETS["classic"], table.home)
    assert not is_stuck(table, PRESETS["classic"], table.home, limit=2)


def test_the_public_names_are_these():
    types = "Deal Evidence Game IllegalMove InvalidInput Rating Replay Review Rules Survey Verdict"
    others = "__version__ check deal hint odds prove rate replay review solve survey"
    assert sorted(easthaven.__all__) == f"{types} {others}".split()
