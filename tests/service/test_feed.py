"""The feed of an app's games."""

import random

import pytest

from easthaven.maintenance import migrating
from harness.format_1 import leave_contest
from harness.service import free_port, own_redis
from tests.support.redises import commands_since_the_reset
from tests.support.timed_app import FEED, TimedApp, in_seconds

DAY = 86_400


def ids_of(games):
    return [game["id"] for game in games]


def test_it_has_each_game_once_and_then_what_has_changed(timed):
    rows, after = timed.follow()
    assert rows == []
    games = [timed.start(seed=1, hints=True, player=n, tag=f"level {n}") for n in range(3)]
    games.append(timed.start(name="a", player="named"))
    timed.play(games[0], "deal")
    rows, after = timed.follow(after)
    assert ids_of(rows) == ids_of([*games[1:], games[0]])
    assert (rows[0]["tag"], {(row["rank"], row["total"]) for row in rows}) == (
        "level 1",
        {(None, None)},
    )

    timed.start(name="a", player="named"), timed.post(games[1], "tokens"), timed.read(games[1])
    assert timed.follow(after) == ([], after)
    timed.post(games[2], "hints"), timed.resign(games[1])
    rows, after = timed.follow(after)
    assert [(row["hints"], row["state"]) for row in rows] == [(1, "playing"), (0, "resigned")]

    # The latest change is erased, and the next must still come after it.
    timed.client.delete("/v1/games?player=1")
    newest = timed.start()
    assert ids_of(timed.follow(after)[0]) == [newest["id"]]
    assert games[1]["id"] not in ids_of(timed.follow()[0])


def test_a_follower_ends_with_every_games_latest_state_whatever_happens(timed):
    chance, games, seen, path = random.Random(1), [timed.start()], {}, f"{FEED}&limit=2"
    contests = [{"name": f"n{n}", "closes": in_seconds(600 * n)} for n in range(1, 8)]
    for step in range(400):
        match chance.randrange(8):
            case 0 | 1:
                game = timed.start(**chance.choice([*contests, {}]), player=step, undo=True)
                games += [game] if "id" in game else []
            case 2 | 3:
                timed.play(timed.read(chance.choice(games)), "deal")
            case 4:
                timed.post(timed.read(chance.choice(games)), "undo")
            case 5:
                timed.set_clock(chance.randrange(-1000, 8 * step))
            case _:
                page = timed.client.get(path).json
                seen, path = seen | {row["id"]: row for row in page["games"]}, page["next"]
    latest = {game["id"]: timed.read(game) for game in games}
    seen |= {row["id"]: row for row in timed.follow(path)[0]}
    assert {"playing", "unfinished"} <= {game["state"] for game in latest.values()}
    for field in ("state", "version", "ended"):
        assert {key: seen[key][field] for key in seen} == {
            key: latest[key][field] for key in latest
        }


def test_a_close_reports_the_games_under_way_and_lengthens_no_life(timed):
    contest = {"name": "a", "closes": in_seconds(DAY)}
    games = [timed.start(**contest, player=n) for n in range(6)]
    timed.resign(games.pop()), timed.client.delete(f"/v1/games?player={games.pop()['player']}")
    keys = [f"easthaven:game:{game['id']}" for game in games]
    expiries, after = list(map(timed.redis.pexpiretime, keys)), timed.follow(f"{FEED}&limit=3")[1]
    timed.set_clock(DAY + 1)
    rows = timed.follow(after)[0]
    assert sorted(ids_of(rows)) == sorted(ids_of(games))
    assert {row["state"] for row in rows} == {"unfinished"}
    assert list(map(timed.redis.pexpiretime, keys)) == expiries
    assert not timed.redis.keys("easthaven:app:shop:closing:*")


def test_what_has_expired_is_passed_over_and_cleared_with_no_reader(timed):
    for number in range(20):
        timed.start(name=f"n{number}", player="p", closes=in_seconds(DAY))
    timed.set_clock(50 * DAY)
    kept = [timed.start(name="kept", player="p", closes=in_seconds(200 * DAY))]
    timed.set_clock(91 * DAY)
    kept += [timed.start(name=f"m{n}", player="p", closes=in_seconds(200 * DAY)) for n in range(10)]
    lists = ("easthaven:app:shop:feed:games", "easthaven:app:shop:closing:all")
    assert list(map(timed.redis.zcard, lists)) == [11, 11]
    assert ids_of(timed.follow()[0]) == ids_of(kept)


def test_stored_games_join_it_and_a_page_takes_no_more_commands_among_many(timed):
    def commands_for_a_page(count):
        timed.redis.flushall()
        leave_contest(timed.redis, "old", "127.0.0.1", count)
        migrating.prepare(app.store, app.store.settings)
        rows, after = app.follow(f"{FEED}&limit=70")
        assert len(rows) == len(set(ids_of(rows))) == count
        for row in rows[1:40:2]:
            app.held.games.change(stored := app.held.games.get(row["id"])[0], stored.game, 10**10)
        timed.redis.config_resetstat()
        assert len(app.client.get(after).json["games"]) == 20
        return commands_since_the_reset(timed.redis)

    app = TimedApp(timed.url, keys="default=key")
    # Only the search among the games that expire at one instant grows, by a step as they double.
    assert commands_for_a_page(1500) - commands_for_a_page(100) <= 11
    leave_contest(timed.redis, "many", "127.0.0.1", 1200)
    migrating.prepare(app.store, app.store.settings)
    timed.set_clock(91 * DAY)
    assert len(app.follow()[0]) == 20


def test_a_place_from_before_a_restore_misses_nothing(timed):
    games = [timed.start(seed=1) for _ in range(3)]
    backup = timed.back_up()
    timed.play(games[0], "deal")
    after = timed.follow()[1]
    timed.redis.flushall()
    timed.restore(backup)
    games += [timed.start() for _ in range(9)]
    timed.follow()
    rows = timed.follow(after)[0]
    assert {row["id"]: row["version"] for row in rows} == dict.fromkeys(ids_of(games), 0)


@pytest.mark.parametrize("is_older", [False, True])
def test_a_place_outlasts_a_restart_but_not_an_older_copy_of_rediss_file(tmp_path, is_older):
    app = TimedApp(f"redis://127.0.0.1:{(port := free_port())}")
    with own_redis(tmp_path, port):
        game = app.start(seed=1)
        after = app.follow()[1]
        app.redis.save()
        if is_older:
            app.play(game, "deal")
            after = app.follow(after)[1]
    with own_redis(tmp_path, port):
        later = [app.start() for _ in range(5)]
        app.follow()
        assert ids_of(app.follow(after)[0]) == ids_of([game] * is_older + later)


def test_it_goes_on_in_a_full_redis(timed):
    game = timed.start(name="a", player="p", closes=in_seconds(1000))
    timed.set_clock(1001)
    timed.redis.config_set("maxmemory", 1)
    try:
        assert [(row["id"], row["state"]) for row in timed.follow()[0]] == [
            (game["id"], "unfinished")
        ]
        assert timed.start()["code"] == "store_unavailable"
    finally:
        timed.redis.config_set("maxmemory", 0)


def test_no_field_may_narrow_it(timed):
    after = timed.follow()[1]
    assert timed.client.get(f"{after}&order=changed").status_code == 200
    for path, field in [
        (f"{FEED}&name=a", "name"),
        (f"{after}&player=p", "player"),
        (f"{after}&order=moves", "order"),
        (f"{after}x", "after"),
    ]:
        assert timed.client.get(path).json["errors"][0]["field"] == field
