import gzip

import pytest

import easthaven
from easthaven.contests import records as games
from harness.games import Playing, games_of_the_shop
from harness.service import APPS, SHOP, Service, eventually
from tests.support.local import run


def erase(service, **query):
    return service.delete("/v1/games", params=query).json()


def ids_in(service, **query):
    return [game["id"] for game in service.get("/v1/games", params=query).json()["games"]]


@pytest.fixture
def own(tmp_path):
    with Service(tmp_path, workers=1, EASTHAVEN_API_KEYS=APPS) as service:
        service.session.headers.update(SHOP)
        service.redis.config_set("rdbcompression", "no")
        yield service


def test_one_contest_and_then_all(own, tmp_path):
    label, named = "to be/forgotten", {"name": "erased", "rules": "open", "winnable": True}
    cheat, again = (Playing(own, **named, player=label) for _ in range(2))
    cheat.play(easthaven.solve(cheat.seed(), rules="open").solution)
    rival = Playing(own, **named, player="rival")
    others = [Playing(own, player=label, name="also-erased"), Playing(own, player=label)]
    assert own.result("reviews", {"game": others[0].id})

    assert erase(own, player=label, name="erased") == {"erased": 1}
    assert {cheat.read()["code"], again.read()["code"]} == {"unauthorized"}
    assert own.get(cheat.path).status_code == 404
    assert ids_in(own, name="erased") == [rival.id]
    assert ids_in(own, player=label) == [others[1].id, others[0].id]
    assert own.post("/v1/games", named | {"player": label}).json()["code"] == "already_played"

    assert [erase(own, player=label) for _ in range(2)] == [{"erased": 2}, {"erased": 0}]
    assert ids_in(own, player=label) == ids_in(own, name="also-erased") == []
    lists = [own.redis.zrange(key, 0, -1) for key in own.redis.keys("easthaven:app:shop:[ps]*")]
    entries = b"".join(map(b"".join, lists)).decode("latin-1")
    assert [game for game in (cheat, *others, rival) if game.id in entries] == [rival]

    # The private Redis rewrites its file by itself.
    eventually(lambda: own.redis.get("easthaven:erased") == b"0", 90)
    files = own.data_dir / "redis/appendonlydir"
    eventually(lambda: len(list(files.iterdir())) == 3)
    assert run("store", "backup", tmp_path / "backup", "--data-dir", own.data_dir).returncode == 0
    in_files = b"".join(file.read_bytes() for file in files.iterdir())
    for stored in (in_files, gzip.decompress((tmp_path / "backup").read_bytes())):
        assert (b"rival" in stored, b"forgotten" in stored) == (True, False)


def test_more_games_than_a_step_and_one_that_moves_meanwhile(keyed, monkeypatch):
    players = [Playing(keyed, seed=1, player="busy") for _ in range(5)]
    monkeypatch.setattr(games, "_ERASED_IN_A_STEP", 2)

    def writing_after_a_move(*arguments, writing=games.writing):
        players[-1].post("moves", version=0, moves="deal")
        return writing(*arguments)

    monkeypatch.setattr(games, "writing", writing_after_a_move)
    bookmark = games.Bookmark.at_the_top(None, "busy")
    assert games_of_the_shop(keyed).games.erase(bookmark) == 5
    assert (players[-1].game["moves"], ids_in(keyed, player="busy")) == (["deal"], [])


@pytest.mark.parametrize(
    ("query", "body", "field"),
    [
        ("", None, "player"),
        ("name=a", None, "player"),
        ("player=", None, "player"),
        ("player=spared&name=", None, "name"),
        ("player=spared&name", None, "name"),
        ("player=spared&contest=a", None, "contest"),
        ("player=spared&player=b", None, "player"),
        ("player=spared", {"name": "a"}, "body"),
    ],
)
def test_a_doubtful_request_erases_nothing(keyed, query, body, field):
    player = Playing(keyed, player="spared")
    answer = keyed.delete(f"/v1/games?{query}", json=body)
    assert (answer.status_code, answer.json()["errors"][0]["field"]) == (422, field)
    assert player.read() == player.game
