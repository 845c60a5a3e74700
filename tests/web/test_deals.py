"""Choosing a game, and finding it again by its address."""

import re
from urllib.parse import quote

import pytest
from playwright.sync_api import expect

from tests.web.visitor import OUT_OF_REACH, PHONE, SOMEONE_ELSES, address


def test_a_first_visit_survives_a_reload_and_can_be_shared(visit):
    visitor = visit()
    visitor.reads("This deal can be won")
    visitor.stock.click()
    visitor.has_made(1)
    piles = visitor.page.locator(".pile").all_inner_texts()
    visitor.page.reload()
    for each, words in [(visitor, "restored"), (visit(visitor.fragment), SOMEONE_ELSES)]:
        each.reads(words)
        assert each.page.locator(".pile").all_inner_texts() == piles


def test_rules_and_a_seed_are_chosen(visit):
    visitor = visit(address(1, ["deal"]), failing=True)
    visitor.new_game("seed", preset="open", seed="no spaces")
    expect(visitor.page.locator("#new-game-status")).to_have_attribute("data-tone", "bad")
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


@pytest.mark.parametrize(
    ("seed", "program"), [("PySol:24", "PySolFC"), ("solvitaire:3", "Solvitaire")]
)
def test_another_programs_seed_offers_its_rules(visit, seed, program):
    visitor = visit(address(1))
    offer = visitor.page.get_by_text(f"{program} plays this deal under the pysol rules")
    visitor.button("New game").click()
    visitor.page.locator("#kind").select_option("seed")
    visitor.page.locator("#seed").fill(seed)
    expect(offer).to_be_visible()
    visitor.button("Use those rules").click()
    expect(offer).to_be_hidden()
    visitor.button("Play").click()
    expect(visitor.page.locator("#summary")).to_have_text(f"pysol rules · seed {seed}")


def test_a_bad_seed_is_told_its_own_fault_until_the_choice_changes(visit, service):
    visitor = visit(address(1), failing=True)
    status = visitor.page.locator("#new-game-status")
    visitor.button("New game").click()
    visitor.page.locator("#kind").select_option("seed")
    for seed, change in [
        ("pysol:0", lambda: visitor.page.locator("#seed").press("1")),
        ("solvitaire:9999999999", lambda: visitor.page.locator("#preset").select_option("open")),
        ("AS!", lambda: visitor.page.locator("#kind").select_option("random")),
    ]:
        [fault] = service.post("/v1/replays", {"seed": seed}).json()["errors"]
        visitor.page.locator("#seed").fill(seed)
        visitor.button("Play").click()
        expect(status).to_contain_text(fault["message"][1:])
        change()
        expect(status).to_be_empty()


def test_nothing_and_too_much_each_get_a_true_word(visit):
    visitor = visit(address(1), failing=True)
    visitor.button("New game").click()
    for kind, text, words in [
        ("seed", "  ", "The box for the seed is empty."),
        ("table", " \n", "The box for the table is empty."),
        ("table", ":\n" * 7, "This table has no cards left to play."),
        ("table", "x" * 300_000, "That is far too long to be a table."),
    ]:
        visitor.page.locator("#kind").select_option(kind)
        visitor.page.locator(f"#{kind}-field :is(input, textarea)").fill(text)
        visitor.button("Play").click()
        expect(visitor.page.locator("#new-game-status")).to_have_text(words)
    visitor.button("Cancel").click()
    visitor.go("table=" + quote(":\n" * 7))
    expect(visitor.message).to_have_text("This table has no cards left to play.")


def test_todays_deal_is_the_same_whatever_was_played_before(visit, service):
    visitor = visit(address(1), timezone_id="Pacific/Auckland")
    visitor.new_game("easy", preset="open")
    visitor.reads("graded easy")
    assert visitor.field("rules") == "open"
    visitor.page.clock.set_fixed_time("2031-05-06T20:00:00Z")
    visitor.new_game("daily")
    expect(visitor.message).to_have_text("Today\u2019s deal, for 6 May 2031 (UTC). It can be won.")
    request = {"winnable": True, "name": "demo-2031-05-06"}
    assert visitor.field("seed") == service.post("/v1/deals", request).json()["seed"]
    assert visitor.field("rules") == "classic"


def test_only_grades_that_can_be_had_are_offered(visit):
    visitor = visit(address(1))
    visitor.button("New game").click()
    visitor.page.locator("#kind").select_option("easy")
    visitor.page.locator("#preset").select_option("one_card")
    expect(visitor.page.locator("#kind :disabled")).to_have_count(0)
    visitor.page.get_by_label("An empty column takes").select_option("Only a King")
    expect(visitor.page.locator("#kind :disabled")).to_have_text(
        ["Winnable, easy", "Winnable, medium"]
    )
    expect(visitor.page.locator("#kind")).to_have_value("winnable")
    expect(visitor.page.get_by_text("graded easy or medium is too rare")).to_be_in_viewport()


def test_passing_over_todays_deal_keeps_the_chosen_rules(visit):
    visitor = visit(address(1))
    visitor.button("New game").click()
    visitor.page.locator("#preset").select_option("open")
    visitor.page.locator("#kind").select_option("daily")
    note = re.compile("Everyone on this service .* plays it under the classic rules")
    expect(visitor.page.get_by_text(note)).to_be_visible()
    visitor.page.locator("#kind").select_option("random")
    visitor.button("Play").click()
    visitor.reads("A new deal")
    assert visitor.field("rules") == "open"


def test_what_the_dialog_says_is_in_sight(visit):
    visitor = visit(address(1), failing=True)
    status = visitor.page.locator("#new-game-status")

    def says(words):
        expect(status).to_contain_text(words)
        for width, height in [(1280, 800), (360, 560), (568, 320)]:
            visitor.page.set_viewport_size({"width": width, "height": height})
            assert status.evaluate_all(OUT_OF_REACH) == []

    visitor.new_game("seed", seed="no spaces")
    says("no spaces")
    expect(visitor.page.locator("#seed")).to_be_focused()
    visitor.page.locator("#kind").select_option("table")
    visitor.page.locator("#pasted-table").fill("JS")
    check = visitor.hold_next("replays")
    visitor.button("Play").click()
    says("Finding a deal")
    check().continue_()
    says("That cannot be a table")


def test_the_dialog_is_locked_while_it_searches_and_cancel_stops_that(visit):
    visitor = visit(address(1, ["deal"]))
    search = visitor.hold_next("deals")
    visitor.new_game("hard")
    search()
    for control in ("#kind", "#preset", "#option-move", "#play"):
        expect(visitor.page.locator(control)).to_be_disabled()
    with visitor.page.expect_event("requestfailed"):
        visitor.button("Cancel").click()
        search().continue_()
    visitor.button("New game").click()
    expect(visitor.page.locator("#kind")).to_be_enabled()
    assert (visitor.field("seed"), visitor.moves) == ("1", ["deal"])


def test_ones_game_is_there_on_coming_back(visit):
    visitor = visit(address(1, rules="open"))
    visitor.stock.click()
    visitor.has_made(1)
    visitor.go(address("only-looked-at"))
    visitor.has_made(0)
    visitor.go("")
    visitor.reads("restored")
    assert (visitor.field("seed"), visitor.field("rules"), visitor.moves) == ("1", "open", ["deal"])


@pytest.mark.parametrize(
    ("rules", "answer"), [("pysol", "Yes, you can still win"), ("classic", "This game is lost")]
)
def test_a_pasted_table_is_judged(visit, rules, answer):
    visitor = visit(address(1), failing=True)
    visitor.button("New game").click()
    visitor.page.locator("#kind").select_option("table")
    visitor.page.locator("#preset").select_option(rules)
    visitor.page.locator("#pasted-table").fill("JS\nJS")
    visitor.button("Play").click()
    expect(visitor.page.locator("#new-game-status")).to_contain_text(
        re.compile("That cannot be a table: .*7")
    )
    visitor.page.locator("#pasted-table").fill("JS\nTS\nJC\nKH TC QS\n9S QC\nKD KC\nKS")
    visitor.button("Play").click()
    visitor.reads(answer)
    visitor.page.reload()
    expect(visitor.top_of(4)).to_have_accessible_name("Queen of spades")


@pytest.mark.parametrize(
    ("fragment", "rules", "moves"),
    [
        ("seed=1&rules=open&moves=2C-2,deal,de", "open", ["2C-2", "deal"]),
        ("seed=1&rules=open&moves=2C-2,3D-", "open", ["2C-2"]),
        ("seed=1&rules=open&mov", "open", []),
        ("seed=1&rules=ope", "open", []),
        ("seed=1&rules=space=any,deal=any_", "space=any", []),
    ],
)
def test_an_address_that_is_cut_short_restores_what_it_can(visit, fragment, rules, moves):
    visitor = visit(fragment, failing=True)
    visitor.reads("This address is damaged")
    visitor.has_made(len(moves))
    assert (visitor.field("seed"), visitor.field("rules"), visitor.moves) == ("1", rules, moves)


def test_an_illegal_move_in_the_address_ends_the_game_there(visit):
    visitor = visit(address(1, ["2C-2", "QS-1", "deal"]))
    visitor.reads("Move 2 in the address is illegal")
    assert visitor.moves == ["2C-2"]


def test_a_link_with_undos_has_the_moves_that_stand(visit):
    visitor = visit(address(1, ["deal", "undo", "2C-2", "deal", "Undo"]))
    visitor.has_made(1)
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
        expect(visitor.message).not_to_contain_text(re.compile(r"_|\.\d|must|<"))
        expect(visitor.page.locator("img, #message *")).to_have_count(0)
        expect(visitor.button("Start a new game")).to_be_visible()
        assert not visitor.scrolls_sideways()
        visitor.go(address(1))
        visitor.reads("Tap or drag")
