"""`examples/daily`, started as docs/contests.md says."""

import importlib
import re
import shlex
import subprocess
import threading
import time
from contextlib import ExitStack
from datetime import UTC, datetime, timedelta
from pathlib import Path

import requests
from playwright.sync_api import expect
from werkzeug.serving import make_server

import easthaven
from harness.service import Service, eventually, free_port, listens, shell_environment
from tests.support.local import LocalService
from tests.support.redises import with_its_own_clock

ROOT = Path(__file__).parents[2]
GUIDE = (ROOT / "docs/contests.md").read_text()


def test_a_whole_contest(browser, tmp_path):
    origin = f"http://127.0.0.1:{(port := free_port())}"
    settings = {"EASTHAVEN_API_KEYS": "daily=my-key", "EASTHAVEN_CORS_ORIGINS": origin}
    with LocalService(tmp_path, workers=1, **settings) as service:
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


def test_its_midnight_on_a_phone_and_a_service_that_is_down(browser, tmp_path, monkeypatch):
    """Redis's clock and the example's date are put forward together."""
    origin = f"http://127.0.0.1:{(port := free_port())}"
    settings = {"EASTHAVEN_API_KEYS": "my-key", "EASTHAVEN_CORS_ORIGINS": origin}
    day = datetime.now(UTC).date() + timedelta(days=1)
    midnight = datetime.fromisoformat(f"{day + timedelta(days=1)}T00:00Z")
    with ExitStack() as running:
        url, set_clock = running.enter_context(with_its_own_clock(tmp_path))
        set_clock(int(midnight.timestamp() - time.time()) - 600)
        service = running.enter_context(Service(tmp_path, workers=1, REDIS_URL=url, **settings))
        service.session.headers["Authorization"] = "Bearer my-key"
        environment = {"EASTHAVEN_URL": service.url, "EASTHAVEN_API_KEY": "my-key"}
        for name, value in (environment | {"CONTEST_SECRET": "s", "no_proxy": "*"}).items():
            monkeypatch.setenv(name, value)
        example = importlib.import_module("examples.daily.app")
        monkeypatch.setattr(example, "today", lambda: day)
        site = make_server("127.0.0.1", port, example.app, threaded=True)
        threading.Thread(target=site.serve_forever, args=[0.05]).start()
        running.callback(site.shutdown)
        phone = running.enter_context(browser.new_context(viewport={"width": 360, "height": 640}))
        page = phone.new_page()
        status = page.locator("#status")

        def win_all_but(game, left):
            path = f"/v1/games/{game['id']}"
            seed = service.get(f"{path}/deal").json()["seed"]
            moves = easthaven.solve(seed, rules="open").solution
            body = {"version": 0, "moves": moves[: len(moves) - left]}
            return service.post(f"{path}/moves", body).json()["home"]

        home = win_all_but(first := press_play(page, origin), 1)
        press_play(page, origin, "is running")
        expect(page.locator("#week")).to_have_text(f"1{first['player']}{home}")
        assert page.evaluate("document.documentElement.scrollWidth") == 360

        set_clock(int(midnight.timestamp() - time.time()) + 2)
        example.today = midnight.date
        page.locator("#moves button").first.click()
        expect(status).to_contain_text(re.compile("unfinished.*closed at midnight UTC"))
        expect(page.locator("#standings tr, #moves button")).to_have_count(0)
        assert service.get(f"/v1/games?name={example.name_of(day)}").json()["final"]
        with page.expect_response("**/play") as started:
            page.get_by_role("button", name="Play today's deal").click()
        second = started.value.json()
        assert (first["tag"], second["tag"]) == (str(day), str(midnight.date()))
        win_all_but(second, 0)
        page.reload()
        expect(page.locator("#week")).to_have_text(f"1{first['player']}{home + 52}")
        example.today = lambda: day + timedelta(days=7)
        page.reload()
        expect(page.locator("#week")).to_have_text(f"1{first['player']}52")

        press_play(page, origin)
        expect(page.locator("#standings tr")).to_have_count(1)
        service.stop()
        page.locator("#moves button").first.click()
        expect(status).to_contain_text("the game service is down")
        page.reload()
        expect(status).to_contain_text("the game service is down")
