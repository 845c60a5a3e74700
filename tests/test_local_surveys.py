"""`easthaven survey` with no service."""

import json
import signal
import subprocess

import psutil
import pytest

import easthaven
from harness.service import EASTHAVEN, ENDLESS, environment, eventually, is_gone
from tests.support.local import run

OPTIONS = ["survey", "--count", 40, "--prefix", "local-", "--rules", "open", "--json"]


def figures_for(budget):
    return easthaven.survey(40, prefix="local-", rules="open", budget=budget, workers=1).as_dict()


def figures_in(done):
    printed = json.loads(done.stdout)
    assert (printed.pop("request")["prefix"], printed.pop("release")) == (
        "local-",
        easthaven.__version__,
    )
    return printed


def test_it_needs_no_redis_and_gives_what_the_library_does(tmp_path):
    files = ["--csv", tmp_path / "ours.csv", "--include", "moves"]
    done = run(*OPTIONS, *files, settings={"PATH": str(tmp_path), "REDIS_URL": "unix:///none"})
    survey = easthaven.survey(40, prefix="local-", rules="open", lines=True)
    assert figures_in(done) == survey.as_dict()
    survey.write_csv(tmp_path / "wanted.csv")
    assert (tmp_path / "ours.csv").read_bytes() == (tmp_path / "wanted.csv").read_bytes()


def test_a_data_folder_keeps_the_verdicts_and_only_the_undecided_are_searched_again(service):
    def searches():
        return sum(count for name, count in service.metrics().items() if "verdicts_total" in name)

    small, before = figures_for(500), searches()
    done = run(*OPTIONS, "--budget", 500, "--data-dir", service.data_dir)
    assert (figures_in(done), searches() - before) == (small, 40)
    done = run(*OPTIONS, "--data-dir", service.data_dir)
    assert figures_in(done) == figures_for(100_000)
    assert 0 < searches() - before - 40 == small["outcomes"]["undecided"]["count"] < 40
    assert service.get("/v1/verdicts/local-1?rules=open").ok


@pytest.mark.parametrize(
    ("victim", "how", "status"),
    [
        ("parent", signal.SIGINT, 130),
        ("parent", signal.SIGKILL, -signal.SIGKILL),
        ("child", signal.SIGKILL, 1),
    ],
)
def test_a_survey_that_is_stopped_leaves_no_process(tmp_path, victim, how, status):
    (seeds := tmp_path / "seeds.txt").write_text(f"{ENDLESS['seed']}\n" * 50)
    command = [*EASTHAVEN, "survey", "--seeds", seeds, "--workers", "2", "--rules", "one_card"]
    command += ["--budget", str(ENDLESS["budget"])]
    with subprocess.Popen(command, env=environment(), stderr=subprocess.PIPE, text=True) as process:
        parent = psutil.Process(process.pid)
        eventually(lambda: [child.num_threads() for child in parent.children()] == [2, 2])
        children = parent.children()
        (parent if victim == "parent" else children[0]).send_signal(how)
        said = process.communicate(timeout=30)[1]
    assert (process.returncode, "Traceback" in said) == (status, False)
    assert ("smaller --budget" in said) == (victim == "child")
    eventually(lambda: all(map(is_gone, children)))
