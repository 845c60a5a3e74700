"""Whatever is done to a game can be taken back and done again, after a reload too."""

import pytest
from playwright.sync_api import expect

from tests.web.visitor import WINNABLE, address, middle

DEALS = ["deal"] * 5


@pytest.mark.parametrize("meanwhile", ["nothing", "a tap", "a reload"])
def test_a_restart_is_taken_back(visit, meanwhile):
    visitor = visit(address(1, DEALS[:3])).plays_on()
    visitor.has_made(3)
    visitor.does("Restart", 0)
    if meanwhile == "a tap":
        visitor.card("QS").click()
    elif meanwhile == "a reload":
        visitor.page.reload()
        visitor.reads("restored")
    visitor.does("Undo", 3)
    visitor.does("Redo", 0)


def test_a_restart_is_taken_back_after_other_moves(visit):
    visitor = visit(address(1, DEALS[:3])).plays_on()
    visitor.has_made(3)
    visitor.does("Restart", 0)
    visitor.tap("2C-2")
    visitor.has_made(1)
    visitor.does("Undo", 0)
    visitor.does("Undo", 3)


def test_every_undo_is_redone(visit):
    visitor = visit(address(1, DEALS[:3])).plays_on()
    visitor.has_made(3)
    for count in (2, 1, 0):
        visitor.press("Control+z")
        visitor.has_made(count)
    visitor.page.reload()
    visitor.has_made(0)
    for count, key in enumerate(["Control+Shift+Z", "Control+y", "r"], 1):
        visitor.press(key)
        visitor.has_made(count)


def test_going_back_after_a_review_is_chosen_and_taken_back(visit, service):
    index = service.result("reviews", {"seed": WINNABLE, "moves": DEALS})["losing_move"]["index"]
    visitor = visit(address(WINNABLE, DEALS)).plays_on()
    visitor.button("Can I still win?").click()
    visitor.button("Which move lost?").click()
    expect(visitor.button("Go back there")).to_be_visible()
    visitor.click_again(visitor.button("Go back there"))
    visitor.has_made(5)
    visitor.does("Go back there", index)
    visitor.page.reload()
    visitor.has_made(index)
    visitor.does("Undo", 5)


def watch(visit):
    visitor = visit(address(WINNABLE))
    visitor.button("Can I still win?").click()
    visitor.button("Watch the solution").click()
    visitor.reads("Solution:")
    return visitor


def test_a_tap_that_stops_a_solution_leaves_none_of_its_moves(visit):
    visitor = watch(visit)
    assert visitor.moves == []
    visitor.page.mouse.click(*middle(visitor.top_of(7)))
    visitor.reads("Back in your own game")
    visitor.has_made(0)
    visitor.holds_nothing()


def test_a_solutions_moves_are_taken_over_and_taken_back(visit, solution):
    visitor = watch(visit)
    visitor.button("Pause").click()
    visitor.button("Play on from here").click()
    visitor.reads("now in your game")
    assert visitor.moves == solution[: max(1, len(visitor.moves))]
    visitor.does("Undo", 0)


def test_a_move_in_an_older_tab_loses_nothing_of_a_newer_ones(visit):
    older = visit(address(1))
    older.play(DEALS[:1])
    newer = older.another_tab(older.fragment)
    for count in (2, 3):
        newer.stock.click()
        newer.has_made(count)
    newer.page.close()
    older.tap("AS-F")
    older.has_made(2)
    older.does("Undo", 3)


def test_a_browser_that_keeps_nothing_still_plays(visit):
    visitor = visit(address(1))
    visitor.page.add_init_script(
        "Object.defineProperty(window, 'localStorage', {get() { throw new Error('denied'); }})"
    )
    visitor.page.reload()
    visitor.stock.click()
    visitor.has_made(1)
    visitor.does("Restart", 0)
    visitor.does("Undo", 1)
