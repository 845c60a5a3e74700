import random
from collections import Counter
from dataclasses import replace
from statistics import geometric_mean

import pytest

import easthaven
from easthaven import Verdict, quick_checker
from easthaven.analysis import proofs
from easthaven.analysis.proofs import proof_of, prove
from easthaven.prover import finder
from easthaven.prover.choices import REAL_GAME, rounds_for
from easthaven.prover.search import EasierSearch
from easthaven.rules.game import wins
from easthaven.rules.options import ALL_RULES, PRESETS, Rules
from easthaven.solver.encoding import layout_of
from easthaven.solver.search import search
from easthaven.solver.weights import weights_for
from harness.tables import reference, small_table, start_of, table_of
from tests.support.proofs import random_choice, size_by, size_by_both


def easier_search(table, rules, choice, positions):
    found = EasierSearch(layout_of(table, rules), choice, weights_for(rules))
    found.run(positions)
    return found


@pytest.fixture
def solver_that_always_loses(monkeypatch):
    monkeypatch.setattr(proofs, "search", lambda *_: Verdict("unwinnable", None, 1, 0))


@pytest.mark.parametrize("rules", [r for r in ALL_RULES if r.move != "face_up"], ids=str)
def test_the_prover_and_the_checkers_visit_the_same_positions(rules):
    chance, sizes = random.Random(str(rules)), []
    while len(sizes) < 25:
        table = chance.choice([small_table, start_of])(chance.getrandbits(32))
        choice = random_choice(chance)
        found = easier_search(table, rules, choice, 3000)
        if not found.waiting and not found.won:
            proof = proof_of(table, rules, choice)
            sizes.append(size_by(quick_checker.check, proof))
            assert sizes[-1] == found.positions, proof
            assert sizes[-1] > 100 or size_by_both(proof)
    assert max(sizes) > 50


def verdicts_that_the_solver_shares(rules):
    verdicts = Counter()
    for number in range(25):
        table = small_table(f"prover-{rules}-{number}")
        found = prove(table, rules, 50_000)
        verdicts[found.verdict] += 1
        assert found.verdict in ("undecided", search(table, rules, 1_000_000).verdict)
        assert (found.proof is None) == (found.verdict != "unwinnable")
        assert found.solution is None or wins(table, rules, found.solution)
    return verdicts


@pytest.mark.parametrize("rules", ALL_RULES, ids=str)
def test_by_itself_it_agrees_with_the_solver(rules, solver_that_always_loses):
    assert verdicts_that_the_solver_shares(rules)["winnable"] >= 5


def test_by_itself_it_decides_small_tables_either_way(solver_that_always_loses):
    assert verdicts_that_the_solver_shares(Rules()).keys() == {"winnable", "unwinnable"}


def test_it_wins_the_decks_that_solver_version_1_lost(solver_that_always_loses):
    for game in reference("wrong_losses.json"):
        deal = {"deck": game["deck"], "rules": game["rules"]}
        assert easthaven.replay(moves=easthaven.prove(**deal).solution, **deal).status == "won"


@pytest.mark.parametrize("preset", ["classic", "open", "one_card", "pysol"])
def test_the_solvers_quick_losses_have_proofs_that_hold(preset):
    verdicts = {s: easthaven.solve(s, rules=preset, budget=300).verdict for s in range(1, 61)}
    lost = [seed for seed, verdict in verdicts.items() if verdict == "unwinnable"]
    assert len(lost) >= 5
    for seed in lost:
        proof = easthaven.prove(seed, rules=preset).proof
        assert (proof["rules"], proof["table"]) == (
            PRESETS[preset].as_dict(),
            start_of(seed).as_dict(),
        )
        assert size_by(quick_checker.check, proof) < 10_000


@pytest.mark.parametrize(
    ("rules", "text"),
    [
        (Rules("runs", "kings", "no_moves"), "KS TH JH QH | | TC KH | JC | QS | | QC | QD KD KC"),
        (
            PRESETS["loose"],
            "td 9d 8S QD | kc KH | qc jc QH | qs js KD | jh 8c 9C | th ts 9S | ks jd TC |",
        ),
    ],
    ids=["a blocked deal", "any group moves"],
)
def test_a_loss_that_only_the_real_game_shows(rules, text):
    proof = prove(table_of(text), rules, 1_000_000).proof
    assert len(proof["set_aside"]) <= bool(table_of(text).stock)
    assert size_by_both(proof)


def test_a_proof_is_of_the_table_after_the_moves():
    found = easthaven.prove(2, "deal deal", rules="open")
    table = start_of(2)
    table.apply("deal")
    table.apply("deal")
    assert found.proof["table"] == table.as_dict()
    assert easthaven.prove(2, rules="open").verdict == "winnable"
    assert easthaven.prove(1, easthaven.solve(1).solution).solution == []
    with pytest.raises(easthaven.IllegalMove):
        easthaven.prove(1, "QS-1")


def test_the_budget_bounds_all_its_searches_and_never_steers_them():
    results = [easthaven.prove(5, budget=2**power) for power in range(21)]
    assert all(found.positions <= 2**power for power, found in enumerate(results))
    verdicts = [found.verdict for found in results]
    assert verdicts == sorted(verdicts)
    assert (verdicts[0], verdicts[-1]) == ("undecided", "unwinnable")
    again = easthaven.prove(5, budget=2**20)
    assert replace(again, seconds=0) == replace(results[-1], seconds=0)


def test_no_proof_is_given_that_the_checker_would_find_too_large(monkeypatch):
    monkeypatch.setattr(finder, "MOST_POSITIONS", 5)
    assert easthaven.prove(5).verdict == "undecided"


def test_a_search_that_outgrows_the_checker_is_tried_again_with_more_set_aside(monkeypatch):
    table, rules = start_of("tune-935"), PRESETS["pysol"]
    first = finder.Finder(table, rules, 10**6, lambda: None).find()
    monkeypatch.setattr(finder, "MOST_POSITIONS", first.positions // 2)
    second = finder.Finder(table, rules, 10**6, lambda: None).find()
    size = size_by(quick_checker.check, proof_of(table, rules, second.choice))
    assert size == second.positions <= first.positions // 2


def test_shrinking_halves_a_typical_proof_and_never_enlarges_one():
    sizes = []
    for seed in range(1, 41):
        search_for = finder.Finder(start_of(seed), Rules(), 50_000, lambda: None)
        if isinstance(loss := search_for.find(), finder.Loss):
            sizes.append((search_for.shrunk(loss).positions, loss.positions))
    assert all(after <= before for after, before in sizes)
    assert geometric_mean(after / before for after, before in sizes) < 0.5


def test_a_new_value_gets_no_card_set_aside():
    rules = Rules()
    object.__setattr__(rules, "space", "new")
    assert [each.ladders for each in rounds_for(rules)] == [[[REAL_GAME]]]
