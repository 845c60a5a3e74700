import subprocess
import sys
from dataclasses import replace

import pytest

import easthaven
from easthaven.rules.cards import CARDS, RANK
from easthaven.rules.game import wins
from easthaven.rules.options import ALL_RULES, PRESETS
from easthaven.solver import search as search_module
from easthaven.solver.search import search
from easthaven.solver.verdict import SOLVER_VERSION
from harness.service import ENDLESS
from harness.tables import FIRST_RULES, NO_SPACES_RULES, start_of

# Positions and solution moves of `bench`. A change needs a new version, with a new line here.
BENCH = {"1": (311153, 9023), "2": (311153, 9023), "3": (164584, 9196), "4": (162049, 9263)}
BENCH_OF_NO_SPACES = {"3": (69961, 2757), "4": (65015, 2741)}
BENCH_OF_LONG_SEARCHES = {"4": (395836, 898)}


def bench(rule_sets, budget=10_000):
    results = [
        search(start_of(f"bench-{n}"), rules, budget) for n, rules in enumerate(5 * rule_sets)
    ]
    return sum(r.positions for r in results), sum(len(r.solution or ()) for r in results)


def test_the_search_is_that_of_its_version():
    assert bench(FIRST_RULES) == BENCH[SOLVER_VERSION]
    assert bench(NO_SPACES_RULES) == BENCH_OF_NO_SPACES[SOLVER_VERSION]
    assert bench(6 * [PRESETS["one_card"]], 50_000) == BENCH_OF_LONG_SEARCHES[SOLVER_VERSION]


@pytest.mark.parametrize("rules", ALL_RULES, ids=str)
def test_the_budget_stops_a_search_and_never_steers_it(rules, monkeypatch):
    for seed in range(4):
        table = start_of(f"budget-{seed}")
        whole = search(table, rules, 8000)
        with monkeypatch.context() as patch:
            patch.setattr(search_module, "_WORK_BETWEEN_CHECKPOINTS", 7)
            exact = search(table, rules, whole.positions)
        assert replace(exact, seconds=0) == replace(whole, seconds=0)
        for budget in {1, whole.positions // 2, whole.positions - 1} - {0, whole.positions}:
            short = search(table, rules, budget)
            assert (short.verdict, short.positions) == ("undecided", budget)


@pytest.mark.parametrize(
    "freedom", [{"deal": "any_time"}, {"space": "any"}, {"foundation_return": True}]
)
def test_more_freedom_never_turns_a_win_into_a_loss(freedom):
    wins_checked = 0
    for number, rules in enumerate(ALL_RULES * 8):
        freer, table = replace(rules, **freedom), start_of(f"freedom-{number}")
        if freer != rules and search(table, rules, 3000).solution:
            wins_checked += 1
            assert search(table, freer, 10_000).verdict != "unwinnable"
    assert wins_checked > 30


@pytest.mark.parametrize("suits", ["CHDS", "DCSH"], ids=["red suits", "colours"])
def test_swapping_suits_changes_no_verdict(suits):
    swap = str.maketrans("CDHS", suits)
    agreed = []
    for number, rules in enumerate(ALL_RULES * 4):
        deck = easthaven.deal(f"suits-{number}").deck
        decks = (deck, [card.translate(swap) for card in deck])
        verdicts = {easthaven.solve(deck=d, rules=rules, budget=4000).verdict for d in decks}
        assert verdicts != {"winnable", "unwinnable"}
        agreed += verdicts if len(verdicts) == 1 else []
    assert min(agreed.count("winnable"), agreed.count("unwinnable")) > 10


def seeds_to_solve(rules):
    """Where wins are rarest, finding the first four from 500 on would be nearly all of the work."""
    is_hardest = (rules.move, rules.space) == ("one_card", "kings")
    return [560, 894, 956, 551, 735, 756, 952, 1263, 1622] if is_hardest else range(500, 5000)


@pytest.mark.parametrize("rules", ALL_RULES, ids=str)
def test_a_solution_has_no_needless_move_and_no_shuttle(rules):
    solved = 0
    for table in map(start_of, seeds_to_solve(rules)):
        if not (solution := search(table, rules, 5000).solution):
            continue
        for first, move in enumerate(solution):
            rest = solution[:first] + solution[first + 1 :]
            assert not wins(table, rules, rest)
            again = [i for i in range(first, len(rest)) if rest[i][:2] == move[:2]][:1]
            assert not any(wins(table, rules, rest[:i] + rest[i + 1 :]) for i in again)
        if (solved := solved + 1) == 4:
            break
    assert solved == 4


def test_running_out_of_memory_is_an_error_that_the_process_survives():
    program = f"""
import resource, psutil, easthaven
limit = psutil.Process().memory_info().vms + 20_000_000
resource.setrlimit(resource.RLIMIT_AS, (limit, limit))
try:
    easthaven.solve(**{ENDLESS!r})
except MemoryError as error:
    print(error)
print(easthaven.solve(1, budget=10**9).verdict)
"""
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert done.stdout.splitlines() == ["the search ran out of memory", "winnable"], done.stderr


def test_a_deck_in_perfect_order_goes_straight_home():
    by_rank = sorted(CARDS, key=RANK.get)
    for rules in PRESETS:
        result = easthaven.solve(deck=by_rank[:21][::-1] + by_rank[21:], rules=rules)
        assert len(result.solution) == 52 + 5
