"""Moving cards. Seed 1 shows 7S 3D 5S 2C QS 9C 9D, and its only card move is 2C-2."""

from playwright.sync_api import expect

import easthaven
from tests.web.visitor import PHONE, WINNABLE, address, middle


def test_a_whole_game_is_won_by_tapping(visit, solution):
    visitor = visit(address(WINNABLE))
    for count, move in enumerate(solution):
        visitor.has_made(count)
        visitor.tap(move)
    visitor.reads(f"You won in {len(solution)} moves")
    assert visitor.moves == solution


def test_targets_refusals_and_undo(visit):
    visitor = visit(address(1))
    visitor.card("QS").click()
    visitor.card("7S").click()
    expect(visitor.message).to_have_text("Q♠\ufe0e does not fit on 7♠\ufe0e.")
    visitor.card("2C").click()
    expect(visitor.card("2C")).to_have_attribute("aria-pressed", "true")
    expect(visitor.page.locator(".target")).to_have_accessible_name("3 of diamonds")
    visitor.card("2C").click()
    visitor.has_made(1)
    assert visitor.moves == ["2C-2"]
    visitor.button("Undo").click()
    visitor.has_made(0)
    expect(visitor.top_of(4)).to_have_accessible_name("2 of clubs")
    visitor.button("Redo").click()
    visitor.has_made(1)
    visitor.button("Restart").click()
    visitor.has_made(0)


def test_dragging(visit):
    visitor = visit(address(1), reduced_motion="no-preference")
    visitor.has_made(0)
    visitor.card("QS").hover()
    home = middle(visitor.card("QS"))
    visitor.drag("QS", middle(visitor.pile("F")))
    visitor.reads("cannot go to its foundation")
    visitor.card("QS").hover()
    assert middle(visitor.card("QS")) == home
    visitor.drag("2C", middle(visitor.card("3D")))
    visitor.has_made(1)
    assert visitor.moves == ["2C-2"]
    expect(visitor.page.locator(".held, .lifted")).to_have_count(0)


def test_keyboard(visit):
    visitor = visit(address(1))
    visitor.has_made(0)
    visitor.press("Tab", "Tab", "Tab")
    expect(visitor.stock).to_be_focused()
    visitor.press("ArrowDown", *["ArrowRight"] * 3, "Enter", "ArrowLeft", "ArrowLeft", "Space")
    visitor.has_made(1)
    expect(visitor.card("3D")).to_be_focused()
    visitor.press("2", "2")
    expect(visitor.page.locator(".held")).to_have_count(2)
    visitor.press("Escape", "u", "4", "f")
    visitor.reads("cannot go to its foundation")
    visitor.press("4", "2", "d")
    visitor.has_made(2)
    assert visitor.moves == ["2C-2", "deal"]


def test_a_finger_taps_and_drags_on_a_phone(visit):
    visitor = visit(address(1), **PHONE)
    visitor.card("2C").tap()
    visitor.card("3D").tap()
    visitor.has_made(1)
    visitor.button("Undo").tap()
    visitor.has_made(0)
    screen = visitor.page.context.new_cdp_session(visitor.page)
    for kind, cards in [("Start", ["2C"]), ("Move", ["5S"]), ("Move", ["3D"]), ("End", [])]:
        points = [dict(zip("xy", middle(visitor.card(card)), strict=True)) for card in cards]
        screen.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})
    visitor.has_made(1)


def test_a_long_column_fits_a_phone(visit):
    moves = ["deal"] * 5

    def longest(more):
        columns = easthaven.replay(seed=1, rules="loose", moves=more).as_dict()["position"]
        return max(len(column["cards"]) for column in columns["columns"])

    while longest(moves) < 13:
        legal = easthaven.replay(seed=1, rules="loose", moves=moves).as_dict()["legal_moves"]
        moves = max(([*moves, move] for move in legal), key=longest)
    visitor = visit(address(1, moves, "loose"), **PHONE)
    visitor.has_made(len(moves))
    assert not visitor.scrolls_sideways()
    visitor.page.evaluate("scrollTo(0, document.body.scrollHeight)")
    footer = visitor.page.locator("footer").bounding_box()
    for column in range(1, 8):
        box = visitor.top_of(column).bounding_box()
        assert 0 <= box["x"] <= 360 - box["width"]
        assert box["y"] + box["height"] <= footer["y"]
