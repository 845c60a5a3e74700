"""A game is the player's own or is only looked at, whatever tabs and links there are."""

import re

import pytest
from playwright.sync_api import expect

from tests.web.visitor import SOMEONE_ELSES, WINNABLE, address

DEALS = ["deal"] * 5
# A browser with no window shows every tab at once.
HIDE = """value => {
    Object.defineProperty(document, "hidden", {value, configurable: true});
    document.dispatchEvent(new Event("visibilitychange"));
}"""


def test_any_link_with_moves_says_whose_it_is_and_saves_nothing(visit):
    link = f"seed=1&rules=classic&game=theirs&moves={','.join(DEALS[:3])}"
    visitor = visit(link)
    visitor.reads(SOMEONE_ELSES)
    expect(visitor.message).not_to_contain_text("restored")
    for button, count in [("Undo", 2), ("Restart", 0), ("Redo", 1), ("Redo", 2)]:
        visitor.does(button, count)
    visitor.reads("Move 2 of 3.")
    visitor.stock.click()
    visitor.reads("first play on from here")
    visitor.press("h")
    visitor.reads("Hint:")
    expect(visitor.button("Play it")).to_have_count(0)
    visitor.has_made(2)
    expect(visitor.clock).to_be_empty()
    assert (visitor.fragment, visitor.saved()) == (link, {})


def test_a_links_solution_and_review_are_only_looked_at(visit):
    visitor = visit(address(WINNABLE, DEALS))
    visitor.button("Can I still win?").click()
    visitor.reads(re.compile(f"^{SOMEONE_ELSES}.* This game is lost"))
    expect(visitor.button("Play on from here")).to_have_count(0)
    for button in ["Which move lost?", "Go back there", "Watch the solution"]:
        visitor.button(button).click()
    visitor.button("Pause").click()
    visitor.button("Back to their game").click()
    visitor.reads(SOMEONE_ELSES)
    assert (visitor.moves, visitor.saved()) == (DEALS, {})


def test_playing_on_from_a_link_is_a_new_game_of_ones_own(visit):
    friend = visit(address(1))
    friend.play(DEALS[:3])
    visitor = visit(friend.fragment)
    visitor.does("Undo", 2)
    visitor.plays_on().reads("It sets no best time")
    visitor.press("r")
    visitor.reads("Nothing has been undone")
    visitor.page.go_back()
    visitor.reads(SOMEONE_ELSES)
    visitor.has_made(3)
    visitor.picks("2 moves")
    visitor.reads("Your game is restored")
    friend.go(visitor.fragment)
    friend.reads(SOMEONE_ELSES)


def test_ones_own_address_opens_ones_own_game(visit):
    visitor = visit(address(1))
    visitor.play(DEALS[:2])
    own, id_of_game = visitor.fragment, visitor.field("game")
    visitor.starts("1")
    visitor.play(DEALS[:1])
    for fragment in (own, address(1, DEALS[:2])):
        tab = visitor.another_tab(fragment)
        tab.reads("Your game is restored")
        assert (tab.field("game"), tab.moves) == (id_of_game, DEALS[:2])


def test_a_deal_that_is_played_again_is_another_game_from_no_time(visit, solution):
    visitor = visit(address(WINNABLE), fake_clock=True)
    visitor.stop_time()
    visitor.play(solution[:1])
    visitor.page.clock.fast_forward(36_000)
    visitor.play(solution[1:])
    won = f"classic rules · seed {WINNABLE} {len(visitor.moves)} moves · 0:36 · won"
    visitor.starts(WINNABLE)
    visitor.page.clock.run_for(2_000)
    expect(visitor.clock).to_have_text("0:00")
    visitor.play(DEALS[:1])
    visitor.page.clock.run_for(2_000)
    assert visitor.games() == [f"classic rules · seed {WINNABLE} 1 move · 0:02 · unfinished", won]

    visitor.picks("won")
    visitor.reads("You won")
    expect(visitor.clock).to_have_text("0:36")
    visitor.does("Restart", 0)
    expect(visitor.clock).to_have_text("0:00")
    assert visitor.games()[2] == won


def test_finishing_a_link_in_another_tab_leaves_ones_game_to_come_back_to(visit, solution):
    visitor = visit(address(WINNABLE))
    visitor.play(solution[:8])
    tab = visitor.another_tab(address(WINNABLE, solution[:-1])).plays_on()
    tab.play(solution[-1:])
    tab.reads("You won")
    tab.comes_back_to(WINNABLE, solution[:8])


def test_an_undo_makes_an_earlier_game_the_one_to_come_back_to(visit, solution):
    visitor = visit(address(WINNABLE))
    visitor.play(solution[:8])
    visitor.starts("1")
    visitor.page.go_back()
    visitor.has_made(8)
    visitor.does("Undo", 7)
    visitor.comes_back_to(WINNABLE, solution[:7])


def test_a_look_at_a_won_game_leaves_the_next_one_to_come_back_to(visit, solution):
    visitor = visit(address(WINNABLE, solution[:-1])).plays_on()
    visitor.play(solution[-1:])
    visitor.starts("1")
    visitor.play(DEALS)
    visitor.page.go_back()
    visitor.reads("You won")
    visitor.page.reload()
    visitor.reads("You won")
    visitor.comes_back_to("1", DEALS)


def test_a_lost_game_is_listed_and_is_not_come_back_to(visit):
    visitor = visit(address(1))
    visitor.play(DEALS[:1])
    visitor.takes_over(WINNABLE, DEALS)
    visitor.button("Can I still win?").click()
    visitor.reads("This game is lost")
    visitor.comes_back_to("1", DEALS[:1])
    assert [row.split()[-1] for row in visitor.games()] == ["lost", "unfinished"]


def test_opening_many_deals_loses_no_game(visit):
    visitor = visit(address(1))
    visitor.play(DEALS[:1])
    visitor.looks_at("2")
    visitor.play(DEALS[:2])
    for number in range(20):
        visitor.looks_at(f"looked-at-{number}")
    visitor.comes_back_to("2", DEALS[:2])
    visitor.picks("seed 1")
    visitor.has_made(1)


def test_a_tab_that_was_left_behind_does_not_turn_the_clock_back(visit, solution):
    first = visit(address(WINNABLE), fake_clock=True)
    first.stop_time()
    clock = first.page.clock
    first.play(solution[:3])
    clock.fast_forward(7_000)
    second = first.another_tab(first.fragment)
    second.has_made(3)
    second.page.evaluate(HIDE, True)
    first.play(solution[3:4])
    clock.fast_forward(145_000)
    first.page.close()
    second.page.evaluate(HIDE, False)
    second.page.close()
    later = first.another_tab("")
    later.has_made(4)
    expect(later.clock).to_have_text("2:32")
    clock.fast_forward(3_000)
    later.play(solution[4:])
    assert later.record()[:3] == ["1", "1 (longest 1)", "2:35"]


def test_a_tab_that_was_left_behind_adds_no_time_to_a_win(visit, solution):
    first = visit(address(WINNABLE, solution[:-1]), fake_clock=True).plays_on()
    first.stop_time()
    first.page.evaluate(HIDE, True)
    first.another_tab(first.fragment).play(solution[-1:])
    first.page.evaluate(HIDE, False)
    [won] = first.games()
    first.page.clock.fast_forward(60_000)
    assert first.games() == [won]
    assert won.endswith("won")


def test_reloading_a_tab_that_was_left_behind_does_not_turn_the_game_back(visit, solution):
    first = visit(address(WINNABLE))
    first.play(solution[:3])
    first.another_tab(first.fragment).play(solution[3:15])
    first.page.reload()
    first.reads("Your game is restored. The address had it at 3 moves.")
    first.has_made(15)
    first.comes_back_to(WINNABLE, solution[:15])


@pytest.mark.parametrize("length", [13, None], ids=["unfinished", "winning"])
def test_a_friends_link_does_not_replace_ones_own_game_on_that_deal(visit, solution, length):
    visitor = visit(address(WINNABLE))
    visitor.play(solution[:10])
    theirs = solution[:length]
    visitor.looks_at(WINNABLE, theirs)
    for button, behind in zip(["Undo"] * 3 + ["Redo"] * 3, [1, 2, 3, 2, 1, 0], strict=True):
        visitor.does(button, len(theirs) - behind)
    visitor.comes_back_to(WINNABLE, solution[:10])
    visitor.does("Undo", 9)
    assert len(visitor.games()) == 1


def test_a_chosen_deal_is_come_back_to_before_its_first_move(visit):
    visitor = visit(address(1))
    visitor.play(DEALS[:1])
    visitor.starts("2")
    visitor.looks_at("1", DEALS[:1])
    visitor.comes_back_to("2", [])
