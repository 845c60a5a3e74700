import csv
import json
import signal
import subprocess
from collections import Counter

import pytest

import easthaven
from easthaven import Rules
from easthaven.jobs.records import Jobs
from easthaven.rules.game import GameRecord
from easthaven.rules.seeds import start_of
from easthaven.store import Store
from easthaven.surveys import figures
from easthaven.surveys.jobs import SurveyJob
from easthaven.surveys.model import SurveyedDeal
from easthaven.surveys.playing import Game, Played
from easthaven.surveys.records import record_deals, stored_totals
from harness.service import EASTHAVEN, Service, environment, eventually
from tests.support.local import LocalService, run

LONG = {"rules": "one_card", "count": 1_000_000, "prefix": "long-"}


def share(count, total):
    return vars(figures.share(count, total))


def survey(service, body):
    """The finished job, and its rows."""
    location = service.submit("surveys", body)
    job = service.ended(location)
    assert job["state"] == "done", job
    return job, [json.loads(line) for line in service.get(f"{location}/deals").text.splitlines()]


def expected_rows(seeds, rules, budget):
    results = {seed: easthaven.solve(seed, rules=rules, budget=budget) for seed in seeds}
    return [
        {
            "seed": seed,
            "outcome": result.verdict,
            "positions": result.positions,
            "moves": result.solution and len(result.solution),
        }
        for seed, result in results.items()
    ]


def test_the_wilson_interval():
    assert share(2443, 3000) == pytest.approx(
        {"count": 2443, "share": 0.8143, "low": 0.8000, "high": 0.8278}, abs=5e-5
    )
    assert (share(0, 10)["low"], share(10, 10)["high"]) == (0, 1)


def test_a_survey_is_the_sum_of_its_deals(service):
    body = {"rules": "open", "count": 203, "first_seed": 0, "prefix": "sum-", "budget": 1500}
    job, rows = survey(service, body)
    seeds = [f"sum-{number}" for number in range(203)]
    assert rows == expected_rows(seeds, "open", 1500)
    assert job["progress"] == {"done": 203, "total": 203}
    assert job["request"]["player"] == "solver"

    result, counts = job["result"], Counter(row["outcome"] for row in rows)
    assert len(counts) == 3
    assert result["outcomes"] == {name: share(count, 203) for name, count in counts.items()}
    frozen = sum(easthaven.replay(seed, rules="open").legal_moves == ["deal"] for seed in seeds)
    aces = sum(card[0] == "A" for seed in seeds for card in easthaven.deal(seed).deck[:14])
    assert result["frozen_openings"]["count"] == frozen
    assert result["hidden_aces"] == pytest.approx(aces / 203)

    accept = {"Accept": "application/x-ndjson;q=0.5, text/csv; charset=utf-8"}
    text = service.get(f"/v1/surveys/{job['id']}/deals", headers=accept).text
    as_text = [{name: str(value or "") for name, value in row.items()} for row in rows]
    assert list(csv.DictReader(text.splitlines())) == as_text


def test_what_was_stored_changes_no_figure_and_saves_searches(service):
    body = {"rules": "open", "count": 60, "prefix": "stored-"}
    seeds = [f"stored-{number}" for number in range(1, 61)]

    def stored():
        return [service.get(f"/v1/verdicts/{seed}?rules=open").json() for seed in seeds]

    survey(service, body | {"budget": 600})
    before = stored()
    assert survey(service, body | {"budget": 5000})[1] == expected_rows(seeds, "open", 5000)
    # A new search would have stored new seconds.
    for old, new in zip(before, stored(), strict=True):
        assert (old == new) == (old["verdict"] != "undecided")
    assert survey(service, body | {"budget": 300})[1] == expected_rows(seeds, "open", 300)


def test_rows_recorded_twice_count_once_and_an_older_worker_adds_none(tmp_path):
    with LocalService(tmp_path, workers=0) as service:
        location = service.submit("surveys", {"count": 5})
        assert service.get(location).json()["result"] is None
        store, job_id = Store.at(service.redis_url), location.rpartition("/")[2]
        service.redis.hset(f"easthaven:job:{job_id}", "version", "999")
        game = Game(GameRecord(start_of("4"), Rules()), start_of("4"))
        played = Played(game, SurveyedDeal("4", "winnable", 500, 90))
        for start in (3, 2, 3):
            record_deals(store, job_id, "999", start, [played, played], in_detail=False)
        totals = stored_totals(Jobs(store).get(SurveyJob, job_id))
        assert (totals.done, totals.outcomes["winnable"]) == (3, 3)
        assert (totals.frozen, totals.hidden_aces) == (3, 3 * played.row.hidden_aces) != (3, 0)
        lines = service.get(f"{location}/deals").text.splitlines()
        assert [json.loads(line)["seed"] for line in lines] == ["3", "4", "5"]
        with service.more_workers(1):
            assert service.ended(location)["error"]["code"] == "version_mismatch"


def test_a_solve_overtakes_a_survey_even_in_the_middle_of_a_search(tmp_path):
    with Service(tmp_path, workers=1) as service:
        slow = {"rules": "one_card", "count": 1, "prefix": "slow-", "first_seed": 233}
        location = service.running("surveys", slow | {"budget": 10_000_000})
        assert service.result("solves", {"seed": 1})["verdict"] == "winnable"
        assert service.delete(location).json()["progress"]["done"] == 0


def test_a_survey_spreads_to_workers_that_join_later(tmp_path):
    with LocalService(tmp_path, workers=1) as service:
        service.running("surveys", LONG)
        with service.more_workers(2):
            eventually(lambda: service.redis.zcard("rq:wip:easthaven-long") == 3)


def test_a_cancelled_survey_keeps_what_it_had_and_leaves_no_task(tmp_path):
    with LocalService(tmp_path) as service:
        location = service.submit("surveys", LONG)
        eventually(lambda: service.get(location).json()["result"])
        job = service.delete(location).json()
        eventually(lambda: not service.redis.keys("rq:job:*"))
        assert service.get(location).json() == job
        assert (job["state"], job["result"]["deals"]) == ("cancelled", job["progress"]["done"])
        assert len(service.get(f"{location}/deals").text.splitlines()) == job["result"]["deals"]
        assert service.redis.ttl(f"easthaven:job:{job['id']}:rows") > 6.9 * 24 * 3600


@pytest.mark.parametrize(
    ("body", "field"),
    [
        ({}, "count"),
        ({"count": 0}, "count"),
        ({"count": 1_000_001}, "count"),
        ({"count": 1, "first_seed": -1}, "first_seed"),
        ({"count": 1, "prefix": "=cmd"}, "prefix"),
        ({"count": 1, "prefix": 5}, "prefix"),
        ({"count": 10, "prefix": "a" * 127}, "count"),
        ({"count": 1, "prefix": "pysol:", "first_seed": 0}, "first_seed"),
        ({"count": 2, "prefix": "solvitaire:", "first_seed": 2**31 - 1}, "count"),
        ({"count": 2, "prefix": "pysol:ms", "first_seed": 2**33 - 1}, "count"),
        ({"count": 1, "player": "me"}, "player"),
    ],
)
def test_a_survey_that_cannot_be_played_is_refused(service, body, field):
    answer = service.post("/v1/surveys", body)
    assert (answer.status_code, answer.json()["errors"][0]["field"]) == (422, field)


def test_the_command_with_no_service(tmp_path):
    options = ["--count", 30, "--rules", "open", "--workers", 1, "--budget", 900]
    done = run("survey", *options, "--csv", "rows.csv", "--plot", "chart.png", cwd=tmp_path)
    assert done.returncode == 0, done.stderr
    rows = list(csv.DictReader((tmp_path / "rows.csv").read_text().splitlines()))
    won = sum(row["outcome"] == "winnable" for row in rows)
    assert f"winnable {won} {won / 30:.2%}" in " ".join(done.stdout.split())
    assert (tmp_path / "chart.png").read_bytes().startswith(b"\x89PNG")


def test_the_command_on_a_running_service(service):
    done = run("survey", "--count", 9, "--prefix", "cli-", "--json", "--url", service.url)
    job, _ = survey(service, {"count": 9, "prefix": "cli-"})
    about = {"request": job["request"], "release": easthaven.__version__}
    assert json.loads(done.stdout) == job["result"] | about
    for options, cause in [
        (["--budget", 10**8], "budget: must be"),
        (["--csv", "/no/such/folder.csv"], "cannot write"),
        (["--plot", "chart.doc"], ".png"),
        (["--prefix", "a b"], "prefix: makes a seed"),
    ]:
        done = run("survey", "--count", 1, "--url", service.url, *options)
        assert (done.returncode, len(done.stderr.splitlines())) == (2, 1)
        assert cause in done.stderr


def test_ctrl_c_cancels_the_job(tmp_path):
    with LocalService(tmp_path, workers=1) as service:
        command = [*EASTHAVEN, "survey", "--count", "1000000", "--url", service.url]
        with subprocess.Popen(command, env=environment(), stderr=subprocess.DEVNULL) as process:
            [rows] = eventually(lambda: service.redis.keys("easthaven:job:*:rows"))
            process.send_signal(signal.SIGINT)
        assert process.returncode == 130
        job_id = rows.decode().split(":")[2]
        assert service.get(f"/v1/surveys/{job_id}").json()["state"] == "cancelled"
