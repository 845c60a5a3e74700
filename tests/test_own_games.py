"""The command line, for people who come with games of their own."""

import csv
import json
import shlex
import subprocess

import pytest

import easthaven
from harness.service import shell_environment
from tests.support.local import refused, run

DECK = " ".join(easthaven.deal(1).deck)
HINT_OF_A_FILES_NAME = easthaven.hint(easthaven.deal("moves.txt").position)[0]
SOLUTION = easthaven.solve(1).solution


def shell(line, folder=None):
    options = {"env": shell_environment(), "cwd": folder, "capture_output": True, "text": True}
    return subprocess.run(line, shell=True, **options)


def piped(line, folder):
    """Runs commands with `|` between them. Each but the last must succeed in silence."""
    *earlier, last = (shlex.split(command) for command in line.split(" | "))
    text = ""
    for command in earlier:
        done = run(*command, input=text, cwd=folder)
        assert (done.returncode, done.stderr) == (0, "")
        text = done.stdout
    return run(*last, input=text, cwd=folder)


@pytest.mark.parametrize(
    ("line", "answer"),
    [
        ("solve 1 | replay 1 - --won", "won"),
        ("solve 1 --json | replay 1 - --won", "won"),
        ("prove 1 --json | replay 1 - --won", "won"),
        ("hint 1 --json | replay 1 -", "1 move(s)"),
        ("deal 1 --text | solve --table - | replay 1 - --won", "won"),
        ("deal 1 --json | solve --table - | replay 1 - --won", "won"),
        ("solve 1 | replay --table deck - --won", "won"),
        (f"solve --deck {DECK.replace(' ', '')} | replay 1 - --won", "won"),
        (f"solve 1 | review --deck '{DECK}' -", "game is won"),
        ("prove 25 --json | prove --table - --json | check -", "Proven"),
    ],
)
def test_our_own_output_is_input(line, answer, tmp_path):
    (tmp_path / "deck").write_text(f"{DECK}\n")
    done = piped(line, tmp_path)
    assert (done.returncode, done.stderr, answer in done.stdout) == (0, "", True)


def test_a_solution_can_follow_the_moves_in_a_real_pipe(tmp_path):
    line = "echo 4-2 > m && easthaven solve 1 --moves m | cat m - | easthaven replay 1 - --won"
    done = shell(line, tmp_path)
    assert (done.returncode, done.stderr) == (0, "")


def test_a_jobs_answer_is_input_too(service):
    job = service.post("/v1/solves?wait=30", {"seed": 1, "moves": "4-2 deal"}).text
    assert run("replay", 1, "-", "--won", input=job).returncode == 0


@pytest.mark.parametrize(
    ("line", "answer", "note"),
    [
        ("hint moves.txt", HINT_OF_A_FILES_NAME, "'moves.txt' was taken for a seed, not a file"),
        ("solve mine", "mine: ", "--table mine"),
        (f"deal {DECK.replace(' ', '')}", "stock 31", "use --deck"),
        ("solve pysol:1", "pysol:1: unwinnable", "add --rules pysol"),
        ("solve 12345678901234567890 --rules pysol", "under pysol", "write pysol:1234567890"),
        ("solve 1 open", "open: ", "use --rules open"),
        ("solve 1 --rules open | replay 1 -", "illegal", "add --rules open"),
        ("solve 1 --json | replay 2 -", "illegal", "for seed '1'"),
        ("solve solvitaire:2", "under classic", "for Solvitaire's own, add --rules pysol"),
        ("solve solvitaire-7", "solvitaire-7: ", "For Solvitaire's game, write solvitaire:7"),
        ("solve solvitaire:2 --rules pysol", "under pysol", ""),
        ("solve pysol7", "pysol7: ", "write pysol:7"),
        (f"solve --budget 1 {DECK}", "7S: ", "each card was taken for a seed"),
        ("prove 25 --rules loose --moves mine | replay 25 -", "illegal", "--rules loose"),
        ("prove 5 --rules one_card --json | deal --table -", "stock", "--rules one_card"),
        ("solve pysol:1 --rules classic", "under classic", ""),
        ("solve 1 --rules pysol", "under pysol", ""),
    ],
)
def test_what_was_probably_meant_is_said(tmp_path, line, answer, note):
    (tmp_path / "mine").touch()
    done = piped(line, tmp_path)
    assert (answer in done.stdout, note in done.stderr) == (True, True), done
    assert done.stderr.count("easthaven: ") == bool(note)
    assert done.returncode == (1 if answer == "illegal" else 0)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["solve", "1", "--deck", DECK], "give one of"),
        (["replay", "1", "-", "--deck", DECK], "give one of"),
        (["replay", "--deck", DECK], "Missing argument 'FILE'"),
        (["solve", DECK], "use --deck"),
        (["solve", "--deck", __file__], "use --table"),
        (["solve", "--table", __file__], "test_own_games.py: line 1"),
        (["solve", "--table", "missing"], "No such file"),
        (["replay", "1", "--batch", __file__], "its own game"),
        (["survey"], "count: is required"),
        (["survey", "--seeds", __file__], "line 1"),
        (["survey", "--count", 1, "--outcome", "won"], "--csv"),
    ],
)
def test_misuse(arguments, cause):
    assert cause in refused(*arguments)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_batch_goes_on_past_bad_lines(tmp_path, encoding):
    lines = [
        json.dumps({"id": "a", "seed": 1, "moves": SOLUTION}),
        "",
        '{"id": "cut',
        json.dumps({"id": 7, "seed": 1, "rule": "open"}),
        json.dumps({"seed": "x" * 300_000}),
        json.dumps({"deck": DECK, "moves": "4-2 QS-1", "rules": None}),
        json.dumps({"id": [1], "table": ":\n" * 7, "rules": "loose"}),
    ]
    (tmp_path / "games").write_bytes("\r\n".join(lines).encode(encoding))
    done = run("replay", "--batch", tmp_path / "games", "--rules", "open")
    answers = [json.loads(line) for line in done.stdout.splitlines()]
    assert [
        (a["id"], a["line_number"], a.get("status") or a["error"]["code"]) for a in answers
    ] == [
        ("a", 1, "won"),
        (None, 3, "invalid_request"),
        (7, 4, "invalid_request"),
        (None, 5, "invalid_request"),
        (None, 6, "in_progress"),
        ([1], 7, "won"),
    ]
    assert (answers[4]["rules"]["space"], answers[4]["error"]["index"]) == ("any", 1)
    assert (done.returncode, "3 bad line(s)" in done.stderr) == (2, True)


@pytest.mark.parametrize(
    ("moves", "options", "status"), [("deal", [], 0), ("deal", ["--won"], 1), ("1-2", [], 1)]
)
def test_a_batchs_exit_status(moves, options, status):
    line = json.dumps({"seed": 1, "moves": moves})
    assert run("replay", "--batch", "-", *options, input=line).returncode == status


def test_a_list_of_seeds_is_never_respelt(service, tmp_path):
    (tmp_path / "seeds").write_bytes(
        '\ufeff# mine\r\n007\r\n"7",\r\n\r\nPySol: #12 # hard\r\n'.encode()
    )
    options = ["--seeds", tmp_path / "seeds", "--url", service.url, "--csv", tmp_path / "rows"]
    assert run("survey", *options, "--rules", "loose", "--include", "moves").returncode == 0
    rows = list(csv.DictReader((tmp_path / "rows").read_text().splitlines()))
    assert [row["seed"] for row in rows] == ["007", "7", "PySol: #12"]
    for row in rows:
        assert easthaven.replay(row["seed"], row["line"], rules="loose").status == "won"


def test_a_list_is_not_overwritten_by_its_rows(tmp_path):
    (file := tmp_path / "seeds.csv").write_text("1\n")
    assert "the list itself" in refused("survey", "--seeds", file, "--csv", file)


def test_more_decks_than_a_request_holds(service, tmp_path):
    decks = [" ".join(easthaven.deal(f"many-{number}").deck) for number in range(1700)]
    options = ["--decks", "-", "--url", service.url, "--csv", tmp_path / "rows", "--budget", 150]
    done = run("survey", *options, "--outcome", "unwinnable", "--json", input="\n".join(decks))
    wanted = easthaven.survey(decks=decks, budget=150, workers=1)
    printed = json.loads(done.stdout)
    assert printed.items() > wanted.as_dict().items()
    assert printed["request"]["decks"] == decks
    rows = csv.DictReader((tmp_path / "rows").read_text().splitlines())
    lost = [row.deck for row in wanted.rows if row.outcome == "unwinnable"]
    assert [row["deck"].split() for row in rows] == lost != []
