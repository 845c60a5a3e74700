"""What earlier releases of the page saved in a browser."""

import json
from pathlib import Path

from playwright.sync_api import expect

import easthaven
from tests.web.visitor import SOMEONE_ELSES, WINNABLE, address

# All that a browser held after some games on the page of release 1.0.0.
RELEASE_1 = json.loads(Path(__file__).with_name("storage_of_release_1.json").read_text())
# What the page of release 2.0.0 then wrote in that browser, over some more games.
RELEASE_2 = json.loads(Path(__file__).with_name("storage_of_release_2.json").read_text())
NO_RECORD = ["0", "0 (longest 0)", "none yet", "none yet"]


def left_as(storage):
    return f"localStorage.length || Object.assign(localStorage, {json.dumps(storage)})"


def win(visitor):
    seed, rules = visitor.field("seed"), visitor.field("rules")
    visitor.play(easthaven.solve(seed, rules=rules, moves=visitor.moves).solution)


def test_all_that_release_1_kept_carries_over(visit):
    games = {game["start"]["seed"]: game for game in json.loads(RELEASE_1["easthaven-games"])}
    moves = {seed: game["history"]["moves"] for seed, game in games.items()}
    visitor = visit(address("looked-at"), fake_clock=True, script=left_as(RELEASE_1))
    visitor.stop_time()
    assert visitor.record() == ["1", "1 (longest 1)", "5:00", str(len(moves["won-2"]))]

    visitor.comes_back_to("in-hand-2", moves["in-hand-2"])
    expect(visitor.clock).to_have_text("2:32")
    expect(visitor.page.locator("#odds")).to_contain_text("Odds")
    visitor.does("Redo", len(moves["in-hand-2"]) + 1)
    win(visitor)
    record = ["2", "2 (longest 2)", "2:32", str(min(len(moves["won-2"]), len(visitor.moves)))]
    assert visitor.record() == record

    for seed, words in [("won-2", "You won"), ("watched-1", "watching"), ("friend-2", "was won")]:
        visitor.looks_at(seed, moves[seed])
        visitor.press("u")
        expect(visitor.message).not_to_contain_text(words)
        visitor.does("Redo", len(moves[seed]))
        visitor.reads(words)
    assert visitor.record() == record


def test_all_that_release_2_kept_carries_over(visit):
    visitor = visit(address("looked-at"), fake_clock=True, script=left_as(RELEASE_1 | RELEASE_2))
    visitor.stop_time()
    assert visitor.record() == ["3", "2 (longest 2)", "0:36", "86"]
    assert visitor.games() == [
        "open rules · seed last-1 8 moves · 1:40 · unfinished",
        "classic rules · seed looked-1 3 moves · 0:00 · someone else\u2019s",
        "classic rules · seed joined-2 89 moves · 0:00 · unfinished",
        "classic rules · seed quick-1 88 moves · 0:36 · won",
        "classic rules · seed lost-3 33 moves · 0:00 · lost",
        "pysol rules · a pasted table 1 move · 0:00 · unfinished",
        "custom rules · seed PySol:#12345678 2 moves · 0:00 · unfinished",
        "classic rules · seed in-hand-2 71 moves · 62:31 · unfinished",
        "classic rules · seed watched-1 94 moves · 0:00 · won",
        "classic rules · seed friend-2 96 moves · 0:00 · someone else\u2019s",
        "classic rules · seed won-2 86 moves · 5:00 · won",
    ]
    expect(visitor.button("Mute")).to_have_attribute("aria-pressed", "true")
    for words, count in [("a pasted table", 1), ("seed PySol", 2)]:
        visitor.picks(words)
        visitor.has_made(count)
        visitor.reads("Your game is restored")

    visitor.go("")
    visitor.has_made(8)
    visitor.does("Redo", 9)
    visitor.page.reload()
    visitor.has_made(9)
    # This game came from a link and was won before, so it adds no win and sets no time.
    visitor.picks("joined-2")
    visitor.has_made(89)
    win(visitor)
    visitor.reads("You won")
    assert visitor.record() == ["3", "2 (longest 2)", "0:36", "86"]


def test_a_link_that_an_earlier_release_saved_is_still_someone_elses(visit):
    looked_at, *_ = json.loads(RELEASE_2["easthaven-saved-games"])
    visitor = visit(script=left_as({"easthaven-saved-games": json.dumps([looked_at])}))
    visitor.has_made(0)
    visitor.picks("looked-1")
    visitor.reads(SOMEONE_ELSES)
    visitor.has_made(3)


def test_a_saved_table_with_no_card_face_down_still_opens(visit):
    table = easthaven.Game(1).table.replace("<", "").replace(">", "")
    deal = json.dumps([table, easthaven.Rules().as_dict()])
    saved = {"id": deal, "played": True, "history": {"moves": ["2C-2"]}}
    visitor = visit(script=left_as({"easthaven-saved-games": json.dumps([saved])}))
    visitor.reads("Your game is restored")
    visitor.has_made(1)


def test_help_says_what_counts_and_clears_the_record_but_not_the_game(visit, solution):
    visitor = visit(address(WINNABLE, solution[:-1]), script=left_as(RELEASE_1)).plays_on()
    visitor.play(solution[-1:])
    visitor.button("Help").click()
    expect(visitor.page.get_by_label("What counts")).to_contain_text("Pasted tables do not count")
    visitor.button("Clear my record").dblclick()
    expect(visitor.page.locator("#record dd").first).to_have_text("2")
    visitor.button("Yes, clear it for good").click()
    expect(visitor.page.locator("#record dd")).to_have_text(NO_RECORD)
    visitor.page.reload()
    visitor.reads("You won")
    assert visitor.record() == NO_RECORD
