"""The two checkers give one answer and one count, whatever they are given."""

import random
import re
from collections import Counter
from pathlib import Path

import pytest

import easthaven
from easthaven import checker, quick_checker
from easthaven.analysis.proofs import proof_of
from easthaven.rules.cards import CARDS
from easthaven.rules.options import ALL_RULES, PRESETS
from harness.tables import (
    places_in,
    random_line,
    small_table,
    start_of,
    table_of,
    with_cards_swapped,
)
from tests.support.proofs import random_choice, size_by_both, tables_that_can_just_be_won


@pytest.mark.parametrize("rules", [r for r in ALL_RULES if r.move != "face_up"], ids=str)
def test_they_agree_on_any_table_and_any_choice(rules, monkeypatch):
    monkeypatch.setattr(checker, "MOST_POSITIONS", 120)
    chance, sizes = random.Random(str(rules)), []
    for _ in range(30):
        table = chance.choice([small_table, small_table, start_of])(chance.getrandbits(32))
        random_line(table, rules, chance, chance.randrange(40))
        sizes.append(size_by_both(proof_of(table, rules, random_choice(chance))))
    assert None in sizes
    assert any(sizes)


@pytest.mark.parametrize("rules", [r for r in ALL_RULES if r.move == "face_up"], ids=str)
def test_they_agree_where_any_group_moves(rules):
    """Such a game is seldom lost. So a King that is nowhere is said to be in play."""
    chance = random.Random(str(rules))
    for _ in range(3):
        a, b, c, d, e, f = chance.sample(["JC", "QC", "KC", "QH", "KH", "KD"], 6)
        table = table_of(f"{a.lower()} {b} {c} | {d} {e} | {f} |||||")
        proof = checker.read(proof_of(table, rules, ()))
        start = proof.start._replace(in_play=proof.start.in_play | checker.CARD["KS"], home=0)
        proof = proof._replace(start=start)
        assert quick_checker.check(proof) == proof.check()


@pytest.mark.parametrize("preset", ["classic", "open", "one_card", "pysol"])
def test_they_agree_on_true_proofs_and_on_damaged_ones(preset, monkeypatch):
    monkeypatch.setattr(checker, "MOST_POSITIONS", 300)
    chance, holding = random.Random(preset), Counter()
    for seed in range(1, 61):
        if not (proof := easthaven.prove(seed, rules=preset, budget=5000).proof):
            continue
        table, lists = start_of(seed), proof["set_aside"]
        swapped = with_cards_swapped(table, *chance.sample(places_in(table), 2))
        for damage, fields in {
            "none": {},
            "two cards swapped": {"table": swapped.as_dict()},
            "other rules": {"rules": chance.choice(ALL_RULES).as_dict()},
            "more cards": {"set_aside": [cards + chance.sample(CARDS, 4) for cards in lists]},
            "fewer cards": {"set_aside": [cards[: len(cards) - 4] for cards in lists]},
        }.items():
            holding[damage] += size_by_both(proof | fields) is not None
    assert holding["none"] >= 5
    assert min(holding.values()) < holding["none"]


@pytest.mark.parametrize("rules", [r for r in ALL_RULES if r.move != "face_up"], ids=str)
def test_no_choice_gets_a_winnable_table_past_it(rules, monkeypatch):
    """The lemma, on far more choices than `checker.py` has time for."""
    monkeypatch.setattr(checker, "MOST_POSITIONS", 3000)
    chance, refusals = random.Random(str(rules)), Counter()
    for table in tables_that_can_just_be_won(rules, count=25):
        for _ in range(12):
            proof = checker.read(proof_of(table, rules, random_choice(chance)))
            with pytest.raises(checker.NotProven) as refusal:
                quick_checker.check(proof)
            refusals[str(refusal.value)] += 1
    assert refusals[checker.CAN_BE_WON] > 200


def test_both_stop_at_the_same_limit(monkeypatch):
    proof = easthaven.prove(5).proof
    size = size_by_both(proof)
    monkeypatch.setattr(checker, "MOST_POSITIONS", size)
    assert size_by_both(proof) == size
    monkeypatch.setattr(checker, "MOST_POSITIONS", size - 1)
    assert size_by_both(proof) is None


@pytest.mark.parametrize("option", ["move", "space", "deal"])
def test_a_new_value_is_not_taken_for_an_old_one(option):
    proof = checker.read(proof_of(start_of(25), PRESETS["classic"], ()))
    with pytest.raises(KeyError, match="new"):
        quick_checker.check(proof._replace(rules=proof.rules | {option: "new"}))


def test_it_shares_no_code_with_the_solver_the_prover_or_the_rules():
    source = Path(checker.__file__).with_name("quick_checker.pyx").read_text()
    imports = re.findall(r"^ *(?:from|c?import|include|cdef extern) .*", source, re.M)
    assert [line for line in imports if not line.startswith("from libc.")] == [
        "cimport cython",
        "from easthaven import checker",
        "cdef extern from *:",
    ]
