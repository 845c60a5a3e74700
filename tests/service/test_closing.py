"""Contests that close."""

import random

import pytest

import easthaven
from easthaven.analysis.deals import DealRequest
from easthaven.contests.attempts import Names
from easthaven.contests.held_games import NewGame
from easthaven.contests.referee import GameRefusal, Terms
from easthaven.maintenance import migrating
from easthaven.store.receipts import NO_RECEIPT
from harness.tables import random_line, start_of
from tests.support.timed_app import TimedApp, in_seconds

SOLUTION = easthaven.solve(1).solution
DEAL = DealRequest(easthaven.Rules(), False, None, "daily")


def contest_in(app, seed="1"):
    """It closes in 1,000 seconds."""
    Names(app.store, app.held.games.app).claim(DEAL, seed)
    return {"name": "daily", "closes": in_seconds(1000), "undo": True, "hints": True}


def places_in(page):
    return [(row["player"], row["state"], row["rank"]) for row in page["games"]]


def test_a_contest_before_and_after_its_close(timed):
    contest = contest_in(timed)
    idle, quitter, close, winner = (timed.start(**contest, player=n) for n in "iqcw")
    close = timed.play(close, SOLUTION[:-3])
    assert len(timed.post(close, "hints")["moves"]) == 3
    winner, quitter = timed.play(winner, SOLUTION), timed.resign(quitter)
    before = timed.list(name="daily")
    assert (before["final"], timed.list(player="c")["final"]) == (False, None)

    timed.set_clock(1001)
    refusals = [timed.play(close, SOLUTION[-3:]), timed.play(close | {"version": 9}, "deal")]
    refusals += [timed.post(close, "undo"), timed.post(close, "hints"), timed.resign(close)]
    assert {(each["status"], each["code"]) for each in refusals} == {(409, "game_over")}
    for terms in (contest, {"name": "daily"}, contest | {"closes": in_seconds(5000)}):
        refusal = timed.start(**terms, player="late")
        assert (refusal["status"], refusal["code"]) == (409, "contest_closed")

    game = timed.read(close)
    assert (game["state"], game["legal_moves"], game["home"]) == ("unfinished", [], 49)
    assert (game["ended"], round(game["seconds"], -2)) == (game["closes"], 1000)
    resumed = timed.start(**contest, player="c")
    token = {"Authorization": f"Bearer {resumed.pop('token')}"}
    assert timed.client.get(f"/v1/games/{game['id']}", headers=token).json == resumed == game

    after = timed.list(name="daily")
    wanted = [("w", "won", 1), ("c", "unfinished", 2), ("i", "unfinished", 3), ("q", "resigned", 4)]
    assert (after["final"], places_in(after)) == (True, wanted)
    assert [row["id"] for row in after["games"]] == [row["id"] for row in before["games"]]
    assert timed.list(name="daily", player="c") == after | {"games": after["games"][1:2]}
    assert timed.list(player="c")["games"] == after["games"][1:2]
    assert timed.client.delete("/v1/games?player=i").json == {"erased": 1}
    assert (timed.list(name="daily")["total"], timed.read(idle)["code"]) == (3, "not_found")


def test_a_lost_game_stays_lost_and_cannot_be_taken_up(timed):
    game = timed.start(**contest_in(timed, "25"), player="p")
    game = timed.play(game, random_line(start_of(25), easthaven.Rules(), random.Random(1), 200))
    timed.set_clock(1001)
    assert timed.post(game, "undo")["code"] == "game_over"
    assert (game["state"], timed.read(game)) == ("lost", game | {"legal_moves": []})


def test_a_request_from_before_the_close_gets_its_answer_again(timed):
    contest, key = contest_in(timed), {"Idempotency-Key": "1"}
    mover, undoer, quitter = (timed.start(**contest, player=n) for n in "muq")
    undoer = timed.play(undoer, SOLUTION[:5])

    def send():
        started = timed.start(key, **contest, player="k")
        changes = timed.play(mover, "deal"), timed.post(undoer, "undo", to=1), timed.resign(quitter)
        return [started["token"], *(game["version"] for game in changes), *changes]

    answers = send()
    timed.set_clock(1001)
    assert send() == answers
    assert timed.read(mover)["state"] == "unfinished"


def test_one_instant_is_one_term_however_it_is_spelt(timed):
    spellings = ["2999-01-01T00:00:00Z", "2999-01-01t05:30:00.000000+05:30", "2998-12-31 23:59:60z"]
    games = [timed.start(name="a", player=each, closes=each) for each in spellings]
    assert {game["closes"] for game in games} == {"2999-01-01T00:00:00.000Z"}
    for other in (None, "2999-01-01T00:00:00.5Z", "2001-01-01T00:00:00Z"):
        refusal = timed.start(name="a", player="other", closes=other)
        assert refusal["detail"].endswith('it has closes "2999-01-01T00:00:00.000Z"')
    timed.start(name="endless", player="p")
    assert timed.start(name="endless", player="q", closes=spellings[0])["code"] == "other_terms"
    assert timed.start(name="far", player="p", closes="9999-12-31T23:59:59.999Z")["closes"]


def test_what_is_no_time(timed):
    times = ["2999-01-01", "2999-01-01T00:00:00", "2999-01-01T00:00Z", "2999-02-30T00:00:00Z"]
    times += ["0001-01-01T00:00:00+23:00", "9999-12-31T23:59:60Z"]
    for closes in [*times, "2999-01-01T00:00:00+24:00", "", 32_503_680_000, True]:
        assert timed.start(name="a", player="p", closes=closes)["errors"][0]["field"] == "closes"


def test_a_first_game_that_is_too_late_stores_nothing(timed):
    for closes in (in_seconds(-1), "1970-01-01T00:00:00Z", "0001-01-01T00:00:00Z"):
        assert timed.start(name="a", player="p", closes=closes)["code"] == "contest_closed"
    assert not timed.redis.keys("easthaven:app:*")
    assert timed.start(name="a", player="p", undo=True)["closes"] is None


@pytest.mark.parametrize("moves", [["2C-2"], ["deal"]])
def test_a_move_that_the_close_overtakes_is_wholly_out(timed, moves):
    game, seen = timed.start(**contest_in(timed), player="p"), []

    def rule_and_be_overtaken(referee, found):
        outcome = referee.move(found, 0, moves)
        timed.set_clock(1001)
        seen.append(timed.list(name="daily"))
        return outcome

    with pytest.raises(GameRefusal, match="has closed"):
        timed.held.change(game["id"], rule_and_be_overtaken)
    assert (seen, seen[0]["final"]) == ([timed.list(name="daily")], True)


def test_an_attempt_that_the_close_overtakes_is_refused(timed):
    timed.start(**contest_in(timed), player="first")
    closes = timed.held.find(timed.list(name="daily")["games"][0]["id"]).terms.closes
    asked = NewGame(DEAL, Terms(DEAL.rules, "late", True, True, closes=closes))

    def find_a_seed_slowly(_):
        timed.set_clock(1001)
        return "1"

    with pytest.raises(GameRefusal, match="closed at"):
        timed.held.start(asked, find_a_seed_slowly, NO_RECEIPT)
    assert timed.list(name="daily")["total"] == 1


@pytest.mark.parametrize("query", [{"name": "daily"}, {"player": "p"}, {"order": "changed"}])
def test_moves_that_were_accepted_in_time_are_played_before_a_list_shows_the_close(timed, query):
    timed.accept_and_die(timed.start(**contest_in(timed), player="p"), SOLUTION)
    timed.set_clock(1001)
    [row] = timed.list(**query)["games"]
    assert (row["state"], row["seconds"] < 1000) == ("won", True)


@pytest.mark.parametrize("witness", ["game", "standings", "player", "feed", "attempt"])
def test_no_step_back_reopens_a_contest_that_was_seen_closed(timed, witness):
    contest = contest_in(timed)
    game = timed.start(**contest, player="p")
    after = timed.follow()[1]
    timed.set_clock(1001)
    {
        "game": lambda: timed.read(game),
        "standings": lambda: timed.list(name="daily"),
        "player": lambda: timed.list(player="p"),
        "feed": timed.follow,
        "attempt": lambda: timed.start(**contest, player="late"),
    }[witness]()
    timed.set_clock(-5000)
    assert timed.play(game, "deal")["code"] == "game_over"
    assert timed.start(**contest, player="late")["code"] == "contest_closed"
    assert timed.list(name="daily")["final"]
    assert [row["state"] for row in timed.follow(after)[0]] == ["unfinished"]
    other = timed.start(**contest | {"name": "another"}, player="p")
    assert timed.play(other, "deal")["state"] == "playing"


def test_closes_and_tags_outlast_a_restore_and_a_renaming(timed):
    nameless = TimedApp(f"{timed.url}/1", keys="key")
    contests = [contest_in(nameless), {"name": "later", "closes": in_seconds(2000)}]
    games = [nameless.start(**each, player="p", tag="t") for each in contests]
    timed.set_clock(1001)
    wanted = list(map(nameless.read, games))
    assert [game["state"] for game in wanted] == ["unfinished", "playing"]

    timed.set_clock(0)
    timed.restore(nameless.back_up())
    migrating.prepare(timed.store, timed.store.settings)
    assert not timed.redis.keys("easthaven:app:key-*")
    assert list(map(timed.read, games)) == wanted
    assert timed.start(**contests[0], player="q")["code"] == "contest_closed"
    after = timed.follow()[1]
    timed.set_clock(2001)
    assert [(row["id"], row["state"]) for row in timed.follow(after)[0]] == [
        (games[1]["id"], "unfinished")
    ]


@pytest.mark.parametrize("setting", ["maxmemory", "min-replicas-to-write"])
def test_a_redis_that_takes_no_writes_still_shows_the_close(timed, setting):
    game = timed.start(**contest_in(timed), player="p")
    timed.set_clock(1001)
    timed.redis.config_set(setting, 1)
    try:
        assert (timed.read(game)["state"], timed.list(name="daily")["final"]) == (
            "unfinished",
            True,
        )
    finally:
        timed.redis.config_set(setting, 0)
