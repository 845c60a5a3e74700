"""Which game the page comes back to, whatever other tabs, links and looks back there were."""

from playwright.sync_api import expect

from tests.web.visitor import WINNABLE, address

DEALS = ["deal"] * 5
# A browser with no window shows every tab at once.
HIDE = """value => {
    Object.defineProperty(document, "hidden", {value, configurable: true});
    document.dispatchEvent(new Event("visibilitychange"));
}"""


def test_a_look_at_a_won_game_leaves_the_next_one_in_hand(visit, solution):
    visitor = visit(address(WINNABLE, solution[:-1]))
    visitor.play(solution[-1:])
    visitor.starts("1")
    visitor.play(DEALS)
    visitor.page.go_back()
    visitor.reads("You won")
    visitor.page.reload()
    visitor.reads("You won")
    visitor.does("Undo", len(solution) - 1)
    visitor.comes_back_to("1", DEALS)


def test_opening_many_deals_loses_no_game(visit):
    visitor = visit(address(1))
    visitor.play(DEALS[:1])
    visitor.looks_at("2")
    visitor.play(DEALS[:2])
    for number in range(20):
        visitor.looks_at(f"looked-at-{number}")
    visitor.comes_back_to("2", DEALS[:2])
    visitor.looks_at("1")
    visitor.does("Back to my game", 1)


def test_a_tab_that_was_left_behind_does_not_turn_the_clock_back(visit, solution):
    first = visit(address(WINNABLE), fake_clock=True)
    first.stop_time()
    clock = first.page.clock
    first.play(solution[:3])
    clock.fast_forward(7_000)
    second = first.another_tab(address(WINNABLE, solution[:3]))
    second.has_made(3)
    second.page.evaluate(HIDE, True)
    first.play(solution[3:4])
    clock.fast_forward(145_000)
    first.page.close()
    second.page.evaluate(HIDE, False)
    second.page.close()
    later = first.another_tab("")
    later.has_made(4)
    expect(later.page.locator("#clock")).to_have_text("2:32")
    clock.fast_forward(3_000)
    later.play(solution[4:])
    assert later.record()[:3] == ["1", "1 (longest 1)", "2:35"]


def test_reloading_a_tab_that_was_left_behind_does_not_turn_the_game_back(visit, solution):
    first = visit(address(WINNABLE))
    first.play(solution[:3])
    first.another_tab(address(WINNABLE, solution[:3])).play(solution[3:15])
    first.page.reload()
    first.reads("Your own game on this deal is kept, at 15 moves")
    first.comes_back_to(WINNABLE, solution[:15])


def test_a_friends_link_does_not_replace_ones_own_game_on_that_deal(visit, solution):
    visitor = visit(address(WINNABLE))
    visitor.play(DEALS[:2])
    visitor.looks_at(WINNABLE, solution)
    visitor.does("Undo", len(solution) - 1)
    visitor.comes_back_to(WINNABLE, DEALS[:2])
    visitor.does("Undo", 1)


def test_a_chosen_deal_is_in_hand_before_its_first_move(visit):
    visitor = visit(address(1))
    visitor.play(DEALS[:1])
    visitor.starts("2")
    visitor.looks_at("1", DEALS[:1])
    visitor.comes_back_to("2", [])
