"""The player's record, which is worked out from their own finished games."""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

import easthaven
from tests.web.visitor import WINNABLE, address, moves_to_choose

# All that a browser held after some games on the page of release 1.0.0.
RELEASE_1 = json.loads(Path(__file__).with_name("storage_of_release_1.json").read_text())
AS_RELEASE_1_LEFT_IT = (
    f"localStorage.length || Object.assign(localStorage, {json.dumps(RELEASE_1)})"
)
NO_RECORD = ["0", "0 (longest 0)", "none yet", "none yet"]


@pytest.fixture(scope="module")
def detour(solution):
    """The solution with a needless move, as late as one can be, and that move's index."""
    for index in reversed(range(moves_to_choose(solution) - 1)):
        for move in easthaven.replay(WINNABLE, solution[:index]).legal_moves:
            moves = [*solution[:index], move, *solution[index:]]
            if easthaven.replay(WINNABLE, moves).status == "won":
                return moves, index
    pytest.fail("no move can be added to the solution")


def test_a_deal_from_a_winning_link_counts_when_it_is_played_from_the_start(visit, solution):
    visitor = visit(address(WINNABLE, solution))
    visitor.reads("left out of your record: Restart to play it yourself")
    visitor.does("Restart", 0)
    visitor.play(solution)
    visitor.reads("You won")
    time = visitor.page.locator("#clock").inner_text()
    assert visitor.record() == ["1", "1 (longest 1)", time, str(len(visitor.moves))]


def test_a_game_that_goes_on_from_a_bookmark_has_a_time(visit, solution):
    visitor = visit(address(WINNABLE), fake_clock=True)
    visitor.stop_time()
    visitor.play(solution[:6])
    visitor.page.clock.fast_forward(61_000)
    visitor.looks_at(WINNABLE, solution[:5])
    visitor.play(solution[5:])
    assert visitor.record()[:3] == ["1", "1 (longest 1)", "1:01"]


def test_a_shorter_win_of_the_same_deal_is_one_win_with_fewer_moves(visit, solution, detour):
    moves, index = detour
    visitor = visit(address(WINNABLE, moves[:index]))
    visitor.play(moves[index:])
    longer = len(visitor.moves)
    assert visitor.record()[3] == str(longer)
    while len(visitor.moves) > index:
        visitor.press("u")
        visitor.play([])
    visitor.play(solution[index:])
    assert len(visitor.moves) < longer
    assert visitor.record() == ["1", "1 (longest 1)", "none yet", str(len(visitor.moves))]


def test_a_game_that_was_left_ends_a_streak_again_only_if_it_is_played_again(visit, solution):
    visitor = visit(address(1))
    visitor.play(["deal"])
    visitor.starts("2")
    visitor.looks_at(WINNABLE, solution[:-1])
    visitor.play(solution[-1:])
    visitor.page.evaluate("history.go(-2)")
    visitor.has_made(1)
    visitor.starts("3")
    assert visitor.record()[:2] == ["1", "1 (longest 1)"]
    visitor.page.go_back()
    visitor.has_made(1)
    visitor.play(["deal"])
    visitor.starts("4")
    assert visitor.record()[:2] == ["1", "0 (longest 1)"]


def test_a_result_outlasts_its_saved_moves(visit, solution):
    visitor = visit(address(WINNABLE, solution[:-1]))
    visitor.play(solution[-1:])
    record = visitor.record()
    assert record[0] == "1"
    for number in range(20):
        visitor.looks_at(f"played-{number}")
        visitor.play(["deal"])
    assert WINNABLE not in visitor.page.evaluate("localStorage['easthaven-saved-games']")
    visitor.looks_at(WINNABLE, solution)
    visitor.reads("You won")
    visitor.looks_at(WINNABLE, solution[:-1])
    visitor.play(solution[-1:])
    assert visitor.record() == record


def test_all_that_release_1_kept_carries_over(visit):
    games = {game["start"]["seed"]: game for game in json.loads(RELEASE_1["easthaven-games"])}
    moves = {seed: game["history"]["moves"] for seed, game in games.items()}
    visitor = visit(address("looked-at"), fake_clock=True, script=AS_RELEASE_1_LEFT_IT)
    visitor.stop_time()
    assert visitor.record() == ["1", "1 (longest 1)", "5:00", str(len(moves["won-2"]))]

    visitor.comes_back_to("in-hand-2", moves["in-hand-2"])
    expect(visitor.page.locator("#clock")).to_have_text("2:32")
    expect(visitor.page.locator("#odds")).to_contain_text("Odds")
    visitor.does("Redo", len(moves["in-hand-2"]) + 1)
    visitor.play(easthaven.solve("in-hand-2", moves=visitor.moves).solution)
    record = ["2", "2 (longest 2)", "2:32", str(min(len(moves["won-2"]), len(visitor.moves)))]
    assert visitor.record() == record

    for seed, words in [
        ("won-2", "You won"),
        ("watched-1", "watching"),
        ("friend-2", "from a link"),
    ]:
        visitor.looks_at(seed, moves[seed][:-1])
        visitor.play(moves[seed][-1:])
        visitor.reads(words)
    assert visitor.record() == record


def test_help_says_what_counts_and_clears_the_record_but_not_the_game(visit, solution):
    visitor = visit(address(WINNABLE, solution[:-1]), script=AS_RELEASE_1_LEFT_IT)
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
