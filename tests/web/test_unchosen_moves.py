"""The page plays no move that the player did not choose. Seed 1 is as in test_playing.py."""

import pytest
from playwright.sync_api import expect

from tests.web.visitor import address, middle


@pytest.mark.parametrize(("key", "count"), [("d", 3), ("u", 1)])
def test_trying_again_twice_does_it_once(visit, key, count):
    visitor = visit(address(1, ["deal"] * 2), failing=True).plays_on()
    visitor.has_made(2)
    visitor.page.context.set_offline(True)
    visitor.press(key)
    visitor.reads("cannot be reached")
    visitor.page.context.set_offline(False)
    visitor.button("Try again").evaluate("button => { button.click(); button.click(); }")
    visitor.has_made(count)
    expect(visitor.button("Try again")).to_have_count(0)


def test_taps_on_a_frozen_service_deal_once_and_it_shows_that_it_waits(visit):
    visitor = visit(address(1), fake_clock=True)
    visitor.stop_time()
    frozen = visitor.hold_next("replays")
    visitor.tap("deal")
    visitor.tap("deal")
    visitor.page.clock.run_for(999)
    visitor.reads("Waiting for the service")
    visitor.tap("deal")
    visitor.press("u")
    frozen().continue_()
    visitor.has_made(1)
    expect(visitor.message).not_to_contain_text("Waiting")


def test_a_double_click_on_the_stock_deals_once(visit):
    visitor = visit(address(1))
    visitor.has_made(0)
    visitor.does("Deal: 31 cards in the stock", 1)
    visitor.click_again(visitor.stock)
    visitor.has_made(1)


def test_a_double_click_does_not_go_through_a_dialog(visit):
    visitor = visit(address(1))
    visitor.button("New game").click()
    expect(visitor.button("Cancel")).to_be_visible()
    visitor.click_again(visitor.button("Cancel"))
    visitor.button("Cancel").click()
    visitor.click_again(visitor.card("2C"))
    visitor.card("3D").click()
    visitor.holds("3D")


def test_a_double_click_on_a_card_plays_it(visit):
    visitor = visit(address(1))
    visitor.card("2C").dblclick()
    visitor.has_made(1)


@pytest.mark.parametrize("key", ["Enter", "d"])
def test_a_key_held_on_the_stock_deals_once(visit, key):
    visitor = visit(address(1))
    visitor.has_made(0)
    visitor.stock.focus()
    for _ in range(5):
        visitor.page.keyboard.down(key)
        visitor.has_made(1)


def test_a_refused_tap_picks_nothing_up(visit):
    visitor = visit(address(1))
    visitor.card("7S").click()
    visitor.card("2C").click()
    visitor.reads("does not fit")
    visitor.holds_nothing()
    visitor.card("3D").click()
    visitor.holds("3D")
    visitor.has_made(0)


def test_a_card_whose_move_failed_is_picked_up_afresh(visit):
    visitor = visit(address(1), failing=True)
    visitor.has_made(0)
    visitor.page.context.set_offline(True)
    visitor.tap("2C-2")
    visitor.reads("cannot be reached")
    visitor.page.context.set_offline(False)
    visitor.card("2C").click()
    visitor.holds("2C")
    visitor.has_made(0)


def test_a_hint_puts_the_held_card_back(visit):
    visitor = visit(address(16))
    visitor.card("8S").click()
    visitor.reads("can go to column")
    visitor.button("Hint").click()
    visitor.reads("Hint:")
    visitor.card("9D").click()
    visitor.holds("9D")
    visitor.has_made(0)


def test_escape_ends_a_drag(visit):
    visitor = visit(address(1))
    visitor.card("2C").hover()
    visitor.page.mouse.down()
    visitor.page.mouse.move(*middle(visitor.card("3D")), steps=3)
    expect(visitor.page.locator(".lifted")).to_have_count(1)
    visitor.press("Escape")
    visitor.page.mouse.up()
    visitor.holds_nothing()
    visitor.has_made(0)
