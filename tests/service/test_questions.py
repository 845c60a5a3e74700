"""Surveys that ask any question of any games, through the API, the commands and the library."""

import csv
import io
import json
from collections import Counter

import pytest

import easthaven
from easthaven.cli import survey_jobs
from harness.service import Service, eventually, shortened
from tests.support.local import LocalService, run
from tests.support.redises import assert_the_ledger_is_true, redis_url

BUDGET = 3000
LOST_BY_A_MOVE = {"seed": "demo-2", "moves": ["AC-F", "deal", "deal"]}
GAMES = [
    LOST_BY_A_MOVE | {"id": "a"},
    {"id": 2, "seed": 25},
    {"seed": 1, "moves": "4-2 deal undo", "rules": "open"},
    {"id": [4], "deck": easthaven.deal(3).deck},
    {"id": "table", "table": easthaven.prove(25).proof["table"], "rules": "loose"},
]
INVALID = [{"id": "illegal", "seed": 1, "moves": "KS-F"}, {"id": "unread", "sede": 1}, "no game"]
SINGLE_JOBS = {"solve": "solves", "prove": "proofs", "rate": "ratings", "review": "reviews"}


def steady(value):
    """Leaves out what differs from one run to the next."""
    if isinstance(value, dict):
        return {k: steady(part) for k, part in value.items() if k not in ("seconds", "cached")}
    return list(map(steady, value)) if isinstance(value, list) else value


def surveyed(service, body):
    job = service.post("/v1/surveys?wait=30", body).json()
    job = service.ended(location := f"/v1/surveys/{job['id']}")
    assert job["state"] == "done", job
    return job, location


def rows_at(service, location, query=""):
    return [json.loads(line) for line in service.get(f"{location}/deals{query}").text.splitlines()]


def sheet_at(service, location):
    text = service.get(f"{location}/deals", headers={"Accept": "text/csv"}).text
    return list(csv.DictReader(io.StringIO(text, newline="")))


def lines_of(done):
    return steady([json.loads(line) for line in done.stdout.splitlines()])


@pytest.mark.parametrize("question", SINGLE_JOBS)
def test_each_row_has_what_the_single_job_gives_and_what_the_library_gives(service, question):
    games = [INVALID[0], *GAMES, *INVALID[1:]]
    job, location = surveyed(service, {"question": question, "games": games, "budget": BUDGET})
    rows = rows_at(service, location)
    assert [row["id"] for row in rows] == ["illegal", "a", 2, None, [4], "table", "unread", None]
    for game, row in zip(GAMES, rows[1:], strict=False):
        body = {name: value for name, value in game.items() if name != "id"} | {"budget": BUDGET}
        assert steady(row["result"]) == steady(service.result(SINGLE_JOBS[question], body))
        assert row["error"] is None
        assert row["outcome"] == row["result"].get("verdict", row["outcome"])
    assert [
        (row["outcome"], row["result"], row["error"]["code"]) for row in rows[:1] + rows[6:]
    ] == [("invalid", None, code) for code in ("card_not_available", *["invalid_request"] * 2)]

    outcomes, counts = dict(job["result"]["outcomes"]), Counter(row["outcome"] for row in rows)
    assert outcomes.pop("invalid") == {"count": 3}
    assert {name: (part["count"], part["share"]) for name, part in outcomes.items()} == {
        name: (counts[name], counts[name] / 5) for name in outcomes
    }
    assert (job["request"]["question"], job["request"]["count"]) == (question, 8)
    assert [row["id"] for row in rows_at(service, location, "?outcome=invalid")][:1] == ["illegal"]
    assert [row["outcome"] for row in sheet_at(service, location)] == [r["outcome"] for r in rows]

    here = easthaven.survey(games=iter(games), question=question, budget=BUDGET, workers=1)
    assert here.as_dict() == job["result"]
    own_rows = [{name: row.as_dict()[name] for name in rows[0]} for row in here.rows]
    assert steady(own_rows) == steady(rows)


def test_the_outcomes_of_reviews_with_no_fair_part(service):
    games = [{"seed": 1}, LOST_BY_A_MOVE, {"seed": 25, "moves": "deal"}]
    games.append({"seed": "slow-2189", "rules": "one_card"})
    body = {"question": "review", "games": games, "fair": False, "budget": 20_000}
    job, location = surveyed(service, body)
    rows = rows_at(service, location)
    assert [row["outcome"] for row in rows] == [
        "still_winnable",
        "lost_by_a_move",
        "lost_from_the_start",
        "undecided",
    ]
    assert (job["request"]["fair"], "player_version" in job["result"]) == (False, False)
    whole = easthaven.review(**LOST_BY_A_MOVE).as_dict()
    assert whole.pop("fair")
    assert whole == rows[1]["result"] == easthaven.review(**LOST_BY_A_MOVE, fair=False).as_dict()
    assert whole == service.result("reviews", LOST_BY_A_MOVE | {"fair": False})
    printed = run("review", "demo-2", "-", "--no-fair", "--json", input="AC-F deal deal")
    assert lines_of(printed) == [whole]
    row = sheet_at(service, location)[1]
    assert (row["losing_index"], row["losing_move"], "luck" in row) == ("2", "deal", False)


def test_a_range_is_rated_and_games_are_played_fairly(service):
    _, location = surveyed(service, {"question": "rate", "count": 2, "budget": BUDGET})
    assert rows_at(service, location) == [
        {
            "seed": seed,
            "outcome": "winnable",
            "result": easthaven.rate(seed, budget=BUDGET).as_dict(),
        }
        for seed in "12"
    ]
    assert service.get(f"{location}/deals?include=moves").status_code == 422
    game = {"seed": 3, "moves": ["deal"]}
    _, location = surveyed(service, {"player": "fair", "games": [game]})
    [row] = rows_at(service, location, "?include=moves")
    ending = easthaven.replay(3, ["deal", *row["line"]])
    assert (ending.valid, ending.status == "won") == (True, row["outcome"] == "won")


@pytest.mark.parametrize(
    ("body", "field"),
    [
        ({"count": 1, "question": "ask"}, "question"),
        ({"count": 1, "question": "rate", "player": "fair"}, "player"),
        ({"count": 1, "fair": False}, "fair"),
        ({"count": 1, "question": "review", "fair": "no"}, "fair"),
        ({"count": 100_001, "question": "prove"}, "count"),
        ({"games": [{}] * 100_001}, "games"),
        ({"games": []}, "games"),
        ({"games": [{"seed": 1}], "count": 1}, "games"),
        ({"games": [{"seed": 1}], "prefix": "a"}, "prefix"),
    ],
    ids=lambda value: str(value)[:40],
)
def test_fields_that_do_not_go_together(service, body, field):
    answer = service.post("/v1/surveys", body)
    assert (answer.status_code, answer.json()["errors"][0]["field"]) == (422, field)


def test_only_a_body_of_games_may_be_2_mib_and_a_repeat_is_told_by_its_games(service):
    def post(body, size=0, **options):
        return service.post("/v1/surveys", data=body.ljust(size), **options)

    games, key = '{"games": [{"id": 1.10, "seed": 1}]}', {"Idempotency-Key": "questions" * 4}
    first, again = (post(games, size, headers=key) for size in (2 * 2**20, 0))
    assert (again.json()["id"], "Idempotent-Replayed" in again.headers) == (
        first.json()["id"],
        True,
    )
    assert post(games.replace("1.10", "1.1"), headers=key).json()["code"] == "key_reused"
    assert post(games, 2 * 2**20 + 1).status_code == 413
    assert post('{"count": 1}', 256 * 1024 + 1).status_code == 413
    service.ended(first.headers["Location"])
    assert service.get(f"{first.headers['Location']}/deals").text.startswith('{"id": 1.10, ')


def test_no_cell_of_a_callers_text_is_a_formula(service, tmp_path):
    labels = ["=1+1", "+a", "-a", "@a", " =a", "\t=a", "a;=b", "a\r\n=b", -1, 'a,"b"', "\ud800"]
    games = [{"id": label, "seed": 1} for label in labels] + [{"seed": 1, "=HYPERLINK()": 1}]
    _, location = surveyed(service, {"games": games, "budget": 1})
    rows = sheet_at(service, location)
    assert [row["id"] for row in rows[:-1]] == [
        *("'=1+1", "'+a", "'-a", "'@a", "' =a", "'\t'=a", "a;'=b", "a\r'\n'=b", "'-1"),
        *('a,"b"', "\\ud800"),
    ]
    assert rows[-1]["error"].startswith("'=HYPERLINK()")
    assert [row["id"] for row in rows_at(service, location)[:-1]] == labels
    easthaven.survey(games=games, budget=1, workers=1).write_csv(tmp_path / "own.csv")
    with (tmp_path / "own.csv").open(newline="") as file:
        assert list(csv.DictReader(file)) == rows


def test_rows_that_would_pass_the_quota_stop_the_survey_and_are_backed_up(tmp_path):
    with LocalService(tmp_path, workers=1, EASTHAVEN_STORE_LIMIT="1MB") as service:
        location = service.submit("surveys", {"question": "review", "count": 100_000, "budget": 1})
        job = service.ended(location)
        assert (job["state"], job["error"]["code"]) == ("failed", "over_quota")
        rows = rows_at(service, location)
        assert len(rows) == job["progress"]["done"] > 0
        assert_the_ledger_is_true(service.redis)
        backup = tmp_path / "backup.gz"
        assert not run("store", "backup", backup, "--data-dir", service.data_dir).returncode
        assert service.delete(f"/v1/jobs/{job['id']}").status_code == 204
        assert not service.redis.keys("easthaven:job:*")
    with redis_url(tmp_path) as url:
        assert not run("store", "restore", backup, settings={"REDIS_URL": url}).returncode
        with LocalService(tmp_path / "restored", workers=0, REDIS_URL=url) as restored:
            assert rows_at(restored, location) == rows
            assert_the_ledger_is_true(restored.redis)


def test_killed_workers_lose_no_row(tmp_path):
    games = [{"id": number, "seed": number, "moves": "deal"} for number in range(400)]
    asked = {"question": "review", "games": games, "budget": BUDGET, "fair": False}
    with Service(tmp_path, **shortened(between_sweeps=0.5, until_dead=4)) as service:
        location = service.submit("surveys", asked)
        eventually(lambda: service.get(location).json()["result"])
        for worker in service.workers():
            worker.kill()
        assert service.get(location).json()["progress"]["done"] < len(games)
        job, rows = service.ended(location), rows_at(service, location)
    expected = easthaven.survey(**asked, workers=1)
    assert job["result"] == expected.as_dict()
    assert [(row["id"], row["result"]) for row in rows] == [
        (row.id, row.result.as_dict()) for row in expected.rows
    ]


@pytest.mark.parametrize("question", SINGLE_JOBS)
def test_a_command_answers_a_batch_alike_here_and_on_a_service(
    service, question, tmp_path, monkeypatch
):
    monkeypatch.setitem(survey_jobs._MOST_BYTES_OF, "games", 500)
    games = [GAMES[0] | {"player": "ann"}, *INVALID[:2], *GAMES[1:]]
    (tmp_path / "games.jsonl").write_text("\n".join(map(json.dumps, games)))

    def ask(*options):
        return run(question, "--batch", "games.jsonl", "--budget", BUDGET, *options, cwd=tmp_path)

    here, there = ask("--workers", 2, "--json", "--csv", "a.csv"), ask("--url", service.url)
    lines = lines_of(here)
    assert (here.returncode, there.returncode, lines) == (2, 2, lines_of(there))
    assert [(line["id"], line["line_number"]) for line in lines] == [
        (game.get("id"), number) for number, game in enumerate(games, start=1)
    ]
    assert [line["outcome"] == "invalid" for line in lines] == [0, 1, 1, 0, 0, 0, 0]
    assert (lines[0]["extra"], lines[2]["error"]["message"][:7]) == ({"player": "ann"}, "line 3:")
    single = getattr(easthaven, question)(**LOST_BY_A_MOVE, budget=BUDGET)
    assert steady(single.as_dict()).items() <= lines[0].items()
    assert "2 invalid" in ask("--url", service.url, "--csv", "b.csv").stdout
    assert (tmp_path / "a.csv").read_bytes() == (tmp_path / "b.csv").read_bytes()
    assert "\nillegal,1,invalid," in (tmp_path / "a.csv").read_text()


def test_the_proofs_of_a_batch_are_checked():
    proven = run("prove", "--batch", "-", "--workers", 1, input=json.dumps(GAMES))
    checked = run("check", "-", "--workers", 1, input=proven.stdout)
    assert (proven.returncode, checked.returncode) == (0, 0), checked.stdout
    assert " 0 do not, and 0 game(s) are undecided" in checked.stdout


def test_the_rows_of_a_survey_of_proofs_are_checked(service):
    def checked(*games, **fields):
        _, location = surveyed(service, {"question": "prove", "games": games} | fields)
        return run("check", "-", "--workers", 1, input=service.get(f"{location}/deals").text)

    assert (
        "1 proof(s) and 1 solution(s) hold, 0 do not" in checked({"seed": 1}, {"seed": 25}).stdout
    )
    assert "Proven" in checked({"seed": 25}).stdout
    complaints = checked({"seed": 1}, INVALID[0], rules="open").stdout
    assert "its solution fails under classic, as it names no rules" in complaints
    assert "it says 'invalid'" in complaints


def test_solve_takes_a_count_and_writes_lines_that_replay(service, tmp_path):
    options = ["--count", 3, "--prefix", "pysol:", "--rules", "loose"]
    done = run("solve", *options, "--csv", "won.csv", "--url", service.url, cwd=tmp_path)
    assert done.stdout == "3 winnable, 0 unwinnable, 0 undecided under loose\n"
    replayed = run("replay", "--batch", "won.csv", "--rules", "loose", "--won", cwd=tmp_path)
    assert (replayed.returncode, len(lines_of(replayed))) == (0, 3)
    assert lines_of(run("solve", *options, "--json")) == lines_of(
        run("solve", "pysol:1", "pysol:2", "pysol:3", "--rules", "loose", "--json")
    )


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("solve 1 --rules open --rules one_card", "--rules is given twice"),
        ("survey --count=1 --json --count 2", "--count is given twice"),
        ("store stats --data-dir a --data-dir b", "--data-dir is given twice"),
        ("solve 1 --batch -", "each line of the file names its own game"),
        ("rate --count 2 --batch -", "each line of the file names its own game"),
        ("prove --batch - --moves x", "each line of the file names its own game"),
        ("review --batch -", "it holds no game"),
        ("solve 1 --url http://localhost --workers 2", "cannot be given with --url"),
    ],
)
def test_a_command_that_could_mean_two_things_is_refused(arguments, cause):
    done = run(*arguments.split(), input="")
    assert (done.returncode, done.stdout, cause in done.stderr) == (2, "", True), done.stderr


@pytest.mark.parametrize("question", ["solve", "rate"])
def test_an_answer_after_some_moves_names_them(question):
    answer = run(question, 1, "--moves", "-", "--json", "--budget", BUDGET, input="4-2 deal").stdout
    assert json.loads(answer)["moves"] == ["2C-2", "deal"]
    assert run("replay", 1, "-", "--won", input=answer).returncode == 0


def test_an_option_may_be_repeated_with_one_value():
    assert "under open" in run("solve", 1, "--rules", "open", "--rules=open").stdout
