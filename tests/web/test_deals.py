"""Choosing a game, and finding it again by its address."""

import re
from urllib.parse import quote

from playwright.sync_api import expect

from tests.web.visitor import PHONE, address


def test_a_first_visit_survives_a_reload_and_can_be_shared(visit):
    visitor = visit()
    visitor.reads("This deal can be won")
    visitor.stock.click()
    visitor.has_made(1)
    table = visitor.page.locator("#table").aria_snapshot()
    visitor.page.reload()
    friend = visit(visitor.page.url.partition("#")[2])
    for each in (visitor, friend):
        each.reads("restored")
        assert each.page.locator("#table").aria_snapshot() == table


def test_rules_and_a_seed_are_chosen(visit):
    visitor = visit(address(1, ["deal"]), failing=True)
    visitor.new_game("seed", preset="open", seed="no spaces")
    expect(visitor.page.locator("#new-game-status")).to_contain_text("seed:")
    visitor.page.get_by_label("Seed", exact=True).fill("pysol:24")
    visitor.page.get_by_label("An empty column takes").select_option("Only a King")
    visitor.button("Play").click()
    visitor.has_made(0)
    visitor.page.reload()
    expect(visitor.page.locator("#summary")).to_have_text("custom rules · seed pysol:24")
    rules = {"move=runs", "space=kings", "deal=any_time", "foundation_return=false"}
    assert set(visitor.field("rules").split(",")) == rules
    visitor.page.go_back()
    visitor.has_made(1)


def test_graded_and_daily_deals(visit, service):
    visitor = visit(address(1))
    visitor.new_game("easy", preset="open")
    visitor.reads("graded easy")
    assert visitor.field("rules") == "open"
    visitor.page.clock.set_fixed_time("2031-05-06T12:00:00Z")
    visitor.new_game("daily")
    visitor.reads("demo-2031-05-06")
    request = {"rules": "open", "winnable": True, "name": "demo-2031-05-06"}
    assert visitor.field("seed") == service.post("/v1/deals", request).json()["seed"]


def test_an_illegal_move_in_the_address_ends_the_game_there(visit):
    visitor = visit(address(1, ["2C-2", "QS-1", "deal"]))
    visitor.reads("Move 2 in the address is illegal")
    assert visitor.moves == ["2C-2"]


def test_a_damaged_or_hostile_address_stays_text(visit):
    markup = quote("<img src=x onerror=alert(1)>")
    visitor = visit(address(1), failing=True, **PHONE)
    for fragment in [
        f"seed={markup}",
        f"seed=1&rules={markup}",
        f"seed=1&moves={markup}",
        f"seed={'w' * 3000}",
        "seed=1&rules=__proto__=x",
        "seed=1&rules=space=",
        "seed=1&mov",
        "seed=%E0%A4%A",
        "nonsense",
    ]:
        visitor.has_made(0)
        visitor.go(fragment)
        expect(visitor.message).to_have_text(re.compile("^This address is damaged: ."))
        expect(visitor.page.locator("img, #message *")).to_have_count(0)
        expect(visitor.button("Start a new game")).to_be_visible()
        assert not visitor.scrolls_sideways()
        visitor.go(address(1))
        visitor.reads("Tap or drag")
