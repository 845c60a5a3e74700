"""The README's examples, run as they are written."""

import doctest
import json
import os
import re
import subprocess
import sys
from pathlib import Path

from tests.support.service import environment

ROOT = Path(__file__).parent.parent
README = (ROOT / "README.md").read_text()


def shell(line):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    settings = environment(PATH=path, no_proxy="*")
    return subprocess.check_output(line, shell=True, text=True, env=settings)


def test_the_three_calls(service):
    lines = re.findall(r"^curl .*", README.replace("http://127.0.0.1:8000", service.url), re.M)
    deal, replay, solve = (json.loads(shell(line)) for line in lines)
    assert len(deal["deck"]) == 52
    assert (replay["valid"], replay["applied"]) == (True, 2)
    assert solve["result"]["verdict"] == "winnable"


def test_the_commands():
    lines = re.findall(r"^(?:echo .*)?easthaven .*", README, re.M)
    expected = ["7S  3D", "3: winnable", "-", "200 deals under open"]
    for line, words in zip(lines, expected, strict=True):
        assert words in shell(line)


def test_the_python():
    results = doctest.testfile(str(ROOT / "README.md"), module_relative=False)
    assert results.attempted
    assert not results.failed


def test_every_link_in_the_manual_leads_somewhere():
    for page in [ROOT / "README.md", *ROOT.glob("docs/*.md")]:
        for target in re.findall(r"\]\(([^)#]+)", page.read_text()):
            assert (page.parent / target).exists(), f"{page.name}: {target}"
