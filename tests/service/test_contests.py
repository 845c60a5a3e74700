"""Tokens, attempts and standings."""

import json
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
import requests

import easthaven
from harness.games import Playing
from harness.service import ORIGIN, SHOP


@pytest.mark.parametrize("which", ["keyed", "service"])
def test_a_token_opens_its_own_game_and_the_rules_and_nothing_else(request, which):
    service = request.getfixturevalue(which)
    own, other = Playing(service, undo=True, hints=True), Playing(service)
    opened = set()
    for path, item in service.get("/openapi.json").json()["paths"].items():
        for method in item.keys() - {"parameters"}:
            for whose, game in {"own": own, "other": other}.items():
                url = service.url + path.format(game_id=game.id, job_id=game.id, seed=1)
                if service.session.request(method, url, headers=own.headers).status_code != 403:
                    opened.add((method, path, whose if "{game_id}" in path else ""))
    assert opened == {
        *(("get", path, "") for path in ("/v1/rules", "/healthz", "/readyz")),
        *((method, "/v1/games/{game_id}", "own") for method in ("get", "delete")),
        *(("post", f"/v1/games/{{game_id}}/{r}", "own") for r in ("moves", "undo", "hints")),
    }
    forged = {"Authorization": f"Bearer {own.token.replace(own.id, other.id)}"}
    assert {
        service.get(path, headers=forged).status_code for path in (other.path, "/v1/rules")
    } == {401}


def test_a_token_that_is_cut_short_is_called_that(keyed):
    player = Playing(keyed, seed=1)
    answer = keyed.get(player.path, headers={"Authorization": f"Bearer {player.token[:-1]}"})
    assert answer.status_code == 401
    assert "whole token" in answer.json()["detail"]


def test_a_tokens_origin_is_checked(keyed):
    player = Playing(keyed, seed=1)
    player.headers["Origin"] = "https://elsewhere.example"
    assert player.post("moves", moves="deal").json()["code"] == "origin_not_allowed"
    player.headers["Origin"] = ORIGIN
    assert player.post("moves", moves="deal").headers["Access-Control-Allow-Origin"] == ORIGIN


def test_one_attempt(keyed):
    named = {"name": "one-attempt", "player": "p", "rules": "open", "winnable": True}

    def start(_):
        return requests.post(f"{keyed.url}/v1/games", json=named, headers=SHOP, timeout=60)

    with ThreadPoolExecutor(8) as pool:
        answers = list(pool.map(start, range(8)))
    assert sorted(answer.status_code for answer in answers) == [200] * 7 + [201]
    assert len({answer.json()["id"] for answer in answers}) == 1

    again = Playing(keyed, **named, undo=True)
    assert again.game["started"] == answers[0].json()["started"]
    game = again.play(["deal"])
    assert again.post("undo").status_code == 403
    for token in {answer.json()["token"] for answer in answers}:
        assert keyed.get(again.path, headers={"Authorization": f"Bearer {token}"}).json() == game
    rival = Playing(keyed, **named | {"player": "P"})
    deal = keyed.post("/v1/deals", {name: named[name] for name in ("name", "rules", "winnable")})
    assert (rival.id != again.id, rival.seed(), again.seed()) == (True, *[deal.json()["seed"]] * 2)

    [key] = keyed.redis.keys(f"easthaven:game:{again.id}*")
    assert round(keyed.redis.ttl(key) / 3600) == 48
    keyed.redis.delete(key)  # as if it had expired
    assert keyed.post("/v1/games", named).json()["code"] == "already_played"
    assert again.read()["code"] == "unauthorized"
    assert [each["id"] for each in keyed.get("/v1/games?name=one-attempt").json()["games"]] == [
        rival.id
    ]


@pytest.mark.parametrize(
    ("other", "fixed"),
    [
        ({"rules": "loose"}, 'rules "open"'),
        ({"winnable": False}, "winnable true"),
        ({"difficulty": "medium"}, "difficulty null"),
        ({"undo": True, "hints": True}, "undo false, hints false"),
    ],
)
def test_the_first_game_fixes_a_names_terms_for_good(keyed, other, fixed):
    named = {"name": f"terms-{min(other)}", "rules": "open", "winnable": True}
    first = Playing(keyed, **named, player=named["name"])
    again = keyed.post("/v1/games", named | other | {"player": named["name"]}).json()
    assert again.get("code", again.get("id")) == (first.id if "undo" in other else "other_terms")

    assert keyed.delete(f"/v1/games?player={named['name']}").json() == {"erased": 1}
    refusal = keyed.post("/v1/games", named | other | {"player": "late"})
    assert (refusal.status_code, refusal.json()["code"]) == (409, "other_terms")
    assert refusal.json()["detail"].endswith(f"it has {fixed}")
    assert Playing(keyed, **named, player="late").opened.status_code == 201


def test_of_racing_first_games_one_fixes_the_terms(keyed):
    def start(number):
        body = {"name": "raced", "player": number, "winnable": True, "undo": bool(number % 2)}
        return requests.post(f"{keyed.url}/v1/games", json=body, headers=SHOP, timeout=60)

    with ThreadPoolExecutor(8) as pool:
        statuses = [answer.status_code for answer in pool.map(start, range(8))]
    assert statuses in ([201, 409] * 4, [409, 201] * 4)


def pages_from(service, path):
    while path:
        page = service.get(path).json()
        yield page
        path = page["next"]


def test_standings_have_an_order_and_no_secret(keyed):
    named = {"name": "hush-hush", "rules": "open", "winnable": True, "undo": True}
    labels = ["resigned", "playing", "undid", "slow", "quick"]
    players = {label: Playing(keyed, **named, player=label) for label in labels}
    seed = players["quick"].seed()
    solution = easthaven.solve(seed, rules="open").solution
    players["undid"].play(solution[:1]), players["undid"].post("undo"), players["resigned"].resign()
    for label in ("undid", "quick", "slow"):
        time.sleep(0.01)
        players[label].play(solution)

    pages = list(pages_from(keyed, "/v1/games?name=hush-hush&limit=2"))
    games = [game for page in pages for game in page["games"]]
    assert [(game["player"], game["move_count"]) for game in games] == [
        ("quick", len(solution)),
        ("slow", len(solution)),
        ("undid", len(solution) + 1),
        ("resigned", 0),
        ("playing", 0),
    ]
    assert (len(pages), games[0].keys() & {"moves", "position", "legal_moves"}) == (3, set())

    refusal = keyed.post("/v1/games", {"name": "hush-hush!", "player": "p"})
    shown = (
        json.dumps([pages, [each.read() for each in players.values()]]) + refusal.text + keyed.log
    )
    assert ("hush" in shown, seed in shown) == (False, False)
    stored = b"".join(path.read_bytes() for path in keyed.data_dir.glob("redis/appendonlydir/*"))
    assert seed.encode() in stored
    assert not [word for word in ("hush", players["quick"].token[-32:]) if word.encode() in stored]


def test_a_players_games_come_newest_first(keyed):
    label = "a&b =é"
    ids = [Playing(keyed, player=label, name=name).id for name in ("x", "y", None, "z")]
    query = requests.Request("GET", keyed.url, params={"player": label}).prepare().path_url[1:]
    pages = pages_from(keyed, f"/v1/games{query}&limit=3")
    assert [game["id"] for page in pages for game in page["games"]] == ids[::-1]
    assert [game["id"] for game in keyed.get(f"/v1/games{query}&name=y").json()["games"]] == ids[
        1:2
    ]
    unknown = keyed.get("/v1/games?name=unknown").json()
    assert unknown == {"games": [], "total": 0, "final": False, "next": None}
    assert {keyed.get(f"/v1/games{bad}").status_code for bad in ("", "?after=1")} == {422}
