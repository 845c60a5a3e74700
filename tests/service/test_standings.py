"""The orders of a contest's games, and their ranks."""

import random
from itertools import product

import pytest

import easthaven
from easthaven.analysis.games import Start
from easthaven.contests.encoding import Ownership
from easthaven.contests.held_games import HeldGames
from easthaven.contests.lists import ORDERS, Bookmark
from easthaven.contests.records import SCRIPTS, Games, Stored, new_id, writing
from easthaven.contests.referee import HeldGame, Terms
from easthaven.solver.stuck import is_stuck
from easthaven.store import Store
from easthaven.store.keys import short_digest
from harness.games import Playing
from harness.service import eventually, free_port, own_redis
from tests.support.redises import commands_since_the_reset

DAY = 86_400_000


def as_the_manual_says(order, row):
    if order == "started":
        return [row["started"]]
    if row["state"] != "won":
        return [1, -row["home"], row["move_count"], row["started"]]
    merits = [row["move_count"], row["seconds"]]
    return [0, *(merits if order == "moves" else reversed(merits)), row["started"]]


def leave_games(redis, name, facts, kept=DAY):
    """Takes each game's cards home, moves and milliseconds. The players are numbered from 0."""
    # One transaction of them all could hold up a busy machine's Redis for longer than its timeout.
    with redis.pipeline(transaction=False) as pipeline:
        for number, (home, moves, milliseconds) in enumerate(facts):
            started = 1_798_000_000_000 + number
            state = "won" if home == 52 else ("resigned", "lost")[number % 2]
            terms = Terms(easthaven.Rules(), f"{name}-{number}", False, False)
            ending = state, started + milliseconds, 1, ["deal"] * moves
            game = HeldGame(new_id(), Start("1"), terms, started, *ending, home=home)
            stored = Stored.of(game, Ownership("shop", short_digest(name), [], []))
            SCRIPTS.call(pipeline, "write_game", *writing(None, stored, kept))
        pipeline.execute()


def rows_from(service, path, between_pages=lambda: None):
    while path:
        page = service.get(path).json()
        assert all(page["total"] in (None, row["total"]) for row in page["games"])
        yield from page["games"]
        between_pages()
        path = page["next"]


@pytest.mark.parametrize("order", ORDERS)
def test_each_order_and_each_players_rank_in_it(keyed, order):
    """The values lie on both sides of where one byte ends, and each case comes twice."""
    facts = 2 * list(product([0, 49, 52], [10, 255, 256], [255, 256, 2**33]))
    random.Random(1).shuffle(facts)
    leave_games(keyed.redis, name := f"in-{order}", facts)
    rows = list(rows_from(keyed, f"/v1/games?name={name}&order={order}&limit=9"))
    assert rows == sorted(rows, key=lambda row: as_the_manual_says(order, row))
    assert [(row["rank"], row["total"]) for row in rows] == [(n + 1, 54) for n in range(54)]
    for row in rows:
        own = f"/v1/games?name={name}&order={order}&player={row['player']}"
        assert list(rows_from(keyed, own)) == [row]


def test_a_game_rises_with_its_cards_home_and_falls_with_an_undo(keyed):
    named = {"name": "rising", "rules": "open", "winnable": True, "undo": True}
    idle, close, busy = (Playing(keyed, **named, player=f"rising-{n}") for n in range(3))
    solution = easthaven.solve(idle.seed(), rules="open").solution

    def standings():
        return [(row["id"], row["home"]) for row in rows_from(keyed, "/v1/games?name=rising")]

    assert close.play(solution[:-3])["home"] == 49
    assert close.resign()["home"] == 49
    assert standings() == [(close.id, 49), (idle.id, 0), (busy.id, 0)]
    busy.play(solution[:-2])
    assert standings() == [(busy.id, 50), (close.id, 49), (idle.id, 0)]
    busy.post("undo")
    assert standings() == [(close.id, 49), (busy.id, 49), (idle.id, 0)]
    [alone] = rows_from(keyed, "/v1/games?player=rising-1")
    assert (alone["home"], alone["rank"], alone["total"]) == (49, 1, 3)


def test_a_players_rows_have_their_tag_and_their_place_in_each_contest(keyed):
    for name, rivals in [("monday", 2), ("tuesday", 0)]:
        for number in range(rivals):
            Playing(keyed, name=f"{name}-secret", player=f"rival-{number}")
        Playing(keyed, name=f"{name}-secret", player="regular", tag=name)
    Playing(keyed, player="regular")
    rows = rows_from(keyed, "/v1/games?player=regular&limit=2")
    assert [(row["tag"], row["rank"], row["total"]) for row in rows] == [
        (None, None, None),
        ("tuesday", 1, 1),
        ("monday", 3, 3),
    ]
    absent = keyed.get("/v1/games?name=monday-secret&player=nobody").json()
    assert (absent["games"], absent["total"]) == ([], 3)


def test_by_start_each_game_comes_once_however_they_end_meanwhile(keyed):
    named = {"name": "exported", "rules": "loose", "winnable": True}
    players = [Playing(keyed, **named, player=f"exported-{n}") for n in range(6)]
    solution = easthaven.solve(players[0].seed(), rules="loose").solution
    endings = iter([[5, 0], [2, 4], [3]])

    def end_some():
        for number in next(endings):
            players[number].play(solution) if number % 2 else players[number].resign()

    rows = list(rows_from(keyed, "/v1/games?name=exported&order=started&limit=2", end_some))
    assert [row["id"] for row in rows] == [player.id for player in players]


def test_expired_and_erased_games_do_not_count(keyed):
    leave_games(keyed.redis, "thinned", [(1, 1, 1)] * 3)
    leave_games(keyed.redis, "thinned", [(52, 1, 1)] * 1200, kept=1500)
    last = Playing(keyed, name="thinned", player="thinned-last")
    own = "/v1/games?name=thinned&player=thinned-last"
    newest = list(rows_from(keyed, "/v1/games?player=thinned-1199"))
    eventually(lambda: not any(keyed.get(f"/v1/games/{row['id']}").ok for row in newest))
    assert [(row["rank"], row["total"]) for row in rows_from(keyed, own)] == [(4, 4)]
    assert keyed.delete("/v1/games?player=thinned-0").json() == {"erased": 1}
    for order in ORDERS:
        rows = list(rows_from(keyed, f"/v1/games?name=thinned&order={order}"))
        assert [(row["rank"], row["total"]) for row in rows] == [(1, 3), (2, 3), (3, 3)]
        assert rows[-1]["id"] == last.id
    lists = keyed.redis.keys(f"*:standings:{short_digest('thinned')}:*")
    assert [round(keyed.redis.ttl(key) / 3600) for key in lists] == [48] * 4


def test_a_rank_takes_the_same_commands_in_a_larger_contest_and_needs_no_write(tmp_path):
    with own_redis(tmp_path, port := free_port()):
        store = Store.at(f"redis://127.0.0.1:{port}")
        held = HeldGames(Games(store, "shop"), 2, is_stuck)

        def commands_for_the_last(name, count):
            leave_games(store.redis, name, [(0, 0, 0)] * count)
            bookmark = Bookmark.at_the_top(name, f"{name}-{count - 1}")
            for _ in ("loading the script", "counted"):
                store.redis.config_resetstat()
                assert held.page(bookmark, 1).rows[0].rank == count
            return commands_since_the_reset(store.redis)

        assert commands_for_the_last("small", 100) == commands_for_the_last("large", 2000)
        leave_games(store.redis, "small", [(52, 0, 0)], kept=1)
        store.redis.config_set("min-replicas-to-write", 1)  # as on a full disk
        eventually(lambda: len(store.redis.keys("easthaven:game:*")) == 2100)
        assert len(held.page(Bookmark.at_the_top("small", None), 200).rows) == 100


def test_an_order_needs_a_name_and_no_field_may_contradict_the_page_before(keyed):
    leave_games(keyed.redis, "paged", [(0, 0, 0)] * 2)
    second = keyed.get("/v1/games?name=paged&order=time&limit=1").json()["next"]
    assert keyed.get(f"{second}&order=time&name=paged").ok
    for field in ("name", "player"):
        assert keyed.get(f"{second}&{field}=other").json()["errors"][0]["field"] == field
    for path in (
        f"{second}&order=moves",
        "/v1/games?player=p&order=time",
        "/v1/games?name=a&order=x",
    ):
        assert keyed.get(path).json()["errors"][0]["field"] == "order"
