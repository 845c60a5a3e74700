"""The README's examples, run as they are written."""

import doctest
import json
import re
import subprocess
from pathlib import Path

import easthaven
from easthaven.rules.options import PRESETS
from easthaven.solver.encoding import layout_of
from easthaven.solver.kernel.probes import proves_dead
from easthaven.solver.search import search
from harness.service import shell_environment
from harness.tables import table_of

ROOT = Path(__file__).parent.parent
README = (ROOT / "README.md").read_text()


def shell(line, folder=None):
    return subprocess.check_output(line, shell=True, text=True, env=shell_environment(), cwd=folder)


def test_the_three_calls(service):
    lines = re.findall(r"^curl .*", README.replace("http://127.0.0.1:8000", service.url), re.M)
    deal, replay, solve = (json.loads(shell(line)) for line in lines)
    assert len(deal["deck"]) == 52
    assert (replay["valid"], replay["applied"]) == (True, 2)
    assert solve["result"]["verdict"] == "winnable"


def test_the_commands():
    lines = re.findall(r"^(?:echo .*)?easthaven (?!prove).*", README, re.M)
    hint = " ".join(easthaven.hint(easthaven.replay(1, "2C-2 deal").position))
    assert hint
    expected = ["7S  3D", "3: winnable", hint, "200 deals under open"]
    for line, words in zip(lines, expected, strict=True):
        assert words in shell(line)


def test_checking_a_loss(tmp_path):
    (tmp_path / "service").symlink_to(ROOT / "service")
    [lines] = re.findall(r"^easthaven prove .*\n.*", README, re.M)
    said = shell(lines, tmp_path)
    assert "Proven" in said
    assert said in (ROOT / "docs/proofs.md").read_text()


def test_the_lost_table_in_the_solvers_manual():
    [drawn] = re.findall(r"```\n(<.*?)```", (ROOT / "docs/internals/solver.md").read_text(), re.S)
    text = re.sub(r"<(..)>", lambda card: card[1].lower(), drawn).replace("\n", "|")
    table = table_of(f"{text}||")
    assert proves_dead(layout_of(table, PRESETS["classic"]))
    assert search(table, PRESETS["pysol"], 10_000).verdict == "winnable"


def test_the_python():
    results = doctest.testfile(str(ROOT / "README.md"), module_relative=False)
    assert results.attempted
    assert not results.failed


def prose_of(page):
    return re.sub(r"```.*?```", "", page.read_text(), flags=re.S)


def anchors_in(page):
    """As GitHub makes them from the headings."""
    headings = re.findall(r"^#+ (.*)", prose_of(page), re.M)
    return {re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings}


def test_every_link_in_the_manual_leads_somewhere():
    for page in [*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")]:
        for link in re.findall(r"\]\((?!https?:)([^)]+)\)", prose_of(page)):
            path, _, anchor = link.partition("#")
            target = page.parent / path if path else page
            assert target.exists(), f"{page.name}: {link}"
            if anchor:
                assert anchor in anchors_in(target), f"{page.name}: {link}"
