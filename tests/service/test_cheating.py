"""What a player with a token might try."""

import json
import socket
import time
from contextlib import closing
from http.client import HTTPResponse
from urllib.parse import urlsplit

import pytest

import easthaven
from easthaven.contests import referee as refereeing
from easthaven.contests.referee import GameRefusal
from easthaven.reading.moves import parse_moves
from easthaven.rules.seeds import start_of
from easthaven.solver.stuck import is_stuck
from harness.games import Playing, games_of_the_shop

SOLUTION = easthaven.solve(1).solution


def unseen_in(table):
    piles = zip(table.columns, table.hidden, strict=True)
    return {card for column, hidden in piles for card in column[:hidden]} | {*table.stock}


def send_the_headers(player, body):
    """Gives a function that sends the body, and gives the answer."""
    address, body = urlsplit(player.service.url), json.dumps(body).encode()
    client = socket.create_connection((address.hostname, address.port), 30)
    client.sendall(
        f"POST {player.path}/moves HTTP/1.1\r\nHost: x\r\nContent-Length: {len(body)}\r\n"
        f"Authorization: Bearer {player.token}\r\n\r\n".encode()
        + body[:-1]
    )
    time.sleep(0.3)

    def finish():
        client.sendall(body[-1:])
        with closing(client), closing(HTTPResponse(client)) as answer:
            answer.begin()
            return json.load(answer)

    return finish


def test_a_move_is_timed_when_it_has_wholly_arrived(keyed):
    player = Playing(keyed, seed=1)
    game = send_the_headers(player, {"version": 0, "moves": SOLUTION})()
    assert (game["state"], game["seconds"] >= 0.3) == ("won", True)


def test_a_request_meets_the_game_as_it_is_when_its_body_comes(keyed):
    player = Playing(keyed, seed=1)
    finish = send_the_headers(player, {"version": 1, "moves": ["deal"]})
    player.play(["2C-2"])
    assert finish()["moves"] == ["2C-2", "deal"]


@pytest.mark.parametrize("moves", ["2C-2", "2C-2 AS-F", "4-2 4-F", "deal deal", " ".join(SOLUTION)])
def test_a_request_that_loses_a_race_has_met_no_unseen_card(keyed, monkeypatch, moves):
    player, met = Playing(keyed, seed=1), set()

    def watched(table, *arguments, play=refereeing.play):
        met.update(*table.columns, table.stock)
        return play(table, *arguments)

    def move_and_be_overtaken(referee, game):
        outcome = referee.move(game, 0, parse_moves(moves))
        player.resign()
        return outcome

    monkeypatch.setattr(refereeing, "play", watched)
    with pytest.raises(GameRefusal, match="resigned"):
        games_of_the_shop(keyed).change(player.id, move_and_be_overtaken)
    assert "2C" in met
    assert not met & unseen_in(start_of("1"))


@pytest.mark.parametrize("moves", [SOLUTION, ["4-2", {"from": 4, "to": 1, "count": 2}, "deal"]])
def test_accepted_moves_stand_though_their_process_dies(keyed, moves):
    player, twin = Playing(keyed, seed=1, player="cut short"), Playing(keyed, seed=1)
    games = games_of_the_shop(keyed).games
    stored, now = games.get(player.id)
    accepted = refereeing.Referee(now, is_stuck).move(stored.game, 0, parse_moves(moves)).game
    assert games.change(stored, accepted, 60_000)
    time.sleep(0.02)

    assert player.post("moves", moves=["deal"]).json()["code"] == "stale_version"
    game, wanted = player.play(moves), twin.play(moves)
    for field in ("state", "version", "moves", "position", "error"):
        assert game[field] == wanted[field]
    assert game["seconds"] == (wanted["ended"] and (now - stored.game.started) / 1000)


def test_a_game_keeps_its_newest_twenty_tokens(keyed):
    devices = [Playing(keyed, name="tokens", player="p") for _ in range(20)]
    key = f"easthaven:game:{devices[0].id}"
    keyed.redis.expire(key, 1000)
    size = keyed.redis.strlen(key)
    devices += [Playing(keyed, name="tokens", player="p") for _ in range(3)]
    statuses = [keyed.get(each.path, headers=each.headers).status_code for each in devices]
    assert statuses == [401] * 3 + [200] * 20
    assert (keyed.redis.strlen(key), 900 < keyed.redis.ttl(key) <= 1000) == (size, True)
