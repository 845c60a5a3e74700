"""The checker, as a stranger would run it and as a forger would try it."""

import ast
import json
import random
import shutil
import subprocess
import sys
from collections import Counter
from itertools import pairwise
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import easthaven
from easthaven import checker
from easthaven.analysis.proofs import proof_of, prove
from easthaven.rules.cards import CARDS
from easthaven.rules.moves import legal_moves
from easthaven.rules.options import ALL_RULES, OPTIONS, PRESETS
from easthaven.solver.search import search
from easthaven.solver.shortcuts import NO_SHORTCUTS
from harness.tables import (
    places_in,
    random_line,
    small_table,
    start_of,
    table_of,
    with_cards_swapped,
)
from tests.support.proofs import random_choice, size_by_both, tables_that_can_just_be_won

PROOF = easthaven.prove(5).proof


def holds(proof):
    return bool(size_by_both(proof))


def edited(path, value):
    proof = part = json.loads(json.dumps(PROOF))
    for step in path[:-1]:
        part = part[step]
    part[path[-1]] = value
    return proof


def status_of(content, tmp_path):
    saved = content if isinstance(content, bytes) else json.dumps(content).encode()
    (tmp_path / "proof.json").write_bytes(saved)
    return checker.main(str(tmp_path / "proof.json"))


def test_a_copy_runs_anywhere_on_the_standard_library(tmp_path):
    shutil.copy(checker.__file__, tmp_path)
    (tmp_path / "proof.json").write_text(json.dumps(PROOF))
    command = [sys.executable, "-I", "-S", "checker.py", "proof.json"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    rules, stock, *columns, verdict = done.stdout.splitlines()
    deck = easthaven.deal(5).deck
    assert done.returncode == 0
    assert rules == "Rules: move=runs,space=kings,deal=kings_placed,foundation_return=false"
    assert stock.split() == ["Stock:", *deck[21:]]
    assert columns == [f"<{deck[n]}> <{deck[n + 7]}> {deck[n + 14]}" for n in range(7)]
    assert verdict.startswith("Proven")

    tree = ast.parse(Path(checker.__file__).read_text())
    imports = [node for node in ast.walk(tree) if isinstance(node, ast.Import | ast.ImportFrom)]
    names = {getattr(node, "module", None) or node.names[0].name for node in imports}
    assert {name.partition(".")[0] for name in names} <= sys.stdlib_module_names


def test_it_knows_the_same_options_as_the_rules():
    assert {option: list(values) for option, values in OPTIONS.items()} == checker.OPTIONS


@pytest.mark.parametrize("rules", ALL_RULES, ids=str)
def test_with_nothing_set_aside_its_moves_are_those_of_the_rules(rules):
    chance = random.Random(str(rules))
    for number in range(60):
        table = small_table(f"checker-{rules}-{number}") if number % 3 else start_of(number)
        random_line(table, rules, chance, number % 20)
        proof = checker.read(proof_of(table, rules, ()))
        by_rules = [table.after([move]) for move in legal_moves(table, rules)]
        wanted = [checker.read(proof_of(each, rules, ())).start for each in by_rules]
        assert table.won or sorted(proof.after_each_move(proof.start)) == sorted(wanted)


def shows(easier, table, kept):
    """Whether an easier position is this table with only the `kept` cards."""
    for cards, hidden, (down, up) in zip(table.columns, table.hidden, easier.columns, strict=True):
        real = [checker.CARD[card] for card in cards]
        left = tuple(card for card in real if card & kept)
        riding = pairwise(left[max(0, len(down + up) - 1) :])
        if left[: len(down + up)] != down + up or bool(left) != bool(up):
            return False
        if not all(card & easier.riders & checker.CHILDREN[seat] for seat, card in riding):
            return False
        if not set(down) <= set(real[:hidden]):
            return False
    in_play = sum(checker.CARD[card] for pile in (*table.columns, table.stock) for card in pile)
    return len(easier.stock) == len(table.stock) and easier.in_play == in_play & kept


@pytest.mark.parametrize("rules", [r for r in ALL_RULES if r.move != "face_up"], ids=str)
def test_the_lemma_move_by_move(rules):
    """Each real move has an easier one to match it, or changes nothing there."""
    chance, matched = random.Random(str(rules)), 0
    while matched < 1500:
        table = chance.choice([small_table, small_table, start_of])(chance.getrandbits(32))
        proof = checker.read(proof_of(table, rules, random_choice(chance)))
        easier = proof.start
        for _ in range(40):
            easier = proof.settled(easier)
            moves, replies = legal_moves(table, rules), [easier, *proof.after_each_move(easier)]
            if not moves or not easier.in_play:
                break
            kept = easier.in_play | easier.home
            tables = [table.after([move]) for move in moves]
            pairs = [
                (each, next((r for r in replies if shows(r, each, kept)), None)) for each in tables
            ]
            assert all(reply for _, reply in pairs), str(table)
            matched += len(pairs)
            table, easier = chance.choice(pairs)


@pytest.mark.parametrize("rules", ALL_RULES, ids=str)
def test_no_choice_proves_a_winnable_table_lost(rules, monkeypatch):
    monkeypatch.setattr(checker, "MOST_POSITIONS", 400)
    tables = tables_that_can_just_be_won(rules, count=12)
    causes = Counter()

    @settings(max_examples=40)
    @given(st.sampled_from(tables), st.randoms(use_true_random=True))
    def forge(table, chance):
        with pytest.raises(checker.NotProven) as refusal:
            checker.read(proof_of(table, rules, random_choice(chance))).check()
        causes[str(refusal.value)] += 1

    forge()
    assert causes[checker.CARRIES_STRANGERS if rules.move == "face_up" else checker.CAN_BE_WON] > 10


@pytest.mark.parametrize("rules", [r for r in ALL_RULES if r.move != "face_up"], ids=str)
def test_no_edit_of_a_true_proof_makes_it_hold_for_a_winnable_table(rules, monkeypatch):
    monkeypatch.setattr(checker, "MOST_POSITIONS", 400)
    tables = (small_table(f"edit-{rules}-{number}") for number in range(2000))
    table, proof = next(
        (table, found.proof)
        for table in tables
        if (found := prove(table, rules, 400)).proof and holds(found.proof)
    )
    places, edits_that_held = places_in(table), []

    @settings(max_examples=40)
    @given(st.sampled_from(places), st.sampled_from(places), st.sampled_from([rules, *ALL_RULES]))
    def edit(one, other, new_rules):
        changed = with_cards_swapped(table, one, other)
        if holds(proof | {"table": changed.as_dict(), "rules": new_rules.as_dict()}):
            assert search(changed, new_rules, 100_000, passes=[NO_SHORTCUTS]).verdict != "winnable"
            edits_that_held.append((str(changed), new_rules) != (str(table), rules))

    edit()
    assert any(edits_that_held)


@pytest.mark.parametrize("choice", [[], [[]], [list(CARDS)]], ids=["real", "none", "all"])
def test_a_win_that_needs_a_card_back_from_home_is_seen(choice):
    table = table_of("JS | TS | JC | KH TC QS | 9S QC | KD KC | KS |")
    assert not holds(proof_of(table, PRESETS["pysol"], ()) | {"set_aside": choice})
    assert holds(proof_of(table, PRESETS["open"], ()))


def test_nothing_may_be_set_aside_where_any_group_moves(tmp_path, capsys):
    assert status_of(edited(["rules", "move"], "face_up"), tmp_path) == 1
    assert "nothing may be set aside" in capsys.readouterr().out


def test_a_table_that_is_won_is_not_lost():
    assert not holds(proof_of(table_of("|||||||"), PRESETS["classic"], ()))


def test_a_proof_past_the_limit_is_not_accepted(tmp_path, capsys, monkeypatch):
    size = checker.read(PROOF).check()
    monkeypatch.setattr(checker, "MOST_POSITIONS", size)
    assert status_of(PROOF, tmp_path) == 0
    monkeypatch.setattr(checker, "MOST_POSITIONS", size - 1)
    assert status_of(PROOF, tmp_path) == 1
    assert f"more than {size - 1:,} positions" in capsys.readouterr().out


@pytest.mark.parametrize(
    "content",
    [
        {"verdict": "unwinnable", "proof": PROOF},
        {"state": "done", "result": {"verdict": "unwinnable", "proof": PROOF}},
        json.dumps(PROOF, indent=1).replace("\n", "\r\n").encode("utf-8-sig"),
        json.dumps(PROOF).encode("utf-16"),
    ],
    ids=["a result", "a job", "Notepad", "PowerShell"],
)
def test_a_proof_as_people_save_it(content, tmp_path):
    assert status_of(content, tmp_path) == 0


def test_it_says_when_it_has_ignored_what_is_beside_the_proof(tmp_path, capsys):
    assert (status_of(PROOF, tmp_path), capsys.readouterr().err) == (0, "")
    assert status_of({"verdict": "unwinnable", "rules": "open", "proof": PROOF}, tmp_path) == 0
    assert "was ignored" in capsys.readouterr().err


STOCK, COLUMNS = PROOF["table"]["stock"], PROOF["table"]["columns"]
FIRST = COLUMNS[0]["down"] + COLUMNS[0]["up"]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"25: unwinnable", "not JSON"),
        (b"\xff\xff\xff", "not JSON"),
        (b"[" * 100_000, "it is not JSON"),
        (b" " * 1_000_001, "larger than"),
        ([PROOF], "must be an object"),
        (PROOF["table"], "must be an object"),
        ({"verdict": "winnable", "proof": None}, "it says 'winnable'"),
        ({"state": "queued", "result": None}, "it says 'queued'"),
        (edited(["proof"], PROOF), "with just format"),
        (json.dumps(PROOF).replace('"table"', '"table": 1, "table"').encode(), "given twice"),
        (edited(["format"], "easthaven-proof-2"), "format"),
        (edited(["trust_me"], True), "with just format"),
        (edited(["rules"], "open"), "rules must be an object"),
        (edited(["rules", "redeals"], 1), "with just move"),
        (edited(["rules", "move"], "all"), "move must be one of"),
        (edited(["rules", "foundation_return"], 0), "one of [false, true]"),
        (edited(["table", "columns"], COLUMNS[:6]), "7 columns"),
        (edited(["table", "stock"], " ".join(STOCK)), "in a list"),
        (edited(["table", "stock", 30], "ac"), "'ac' is no card"),
        (edited(["table", "stock"], STOCK + FIRST), "is there twice"),
        (edited(["table", "stock"], [c for c in STOCK if c[0] != "9"]), "is missing"),
        (edited(["table", "columns", 0], {"down": FIRST, "up": []}), "column 1"),
        (edited(["table", "columns", 0, "up"], [["KS"]]), "is no card"),
        (proof_of(table_of("KS | | | | | | | KH KD"), PRESETS["open"], ()), "no stock has 2"),
        (proof_of(table_of("kc kd kh KS |||||||"), PRESETS["open"], ()), "column 1"),
        (edited(["set_aside"], [[]] * 7), "up to 6"),
        (edited(["set_aside"], [None]), "in a list"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_no_proof_exits_2_with_the_cause(content, cause, tmp_path, capsys):
    assert status_of(content, tmp_path) == 2
    said = capsys.readouterr()
    assert not said.out
    assert cause in said.err
    assert len(said.err.splitlines()) == 1
