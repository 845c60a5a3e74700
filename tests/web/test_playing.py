"""Moving cards. Seed 1 shows 7S 3D 5S 2C QS 9C 9D, and its only card move is 2C-2."""

from playwright.sync_api import expect

from tests.web.visitor import PHONE, address, middle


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
    visitor.holds_nothing()


def test_keyboard(visit):
    visitor = visit(address(1))
    visitor.has_made(0)
    visitor.press(*["Tab"] * 5)
    expect(visitor.stock).to_be_focused()
    visitor.press("ArrowDown", *["ArrowRight"] * 3, "Enter", "ArrowLeft", "ArrowLeft", "Space")
    visitor.has_made(1)
    expect(visitor.card("3D")).to_be_focused()
    visitor.press("2", "2")
    expect(visitor.page.locator(".held")).to_have_count(2)
    visitor.press("Escape", "u")
    visitor.has_made(0)
    visitor.press("4", "f")
    visitor.reads("cannot go to its foundation")
    visitor.press("4", "2")
    visitor.has_made(1)
    visitor.press("d")
    visitor.has_made(2)
    assert visitor.moves == ["2C-2", "deal"]


def test_a_finger_taps_and_drags_on_a_phone(visit):
    visitor = visit(address(1), **PHONE)
    visitor.card("2C").tap()
    visitor.card("3D").tap()
    visitor.has_made(1)
    visitor.button("Undo").tap()
    visitor.has_made(0)
    visitor.touch(*(middle(visitor.card(card)) for card in ["2C", "5S", "3D"]))
    visitor.has_made(1)


def test_a_tap_that_slips_is_a_tap(visit):
    visitor = visit(address(1), **PHONE)
    visitor.has_made(0)
    x, y = middle(visitor.card("2C"))
    visitor.touch((x, y), (x + 9, y))
    visitor.holds("2C")
    x, y = middle(visitor.card("3D"))
    visitor.drag("3D", (x, y + 9))
    visitor.has_made(1)


def test_arrows_work_before_tab(visit):
    visitor = visit(address(1))
    visitor.has_made(0)
    visitor.press("ArrowRight")
    expect(visitor.stock).to_be_focused()


def test_letter_keys_work_on_a_russian_layout(visit):
    visitor = visit(address(1))
    visitor.has_made(0)
    keyboard = visitor.page.context.new_cdp_session(visitor.page)
    for key, code, count in [("\u0432", "KeyD", 1), ("\u0433", "KeyU", 0)]:
        keyboard.send("Input.dispatchKeyEvent", {"type": "keyDown", "key": key, "code": code})
        visitor.has_made(count)


def test_help_gives_the_rules_in_force(visit):
    visitor = visit(address(1))
    for rules, words in [("classic", "takes only a King"), ("pysol", "may come back")]:
        visitor.go(address(1, rules=rules))
        expect(visitor.page.locator("#summary")).to_contain_text(rules)
        visitor.button("Help").click()
        expect(visitor.page.locator("#rules-in-force")).to_contain_text(words)
        expect(visitor.page.locator("#rules-in-force")).not_to_contain_text("=")
        visitor.button("Close").click()
