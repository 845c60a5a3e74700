import json

import pytest

import easthaven
from easthaven.cli.main import commands
from easthaven.cli.options import remedy_for_memory
from harness.tables import start_of
from tests.support.local import run

SOLUTION = easthaven.solve(1).solution


def test_deal_draws_the_table():
    assert "7S  3D  5S  2C  QS  9C  9D" in run("deal", 1).stdout
    assert json.loads(run("deal", 1, "--json").stdout) == easthaven.deal(1).as_dict()


@pytest.mark.parametrize(
    ("moves", "options", "status", "words"),
    [
        ("2C-2 deal", [], 0, "valid: 2 move(s), in progress"),
        ("2C-2 deal", ["--won"], 1, "do not win"),
        ("2C-2 QS-1", [], 1, "move 2 (QS-1) is illegal: QS does not fit on 7S"),
        (" ".join(SOLUTION), ["--won", "--json"], 0, '"status": "won"'),
    ],
)
def test_replay(moves, options, status, words):
    done = run("replay", 1, "-", *options, input=moves)
    assert done.returncode == status
    assert words in done.stdout


@pytest.mark.parametrize(
    "content",
    [
        "2♣-2\r\ndeal\r\n".encode("utf-8-sig"),
        "2♣-2\r\ndeal".encode("utf-16"),
        b"\xfe\xff" + "2C-2\r\ndeal".encode("utf-16-be"),
        b'["2C-2",\r\n "deal"]',
    ],
)
def test_a_moves_file_as_people_save_it(tmp_path, content):
    (tmp_path / "moves.txt").write_bytes(content)
    assert "valid: 2 move(s)" in run("replay", 1, tmp_path / "moves.txt").stdout


def test_solve_prints_a_line_for_each_seed():
    lines = run("solve", 1, "pysol:2", "--rules", "open", "--budget", 3, "--json").stdout
    answers = [json.loads(line) for line in lines.splitlines()]
    assert [(each["seed"], each["positions"]) for each in answers] == [("1", 3), ("pysol:2", 3)]
    assert " ".join(run("solve", 1).stdout.split()).endswith(" ".join(SOLUTION))


def test_prove_and_check(tmp_path):
    assert run("prove", 5).stdout.startswith("5: unwinnable")
    assert " ".join(run("prove", 1).stdout.split()).endswith(" ".join(SOLUTION))
    result = json.loads(run("prove", 5, "--json").stdout)
    assert result["proof"] == easthaven.prove(5).proof

    assert (
        "unwinnable" in run("prove", 2, "--rules", "open", "--moves", "-", input="deal deal").stdout
    )

    forged = result["proof"] | {"table": start_of(1).as_dict()}
    for content, status in [(result, 0), (forged, 1), (result | {"proof": None}, 2)]:
        (tmp_path / "proof.json").write_text(json.dumps(content))
        assert run("check", tmp_path / "proof.json").returncode == status


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["deal"], "SEED"),
        (["deal", "a b"], "no seed"),
        (["solve", "1", "--rules", "hard"], "no preset"),
        (["solve", "1", "--budget", "0"], "--budget"),
        (["replay", "1", "missing.txt"], "No such file"),
        (["replay", "1", "-"], "item 2: 'jump' is no move"),
        (["check", "missing.json"], "No such file"),
        (["juggle"], "juggle"),
    ],
)
def test_misuse_exits_2_with_one_line(arguments, cause):
    done = run(*arguments, input="deal jump")
    [line] = done.stderr.splitlines()
    assert (done.returncode, done.stdout) == (2, "")
    assert cause in line


@pytest.mark.parametrize("name", ["solve", "check", "replay"])
def test_the_remedy_for_too_little_memory_names_only_options_that_exist(name):
    remedy = remedy_for_memory(commands.get_command(None, name))
    manual = run(name, "--help").stdout
    for option in ("--budget", "--workers"):
        assert (option in remedy) == (option in manual)
