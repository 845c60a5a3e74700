"""The table fits the window, whatever its size and colours."""

import pytest
from playwright.sync_api import expect

import easthaven
from tests.web.visitor import PHONE, SIDEWAYS_PHONE, WINNABLE, address, middle

NARROW_PHONE = PHONE | {"viewport": {"width": 320, "height": 568}}
LAPTOP = {"viewport": {"width": 1366, "height": 650}}
# Those that are off the screen, or are not what a tap on their middle would meet.
OUT_OF_REACH = """all => all.filter(button => {
    const {x, y, width, height} = button.getBoundingClientRect();
    return !button.contains(document.elementFromPoint(x + width / 2, y + height / 2))
        || x < 0 || y < 0 || x + width > innerWidth || y + height > innerHeight;
}).map(button => button.ariaLabel ?? button.textContent)"""
OVERFULL = """all => all.filter(
    box => box.scrollWidth > box.clientWidth || box.scrollHeight > box.clientHeight
).map(box => box.id)"""


@pytest.fixture(scope="module")
def long_column():
    """Moves that give seed 1 a column of 13 face-up cards, under the `loose` rules."""

    def after(moves):
        return easthaven.replay(seed=1, rules="loose", moves=moves).as_dict()

    def longest(moves):
        return max(len(column["cards"]) for column in after(moves)["position"]["columns"])

    moves = ["deal"] * 5
    while longest(moves) < 13:
        moves = max(([*moves, move] for move in after(moves)["legal_moves"]), key=longest)
    return moves


@pytest.mark.parametrize("screen", [PHONE, NARROW_PHONE, SIDEWAYS_PHONE, LAPTOP])
def test_every_card_and_button_is_in_reach_without_scrolling(visit, long_column, screen):
    visitor = visit(address(1, long_column, "loose"), **screen)
    visitor.has_made(len(long_column))
    buttons = visitor.page.locator("button:visible:not([inert])")
    assert buttons.count() > 40
    assert buttons.evaluate_all(OUT_OF_REACH) == []
    assert not visitor.scrolls_sideways()
    visitor.button("New game").click()
    expect(visitor.button("Play")).to_be_visible()
    assert visitor.page.locator("dialog[open] button").evaluate_all(OUT_OF_REACH) == []


def test_a_drag_home_and_the_win_are_seen_on_a_low_screen(visit, solution):
    visitor = visit(address(WINNABLE, solution[:-1]), **SIDEWAYS_PHONE)
    visitor.has_made(len(solution) - 1)
    card = solution[-1][:2]
    visitor.touch(middle(visitor.card(card)), (320, 100), middle(visitor.card(f"Q{card[1]}")))
    visitor.reads("You won")
    assert visitor.page.locator("#message, .card:not([inert])").evaluate_all(OUT_OF_REACH) == []


@pytest.mark.parametrize("screen", [PHONE, NARROW_PHONE, SIDEWAYS_PHONE])
def test_the_odds_and_their_chart_leave_room_for_the_rest(visit, screen):
    visitor = visit(address(1, ["deal", "AS-F", "deal", "deal", "deal"]), **screen)
    visitor.has_made(5)
    visitor.press("o")
    visitor.button("Can I still win?").click()
    expect(visitor.page.locator("#chart")).to_be_visible()
    assert visitor.page.locator("#figures, #notice, #message").evaluate_all(OVERFULL) == []
    odds, foundation = (
        visitor.page.locator(s).first.bounding_box() for s in ("#odds", ".foundation")
    )
    assert odds["x"] + odds["width"] <= foundation["x"]


def test_cards_have_faces_in_forced_colours(visit):
    visitor = visit(address(1), forced_colors="active", color_scheme="dark")
    for card, ink in [("3D", "rgb(193, 33, 47)"), ("2C", "rgb(27, 34, 48)")]:
        face = visitor.card(card).locator(".face")
        expect(face).to_have_css("color", ink)
        expect(face).not_to_have_css("background-image", "none")
