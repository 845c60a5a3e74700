"""Whole games, what is said of a win, the clock and the player's record."""

import re

from playwright.sync_api import expect

from harness.nginx import behind_nginx
from harness.service import eventually
from tests.web.firefox import firefox
from tests.web.visitor import PLAY, WINNABLE, address, moves_to_choose


def near_the_end(visit, solution):
    """With one move left to choose."""
    count = moves_to_choose(solution) - 1
    visitor = visit(address(WINNABLE, solution[:count])).plays_on()
    visitor.has_made(count)
    return visitor, count


def test_a_whole_game_behind_nginx_goes_in_the_record(visit, service, solution, tmp_path):
    with behind_nginx(service, tmp_path) as url:
        visitor = visit(address(WINNABLE), url=url)
        chosen = moves_to_choose(solution)
        visitor.play(solution[: chosen - 10])
        visitor.win(solution, chosen - 10)
        count = len(visitor.moves)
        visitor.reads(f"You won in {count} moves!")
        assert chosen < count
        assert visitor.moves[:chosen] == solution[:chosen]
        record = ["1", "1 (longest 1)", visitor.clock.inner_text(), str(count)]
        assert visitor.record() == record

        visitor.does("Undo", chosen)
        visitor.does("Redo", count)
        asked = []
        visitor.page.on("request", lambda request: asked.append(request.url))
        visitor.page.reload()
        visitor.reads(f"You won in {count} moves! Par is")
        assert visitor.record() == record
        assert {each.startswith(f"{url}/") for each in asked} == {True}


def test_a_whole_game_in_firefox(service, solution, tmp_path):
    with firefox(tmp_path) as tab:
        tab.go(f"{service.url}/#{address(WINNABLE)}")
        chosen = moves_to_choose(solution)
        tab.evaluate(f"({PLAY})({solution[: chosen - 10]})")
        for count, move in enumerate(solution[chosen - 10 : chosen], chosen - 10):
            made = f"{count} moves"
            eventually(lambda made=made: tab.text("[aria-busy=false] #move-count") == made)
            if move == "deal":
                tab.click("#stock")
            else:
                tab.click(f"[data-card='{move[:2]}']")
                tab.click(f"[data-target='{move[3]}'] button")
        eventually(lambda: "You won" in tab.text("#message"))
    assert tab.faults == []


def test_a_win_is_told_for_as_long_as_it_is_true(visit, solution):
    visitor, count = near_the_end(visit, solution)
    visitor.win(solution, count)
    visitor.card("KS").click()
    visitor.press("1", "h")
    visitor.reads("You won")
    visitor.does("Undo", count + 1)
    expect(visitor.message).not_to_contain_text("won")


def test_a_win_is_shown_beside_the_deals_par(visit, service, solution):
    rating = service.result("ratings", {"seed": WINNABLE})
    par, shortest = rating["par"], rating["solution"]
    assert par < len(solution)
    visitor = visit(address(WINNABLE, solution[:-1])).plays_on()
    visitor.play(solution[-1:])
    expect(visitor.message).to_have_text(f"You won in {len(solution)} moves! Par is {par}.")
    visitor.takes_over(WINNABLE, shortest[:-1])
    expect(visitor.message).not_to_contain_text("Par")
    visitor.play(shortest[-1:])
    expect(visitor.message).to_have_text(f"You won in {par} moves! That is exactly par.")


def test_a_win_stands_without_a_par_and_may_beat_it(visit, solution):
    def with_a_longer_par(route):
        job = route.fetch(url=f"{route.request.url}?wait=30").json()
        job["result"]["par"] = 200
        route.fulfill(json=job)

    won = f"You won in {len(solution)} moves!"
    visitor = visit(address(WINNABLE, solution[:-1]), failing=True).plays_on()
    visitor.page.route("**/v1/ratings", lambda route: route.abort(), times=1)
    with visitor.page.expect_event("requestfailed"):
        visitor.play(solution[-1:])
    expect(visitor.message).to_have_text(f"{won} The par did not load.")
    visitor.page.route("**/v1/ratings", with_a_longer_par)
    visitor.does("Undo", len(solution) - 1)
    visitor.press("r")
    visitor.reads(f"{won} That beats the par of 200.")


def test_leaving_a_game_that_was_begun_ends_a_streak(visit, solution):
    visitor, count = near_the_end(visit, solution)
    visitor.win(solution, count)
    visitor.new_game("seed", seed="1")
    visitor.has_made(0)
    visitor.stock.click()
    visitor.has_made(1)
    # Most of the won game was played elsewhere, so it has no time.
    assert visitor.record()[:3] == ["1", "1 (longest 1)", "none yet"]
    visitor.new_game("seed", seed="2")
    visitor.has_made(0)
    assert visitor.record()[:2] == ["1", "0 (longest 1)"]


def test_a_watched_solution_is_no_win(visit, solution):
    count = len(solution) - 2
    visitor = visit(address(WINNABLE, solution[:count])).plays_on()
    for leave in (visitor.button("Hint").click, visitor.page.reload):
        visitor.button("Can I still win?").click()
        visitor.button("Watch the solution").click()
        visitor.reads("That is how it is won")
        leave()
        visitor.has_made(count)
        expect(visitor.message).not_to_contain_text("won")
    visitor.tap(solution[count])
    visitor.reads("after watching the solver")
    expect(visitor.message).not_to_contain_text("You won")
    visitor.does("Restart", 0)
    visitor.play(solution)
    visitor.reads("after watching the solver")
    assert visitor.record()[0] == "0"


def test_a_win_in_an_address_is_not_the_visitors(visit, solution):
    visitor = visit(address(WINNABLE, solution))
    visitor.reads(f"It was won in {len(solution)} moves.")
    expect(visitor.button("Play on from here")).to_have_count(0)
    visitor.does("Undo", len(solution) - 1)
    visitor.does("Redo", len(solution))
    visitor.reads("It was won")
    visitor.does("Undo", len(solution) - 1)
    visitor.plays_on().reads("The link showed a win, so it is left out of your record")
    visitor.page.reload()
    visitor.play(solution[-1:])
    visitor.reads(re.compile("from a link.* left out of your record"))
    assert visitor.record()[0] == "0"


def test_the_clock_runs_from_the_first_move_and_is_kept(visit):
    visitor = visit(address(1), fake_clock=True)
    visitor.stop_time()
    visitor.page.clock.run_for(10_000)
    expect(visitor.clock).to_have_text("0:00")
    visitor.press("d")
    visitor.has_made(1)
    visitor.page.clock.run_for(65_600)
    expect(visitor.clock).to_have_text("1:05")
    visitor.page.reload()
    expect(visitor.clock).to_have_text("1:05")
