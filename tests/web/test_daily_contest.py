"""`examples/daily`, started as docs/contests.md says."""

import re
import shlex
import subprocess
from pathlib import Path

from playwright.sync_api import expect

import easthaven
from tests.support.service import Service, eventually, free_port, listens, shell_environment

ROOT = Path(__file__).parents[2]
GUIDE = (ROOT / "docs/contests.md").read_text()


def test_a_whole_contest(browser, tmp_path):
    origin = f"http://127.0.0.1:{(port := free_port())}"
    settings = {"EASTHAVEN_API_KEYS": "my-key", "EASTHAVEN_CORS_ORIGINS": origin}
    with Service(tmp_path, workers=1, **settings) as service:
        service.session.headers["Authorization"] = "Bearer my-key"
        [line] = re.findall(r"^EASTHAVEN_API_KEY=.*", GUIDE, re.M)
        command = ["env", *shlex.split(line.replace("http://127.0.0.1:8000", service.url))]
        with subprocess.Popen(
            [*command, "-p", str(port)], cwd=ROOT, env=shell_environment()
        ) as site:
            try:
                eventually(lambda: listens(port))
                with browser.new_context() as winner, browser.new_context() as other:
                    play_the_contest(service, origin, winner.new_page(), other.new_page())
            finally:
                site.terminate()


def press_play(page, origin):
    page.goto(origin)
    with page.expect_response("**/play") as started:
        page.get_by_role("button", name="Play today's deal").click()
    return started.value.json()


def play_the_contest(service, origin, winner, other):
    answers = []
    winner.on("response", lambda answer: answers.append(answer))
    press_play(other, origin)
    game = press_play(winner, origin)
    seed = service.get(f"/v1/games/{game['id']}/deal").json()["seed"]
    solution = easthaven.solve(seed, rules="open").solution
    for count, move in enumerate(solution):
        if count == 10:
            assert not [each for each in answers if re.search(f"{seed}|my-", each.text())]
            assert press_play(winner, origin)["moves"] == solution[:10]
        button = winner.wait_for_selector(f"#moves button:text-is('{move}')")
        button.dispatch_event("click")
        winner.wait_for_function("button => !button.isConnected", arg=button)
    expect(winner.locator("#status")).to_contain_text("won")

    other.get_by_role("button", name="Resign").click()
    expect(other.locator("#status")).to_contain_text("resigned")
    assert [cookie["expires"] > 0 for cookie in other.context.cookies()] == [True]
    rows = other.locator("#standings tr")
    expect(rows).to_have_count(2)
    expect(rows.first).to_contain_text(f"{game['player']}won{len(solution)}")
    assert any(each.url.startswith(f"{service.url}/v1/games/") for each in answers)
