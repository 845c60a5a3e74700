"""`examples/daily`, started as docs/contests.md says."""

import re
import shlex
import subprocess
from pathlib import Path

import requests
from playwright.sync_api import expect

import easthaven
from tests.support.service import Service, eventually, free_port, listens, shell_environment

ROOT = Path(__file__).parents[2]
GUIDE = (ROOT / "docs/contests.md").read_text()


def test_a_whole_contest(browser, tmp_path):
    origin = f"http://127.0.0.1:{(port := free_port())}"
    settings = {"EASTHAVEN_API_KEYS": "daily=my-key", "EASTHAVEN_CORS_ORIGINS": origin}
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


def press_play(page, origin, welcome="the clock starts when you press"):
    page.goto(origin)
    expect(page.locator("#status")).to_contain_text(welcome)
    with page.expect_response("**/play") as started:
        page.get_by_role("button", name="Play today's deal").dblclick()
    return started.value.json()


def play_the_contest(service, origin, winner, other):
    answers = []
    winner.on("response", lambda answer: answers.append(answer))
    other.goto(origin)
    both = "Promise.all([1, 2].map(async () => (await fetch('play', {method: 'POST'})).json()))"
    first, second = other.evaluate(both)
    assert (first["id"], len(first["player"])) == (second["id"], len("guest-") + 20)
    press_play(other, origin, "its clock is running")
    deal = other.locator("#moves button:text-is('deal')")
    for clicks, stock in [(1, 24), (2, 24), (1, 17)]:
        deal.dispatch_event("click", {"detail": clicks})
        expect(other.locator("#status")).to_contain_text(f"Stock {stock}")
    game = press_play(winner, origin)
    seed = service.get(f"/v1/games/{game['id']}/deal").json()["seed"]
    solution = easthaven.solve(seed, rules="open").solution
    for count, move in enumerate(solution):
        if count == 10:
            assert not [each for each in answers if re.search(f"{seed}|my-", each.text())]
            assert press_play(winner, origin, "is running")["moves"] == solution[:10]
        button = winner.wait_for_selector(f"#moves button:text-is('{move}')")
        button.dispatch_event("click")
        winner.wait_for_function("button => !button.isConnected", arg=button)
    expect(winner.locator("#status")).to_contain_text("won")

    other.once("dialog", lambda question: question.dismiss())
    other.get_by_role("button", name="Resign").click()
    game_of_other = service.get(f"/v1/games/{first['id']}").json()
    assert (game_of_other["state"], game_of_other["moves"]) == ("playing", ["deal", "deal"])
    other.once("dialog", lambda question: question.accept())
    other.get_by_role("button", name="Resign").click()
    expect(other.locator("#status")).to_contain_text("resigned")
    assert [cookie["expires"] > 0 for cookie in other.context.cookies()] == [True]
    rows = other.locator("#standings tr")
    expect(rows).to_have_count(2)
    expect(rows.first).to_contain_text(f"1{game['player']}won52{len(solution)}")
    expect(other.locator("#place")).to_have_text("You are number 2 of 2.")
    assert any(each.url.startswith(f"{service.url}/v1/games/") for each in answers)

    # These have made fewer moves, with as few cards home.
    for _ in range(10):
        assert requests.post(f"{origin}/play", timeout=30).ok
    press_play(other, origin, "Your game is resigned")
    expect(other.locator("#place")).to_have_text("You are number 12 of 12.")
    expect(rows).to_have_count(11)
    expect(other.locator("#standings .own")).to_contain_text(f"12{first['player']}resigned02")
