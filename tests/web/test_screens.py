"""The table fits the window, whatever its size and colours."""

import pytest
from playwright.sync_api import expect

import easthaven
from tests.web.visitor import OUT_OF_REACH, PHONE, SIDEWAYS_PHONE, WINNABLE, address, middle

NARROW_PHONE = PHONE | {"viewport": {"width": 320, "height": 568}}
LOW_PHONE = PHONE | {"viewport": {"width": 360, "height": 560}}
NARROW_PHONE_SIDEWAYS = PHONE | {"viewport": {"width": 568, "height": 320}}
LAPTOP = {"viewport": {"width": 1366, "height": 650}}
OVERFULL = """all => !all.length ? ["nothing matched"] : all.filter(
    box => box.scrollWidth > box.clientWidth || box.scrollHeight > box.clientHeight
).map(box => box.id)"""
# Cards whose rank runs on under the next card, or is too small to read.
UNREADABLE = """all => !all.length ? ["nothing matched"] : all.filter(card => {
    const rank = card.querySelector(".rank");
    const next = card.nextElementSibling?.getBoundingClientRect();
    return rank.getBoundingClientRect().bottom > next?.top
        || parseFloat(getComputedStyle(rank).fontSize) < 13;
}).map(card => card.ariaLabel)"""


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


@pytest.mark.parametrize(
    "screen", [LOW_PHONE, NARROW_PHONE, SIDEWAYS_PHONE, NARROW_PHONE_SIDEWAYS, LAPTOP]
)
def test_every_card_and_button_can_be_read_and_reached_without_scrolling(
    visit, long_column, screen
):
    visitor = visit(address(1, long_column, "loose"), **screen).plays_on()
    visitor.has_made(len(long_column))
    buttons = visitor.page.locator("button:visible:not([inert])")
    assert buttons.count() > 40
    assert buttons.evaluate_all(OUT_OF_REACH) == []
    assert not visitor.scrolls_sideways()
    assert visitor.page.locator(".column .card").evaluate_all(UNREADABLE) == []
    card, table = visitor.card("QS").bounding_box(), visitor.page.locator("#table").bounding_box()
    assert card["width"] >= 38
    if screen is not LAPTOP:
        last_foundation = visitor.page.locator(".foundation").last.bounding_box()
        assert last_foundation["x"] + card["width"] > 0.95 * table["width"]
    visitor.press("h")
    visitor.reads("Hint:")
    assert visitor.card("QS").bounding_box() == card
    visitor.button("New game").click()
    expect(visitor.button("Play")).to_be_visible()
    assert visitor.page.locator("dialog[open] button:visible").evaluate_all(OUT_OF_REACH) == []


def test_a_drag_home_and_the_win_are_seen_on_a_low_screen(visit, solution):
    visitor = visit(address(WINNABLE, solution[:-1]), **SIDEWAYS_PHONE).plays_on()
    visitor.has_made(len(solution) - 1)
    card = solution[-1][:2]
    visitor.touch(middle(visitor.card(card)), (320, 100), middle(visitor.card(f"Q{card[1]}")))
    visitor.reads("You won")
    assert visitor.page.locator("#message, .card:not([inert])").evaluate_all(OUT_OF_REACH) == []


@pytest.mark.parametrize("screen", [NARROW_PHONE, NARROW_PHONE_SIDEWAYS])
def test_the_odds_and_their_chart_leave_room_for_the_rest(visit, screen):
    visitor = visit(address(1, ["deal", "AS-F", "deal", "deal", "deal"]), **screen)
    visitor.has_made(5)
    visitor.press("o")
    visitor.button("Can I still win?").click()
    visitor.reads("This game is lost")
    assert visitor.page.locator("footer button").evaluate_all(OUT_OF_REACH) == []
    assert visitor.page.locator("#figures, #notice, #message").evaluate_all(OVERFULL) == []
    odds, foundation = (
        visitor.page.locator(s).first.bounding_box() for s in ("#odds", ".foundation")
    )
    assert odds["x"] + odds["width"] <= foundation["x"]
    visitor.button("Odds chart").tap()
    expect(visitor.page.locator("#chart li").first).to_contain_text("Better:")
    assert visitor.page.locator("#chart svg").bounding_box()["width"] > 240
    in_sight = visitor.page.locator("#chart :is(svg, small, li:first-child)")
    assert in_sight.evaluate_all(OUT_OF_REACH) == []


def test_cards_have_faces_in_forced_colours(visit):
    visitor = visit(address(1), forced_colors="active", color_scheme="dark")
    for card, ink in [("3D", "rgb(193, 33, 47)"), ("2C", "rgb(27, 34, 48)")]:
        face = visitor.card(card).locator(".face")
        expect(face).to_have_css("color", ink)
        expect(face).not_to_have_css("background-image", "none")


@pytest.mark.parametrize("screen", [NARROW_PHONE, NARROW_PHONE_SIDEWAYS])
def test_a_link_and_the_list_of_games_fit_a_phone(visit, screen):
    visitor = visit(address("w" * 128), **screen)
    visitor.play(["deal"])
    visitor.looks_at(1, ["deal"] * 2)
    footer = visitor.page.locator("footer").bounding_box()
    visitor.does("Undo", 1)
    assert visitor.page.locator("footer").bounding_box() == footer
    assert visitor.page.locator(":is(header, footer) button").evaluate_all(OUT_OF_REACH) == []
    assert visitor.page.locator("#notice, #message").evaluate_all(OVERFULL) == []
    visitor.button("Your games").tap()
    assert visitor.page.locator("#games-dialog :is(a, button)").evaluate_all(OUT_OF_REACH) == []
    assert visitor.page.locator("#games-dialog").evaluate_all(OVERFULL) == []
