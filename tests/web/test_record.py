"""The player's record, which is worked out from their own finished games."""

import itertools

import pytest

import easthaven
from easthaven.analysis.fair_play import play_out
from harness.tables import start_of
from tests.web.visitor import RULES, WINNABLE, address, moves_to_choose

DEALS = ["deal"] * 5


@pytest.fixture(scope="module")
def detour(solution):
    """The solution with a needless move, as late as one can be, and that move's index."""
    for index in reversed(range(moves_to_choose(solution) - 1)):
        for move in easthaven.replay(WINNABLE, solution[:index]).legal_moves:
            moves = [*solution[:index], move, *solution[index:]]
            if easthaven.replay(WINNABLE, moves).status == "won":
                return moves, index
    pytest.fail("no move can be added to the solution")


def wins_another_deal(visitor):
    seeds = map("page-another-{}".format, itertools.count())
    seed, moves = next((seed, won) for seed in seeds if (won := easthaven.solve(seed).solution))
    visitor.takes_over(seed, moves[:-1])
    visitor.play(moves[-1:])


def test_a_winning_link_played_on_from_its_start_counts_but_sets_no_time(visit, solution):
    visitor = visit(address(WINNABLE, solution))
    visitor.does("Restart", 0)
    visitor.plays_on().play(solution)
    visitor.reads("You won")
    assert visitor.record() == ["1", "1 (longest 1)", "none yet", str(len(visitor.moves))]


def test_a_game_that_goes_on_from_a_bookmark_has_a_time(visit, solution):
    visitor = visit(address(WINNABLE), fake_clock=True)
    visitor.stop_time()
    visitor.play(solution[:5])
    bookmark = visitor.fragment
    visitor.play(solution[5:6])
    visitor.page.clock.fast_forward(61_000)
    visitor.go(bookmark)
    visitor.does("Go there", 5)
    visitor.play(solution[5:])
    assert visitor.record()[:3] == ["1", "1 (longest 1)", "1:01"]


def test_a_shorter_win_of_the_same_deal_is_one_win_with_fewer_moves(visit, solution, detour):
    moves, index = detour
    visitor = visit(address(WINNABLE, moves[:index])).plays_on()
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
    visitor.takes_over(WINNABLE, solution[:-1])
    visitor.play(solution[-1:])
    visitor.picks("seed 1")
    visitor.has_made(1)
    visitor.starts("3")
    assert visitor.record()[:2] == ["1", "1 (longest 1)"]
    visitor.page.go_back()
    visitor.has_made(1)
    visitor.play(["deal"])
    visitor.starts("4")
    assert visitor.record()[:2] == ["1", "0 (longest 1)"]


def test_a_result_outlasts_its_saved_moves(visit, solution):
    visitor = visit(address(WINNABLE, solution[:-1])).plays_on()
    visitor.play(solution[-1:])
    for number in range(20):
        if number == 19:
            visitor.starts("never-begun")
        visitor.looks_at(f"played-{number}")
        visitor.play(["deal"])
    assert [row.split()[4] for row in visitor.games()] == [f"played-{19 - n}" for n in range(20)]
    record = visitor.record()
    assert (record[0], record[3]) == ("1", str(len(solution)))
    visitor.takes_over(WINNABLE, solution[:-1])
    visitor.play(solution[-1:])
    assert visitor.record() == record


def test_a_game_seen_to_be_lost_ends_a_streak_unless_it_is_won_after_all(visit, solution):
    visitor = visit(address(1))
    wins_another_deal(visitor)
    visitor.looks_at(WINNABLE, DEALS)
    visitor.button("Can I still win?").click()
    visitor.reads("This game is lost")
    assert visitor.record()[:2] == ["1", "1 (longest 1)"]

    visitor.looks_at(WINNABLE)
    visitor.play(DEALS)
    assert visitor.record()[:2] == ["1", "1 (longest 1)"]
    visitor.button("Can I still win?").click()
    visitor.reads("This game is lost")
    assert visitor.record()[:2] == ["1", "0 (longest 1)"]
    visitor.does("Restart", 0)
    visitor.play(solution)
    assert visitor.record()[:2] == ["2", "2 (longest 2)"]


def test_a_game_with_no_progress_left_ends_a_streak_once(visit, solution):
    games = ((seed, play_out(start_of(seed), RULES)[1]) for seed in map(str, range(100)))
    seed, moves = next(game for game in games if easthaven.replay(*game).status == "lost")
    visitor = visit(address(WINNABLE, solution[:-1])).plays_on()
    visitor.play(solution[-1:])
    visitor.takes_over(seed, moves[:1])
    visitor.play(moves[1:])
    assert visitor.record()[:2] == ["1", "0 (longest 1)"]
    wins_another_deal(visitor)
    visitor.picks("lost")
    visitor.reads("This game is lost")
    visitor.starts("3")
    assert visitor.record()[:2] == ["2", "1 (longest 1)"]

    # To lose it again must not join the two streaks that it parted.
    visitor.picks("lost")
    visitor.has_made(len(moves))
    visitor.does("Undo", len(moves) - 1)
    visitor.does("Redo", len(moves))
    assert visitor.record()[:2] == ["2", "0 (longest 1)"]


def test_a_deal_that_was_won_is_left_freely_but_can_be_lost(visit, solution):
    visitor = visit(address(WINNABLE, solution[:-1])).plays_on()
    visitor.play(solution[-1:])
    visitor.does("Restart", 0)
    visitor.play(DEALS[:1])
    visitor.starts(WINNABLE)
    assert visitor.record()[:2] == ["1", "1 (longest 1)"]
    visitor.play(DEALS)
    visitor.button("Can I still win?").click()
    visitor.reads("This game is lost")
    assert visitor.record()[:2] == ["1", "0 (longest 1)"]
