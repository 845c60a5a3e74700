"""A rule set has one stored form, and a value that some part does not know is an error there."""

import copy

import pytest

import easthaven
from easthaven import checker
from easthaven.analysis.ease import scale_for
from easthaven.prover.choices import rounds_for
from easthaven.rules.moves import legal_moves
from easthaven.rules.options import ALL_RULES, OPTIONS, PRESETS, WORDING, Rules
from easthaven.rules.seeds import start_of
from easthaven.solver.encoding import layout_of
from easthaven.solver.shortcuts import NO_SHORTCUTS, shortcuts_for
from harness.tables import table_of

WITH_A_SPACE = (
    "8c 9C KC | 8d TH 9S | 8h TD | 8s QC QS KS | tc 9d QD KD | jc js jd JH 9H TS QH KH | |"
)


def test_the_stored_form_never_changes_and_names_one_rule_set():
    assert PRESETS["classic"].stored_form() == "runs kings kings_placed 0"
    assert PRESETS["pysol"].stored_form() == "runs any any_time 1"
    assert [Rules.from_stored_form(rules.stored_form()) for rules in ALL_RULES] == list(ALL_RULES)


def test_every_value_has_its_wording():
    assert set(WORDING) == {(name, value) for name, values in OPTIONS.items() for value in values}


@pytest.mark.parametrize("option", ["move", "space", "deal"])
def test_a_new_value_is_taken_for_no_old_one(option):
    rules = copy.copy(Rules())
    vars(rules)[option] = "new"
    table = table_of(WITH_A_SPACE) if option == "space" else start_of("1")
    with pytest.raises(AssertionError, match="new"):
        legal_moves(table, rules)
    with pytest.raises(AssertionError, match="new"):
        layout_of(table, rules)
    assert shortcuts_for(rules) == NO_SHORTCUTS
    assert [each.ladders for each in rounds_for(rules)] == [[[()]]]
    if option == "move":
        with pytest.raises(AssertionError, match="new"):
            scale_for(rules)

    proof = checker.read(easthaven.prove(25).proof | {"set_aside": []})
    with pytest.raises(KeyError, match="new"):
        list(proof._replace(rules=vars(rules)).after_each_move(proof.start))
