"""Hints, verdicts, solutions and reviews."""

from playwright.sync_api import expect

import easthaven
from tests.web.visitor import WINNABLE, address

UNWINNABLE = "page-2"
# Undecided at several times the default budget.
HARD = {"seed": "page-23", "rules": "one_card"}


def test_a_hint_is_kept_while_it_is_followed(visit, service, solution):
    def hint_after(moves):
        position = easthaven.replay(seed=WINNABLE, moves=moves).as_dict()["position"]
        return service.post("/v1/hints", {"position": position}).json()["moves"]

    starts = (solution[:count] for count in range(len(solution)))
    start, line = next((moves, line) for moves in starts if len(line := hint_after(moves)) > 2)
    visitor = visit(address(WINNABLE, start))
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
    visitor = visit(address(WINNABLE, solution[:-3]))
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


def test_the_losing_move_is_named(visit, service):
    moves = ["deal"] * 5
    index = service.result("reviews", {"seed": WINNABLE, "moves": moves})["losing_move"]["index"]
    visitor = visit(address(WINNABLE, moves))
    visitor.button("Can I still win?").click()
    visitor.reads("No: no sequence of moves wins")
    visitor.button("Which move lost?").click()
    visitor.reads(f"Move {index + 1} lost the game: deal")
    visitor.button("Go back there").click()
    visitor.has_made(index)
    expect(visitor.button("Watch the solution")).to_be_visible()


def test_no_move_is_blamed_for_an_unwinnable_deal(visit):
    visitor = visit(address(UNWINNABLE, ["deal"]))
    visitor.button("Can I still win?").click()
    visitor.button("Which move lost?").click()
    visitor.reads("could never be won")


def test_an_undecided_search_is_called_that(visit):
    visitor = visit(address(**HARD))
    visitor.button("Can I still win?").click()
    visitor.reads("Undecided")
    expect(visitor.button("Search longer")).to_be_visible()
