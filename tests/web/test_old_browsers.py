"""Browsers since the end of 2022 play, and older ones are told why they cannot."""

import subprocess
from pathlib import Path

from playwright.sync_api import expect

from tests.web.visitor import address

ROOT = Path(__file__).parents[2]
WITHOUT_WHAT_CAME_LATER = """
    delete AbortSignal.any;
    delete AbortSignal.timeout;
    delete Array.prototype.toReversed;
    delete HTMLElement.prototype.inert;
    for (const name of ["ariaLabel", "ariaPressed", "role"]) delete Element.prototype[name];
"""


def test_a_browser_of_2022_plays(visit):
    visitor = visit(address(1), script=WITHOUT_WHAT_CAME_LATER)
    visitor.button("2 of clubs").click()
    visitor.holds("2C")
    visitor.button("Hint").click()
    visitor.does("Play it", 1)


def test_an_older_browser_is_told_why_it_has_no_cards(visit):
    visitor = visit(address(1), script="delete AbortSignal.prototype.throwIfAborted")
    expect(visitor.page.get_by_text("This browser is too old")).to_be_visible()
    expect(visitor.page.get_by_role("button")).to_have_count(0)


def test_the_linter_refuses_what_is_too_new():
    """Needs what `make eslint` installs."""
    code = "AbortSignal.any([]);\n[].toReversed();\n[].findLast(Boolean);\nnew CloseWatcher();\n"
    file = "service/easthaven/web/main.js"
    command = [ROOT / "node_modules/.bin/eslint", "--stdin", "--stdin-filename", file]
    done = subprocess.run(command, input=code, capture_output=True, text=True, cwd=ROOT)
    refused = [line.split(":")[0].strip() for line in done.stdout.splitlines() if "too new" in line]
    assert refused == ["1", "2", "4"], done
