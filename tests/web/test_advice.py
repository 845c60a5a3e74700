"""Hints, verdicts, solutions and reviews."""

import itertools
import re
from urllib.parse import quote

from playwright.sync_api import expect

import easthaven
from easthaven.analysis.fair_play import play_out
from harness.service import ENDLESS
from harness.tables import start_of
from tests.support.local import LocalService
from tests.web.visitor import RULES, WINNABLE, address

UNWINNABLE = "page-2"


def games_by_the_hints(status):
    for seed in map("page-hints-{}".format, itertools.count()):
        _, moves = play_out(start_of(seed), RULES)
        if easthaven.replay(seed=seed, moves=moves).status == status:
            yield seed, moves


def test_a_hint_is_kept_while_it_is_followed(visit, service, solution):
    def hint_after(moves):
        position = easthaven.replay(seed=WINNABLE, moves=moves).as_dict()["position"]
        return service.post("/v1/hints", {"position": position}).json()["moves"]

    starts = (solution[:count] for count in range(len(solution)))
    start, line = next((moves, line) for moves in starts if len(line := hint_after(moves)) > 2)
    visitor = visit(address(WINNABLE))
    visitor.play(start)
    asked = []
    visitor.page.on("request", lambda request: asked.append(request.url.rpartition("/")[2]))
    visitor.button("Hint").click()
    expect(visitor.page.locator(".hinted").first).to_be_visible()
    visitor.tap(line[0])
    visitor.reads("Next:")
    visitor.button("Hint").click()
    visitor.reads("Hint:")
    visitor.button("Play it").click()
    visitor.has_made(len(start) + 2)
    assert visitor.moves == start + line[:2]
    assert asked.count("hints") == 1


def test_the_solution_is_watched_to_the_win(visit, solution):
    visitor = visit(address(WINNABLE, solution[:-3])).plays_on()
    visitor.button("Can I still win?").click()
    visitor.reads("Yes, you can still win")
    visitor.button("Watch the solution").click()
    visitor.reads("That is how it is won")
    expect(visitor.page.locator("#table.won")).to_be_visible()
    visitor.button("Back to my game").click()
    visitor.has_made(len(solution) - 3)


def test_watching_can_be_paused(visit):
    visitor = visit(address(WINNABLE))
    visitor.button("Can I still win?").click()
    visitor.button("Watch the solution").click()
    visitor.reads("Solution:")
    visitor.button("Pause").click()
    visitor.button("Go on watching").click()
    visitor.reads("Solution:")
    visitor.button("Pause").click()
    visitor.button("Back to my game").click()
    visitor.has_made(0)


def test_the_losing_move_is_named_and_later_questions_leave_that_answer(visit, service):
    moves = ["deal"] * 5
    index = service.result("reviews", {"seed": WINNABLE, "moves": moves})["losing_move"]["index"]
    visitor = visit(address(WINNABLE, moves)).plays_on()
    visitor.button("Can I still win?").click()
    visitor.reads("No. This game is lost: no sequence of moves wins")
    visitor.button("Which move lost?").click()
    answer = (
        f"Move {index + 1} lost the game: deal from the stock. Only the solver sees hidden cards."
    )
    expect(visitor.message).to_have_text(answer)
    visitor.press("h", "w")
    expect(visitor.message).to_have_text(f"No. {answer}")
    visitor.button("Go back there").click()
    visitor.has_made(index)
    expect(visitor.button("Watch the solution")).to_be_visible()


def test_a_game_that_is_known_to_be_lost_has_no_odds_and_no_hint(visit):
    visitor = visit(address(UNWINNABLE))
    odds = visitor.page.locator("#odds")
    visitor.has_made(0)
    visitor.press("o", "h")
    visitor.reads("Hint:")
    visitor.press("y")
    visitor.has_made(1)
    expect(odds).to_contain_text("%")
    visitor.press("h")
    visitor.reads("Hint:")
    visitor.button("Can I still win?").click()
    visitor.reads("This game is lost")
    expect(visitor.button("Hint")).to_be_disabled()
    visitor.press("h", "d")
    visitor.has_made(2)
    expect(visitor.message).not_to_contain_text(re.compile("Hint|Next"))
    expect(visitor.page.locator(".hinted")).to_have_count(0)
    expect(odds).to_be_empty()


def test_a_solution_pauses_behind_help(visit):
    visitor = visit(address(WINNABLE), fake_clock=True)
    visitor.stop_time()
    visitor.press("w")
    visitor.button("Watch the solution").click()
    visitor.reads("Solution:")
    visitor.button("Help").click()
    visitor.page.clock.run_for(5_000)
    visitor.button("Close").click()
    visitor.reads("Paused")
    visitor.has_made(1)


def test_no_move_is_blamed_for_an_unwinnable_deal(visit):
    visitor = visit(address(UNWINNABLE, ["deal"]))
    visitor.button("Can I still win?").click()
    visitor.button("Which move lost?").click()
    visitor.reads("could never be won")


def test_a_proven_loss_is_told_for_as_long_as_it_is_true(visit):
    visitor = visit(address(WINNABLE, ["deal"] * 5)).plays_on()
    visitor.button("Can I still win?").click()
    visitor.reads("This game is lost")
    visitor.page.reload()
    visitor.reads("This game is lost")
    visitor.press("1")
    expect(visitor.page.locator(".held")).to_have_count(1)
    visitor.reads("This game is lost")
    visitor.does("Restart", 0)
    expect(visitor.message).not_to_contain_text("lost")


def test_where_the_hints_end_the_solver_is_asked(visit):
    seed, moves = next(games_by_the_hints("in_progress"))
    visitor = visit(address(seed, moves))
    visitor.button("Hint").click()
    visitor.reads(re.compile("No hint is in sight.* This game is lost: no sequence of moves wins"))


def test_a_game_can_be_lost_with_cards_in_the_stock(visit):
    """Only a King could fill the empty columns, and the Queen waits for a Jack in the stock."""
    table = quote("Stock: JS TS KS\nQS\nKH\n:\n:\n:\n:\n:")
    visitor = visit(f"table={table}&rules=space=kings,deal=no_spaces")
    visitor.play(["KH-F"])
    visitor.reads("This game is lost: an empty column blocks the deal")
    visitor.button("Deal: 3 cards in the stock").click()
    expect(visitor.message).to_have_text(re.compile("empty.* This game is lost"))
    visitor.has_made(1)
    visitor.press("w")
    visitor.reads("No. This game is lost: an empty column blocks the deal")
    expect(visitor.button("Hint")).to_be_disabled()
    expect(visitor.page.locator(".hinted")).to_have_count(0)
    visitor.button("Help").click()
    expect(visitor.page.locator("#rules-in-force")).to_contain_text(re.compile("deal.* empty"))


def test_a_longer_search_keeps_within_the_services_limit(visit, tmp_path):
    with LocalService(tmp_path, workers=1, EASTHAVEN_MAX_BUDGET="150000") as service:
        visitor = visit(address(ENDLESS["seed"], rules=ENDLESS["rules"]), url=service.url)
        visitor.button("Can I still win?").click()
        visitor.reads("Undecided")
        with visitor.page.expect_request("**/v1/solves") as longer:
            visitor.button("Search longer").click()
        visitor.reads("Undecided")
        assert longer.value.post_data_json["budget"] == 150_000
        expect(visitor.button("Search longer")).to_have_count(0)


def test_an_undecided_review_offers_a_longer_search(visit):
    seed, moves = next(
        game for game in games_by_the_hints("lost") if easthaven.solve(game[0]).solution
    )

    def with_a_tiny_budget(route):
        route.continue_(post_data=route.request.post_data_json | {"budget": 3})

    visitor = visit(address(seed, moves))
    visitor.reads("This game is lost: no moves that are left make progress")
    visitor.page.route("**/v1/reviews", with_a_tiny_budget, times=1)
    visitor.button("Which move lost?").click()
    visitor.reads("could not decide which move lost")
    visitor.button("Search longer").click()
    visitor.reads(re.compile(r"Move \d+ lost the game"))
