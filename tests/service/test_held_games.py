"""Playing a game that the service holds."""

import json
import random
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import replace
from datetime import datetime

import pytest
import requests

import easthaven
from easthaven.api.factory import create_app
from easthaven.config import Settings
from easthaven.rules.options import ALL_RULES
from harness.games import Playing, games_of_the_shop
from harness.service import Service, bearing, eventually
from harness.tables import random_line, reference, start_of, table_of
from tests.support.local import LocalService, run

SOLUTION = easthaven.solve(1).solution
LATE_TABLE = "8c 9C KC | 8d TH 9S | 8h TD | 8s QC QS KS | tc 9d QD KD | jc js 9H TS QH KH | jd JH |"


def code_of(answer):
    return answer.status_code, answer.json()["code"]


def test_a_whole_game(service):
    player = Playing(service, seed=1, player="é <b>")
    assert (player.opened.status_code, player.read()) == (201, player.game)
    assert " ".join(sorted(player.game)) == (
        "closes ended error hints home id legal_moves moves player position rules seconds started "
        "state tag undos version"
    )
    for count, move in enumerate(SOLUTION, start=1):
        assert (player.game["state"], player.game["ended"]) == ("playing", None)
        game, replay = player.play([move]), easthaven.replay(1, SOLUTION[:count])
        assert (game["position"], game["legal_moves"]) == (replay.position, replay.legal_moves)
    assert (game["state"], game["moves"], game["player"]) == ("won", SOLUTION, "é <b>")
    started, ended = (datetime.fromisoformat(game[name]) for name in ("started", "ended"))
    assert game["seconds"] == (ended - started).total_seconds() > 0

    assert player.post("moves", version=game["version"] - 1, moves=[move]).json() == game
    assert code_of(player.post("moves", moves=["deal"])) == (409, "game_over")
    assert player.resign() == player.read() == game


@pytest.mark.parametrize(
    "start",
    [
        {"seed": "pysol:3"},
        {"deck": easthaven.deal(2).deck},
        {"table": table_of(LATE_TABLE).as_dict()},
    ],
)
def test_each_kind_of_start_is_kept(keyed, start):
    player = Playing(keyed, **start, rules="pysol")
    assert keyed.get(f"{player.path}/deal").json() == start
    assert player.resign()["position"] == easthaven.replay(**start).position


def test_a_chosen_deal(keyed):
    player = Playing(keyed, rules="open", difficulty="easy")
    assert player.play(easthaven.solve(player.seed(), rules="open").solution)["state"] == "won"


@pytest.mark.parametrize(
    ("body", "field"),
    [
        ({"name": "a"}, "player"),
        ({"seed": 1, "winnable": True}, "seed"),
        ({"seed": 1, "name": "a", "player": "b"}, "name"),
        ({"player": ""}, "player"),
        ({"player": "\ud800"}, "player"),
        ({"undo": "yes"}, "undo"),
        ({"moves": []}, "moves"),
        ({"closes": "2999-01-01T00:00:00Z"}, "closes"),
        *(({"tag": tag}, "tag") for tag in ("", "x" * 65, "\ud800", ["a"], True)),
        ({"name": "a", "player": "b", "tag": "a"}, "tag"),
        ({"seed": 7, "tag": "7"}, "tag"),
        ({"seed": "pysol:7", "tag": "PySol:#7"}, "tag"),
    ],
)
def test_a_game_that_cannot_be(service, body, field):
    assert service.post("/v1/games", body).json()["errors"][0]["field"] == field


def test_the_moves_before_an_illegal_one_stand_and_a_repeat_gets_the_same_answer(service):
    player = Playing(service, seed=1)
    moves = ["4-2", {"from": 4, "to": 1, "count": 2}, "deal"]
    game = player.play(moves)
    assert (game["moves"], game["error"]["index"], game["error"]["move"]) == (["2C-2"], 1, moves[1])
    assert player.post("moves", version=0, moves=moves).json() == game
    assert player.read() == game | {"error": None}
    assert player.play(["QS-1"])["version"] == game["version"] == 1
    for version, others in [(0, ["deal"]), (2, ["deal"])]:
        assert code_of(player.post("moves", version=version, moves=others)) == (
            409,
            "stale_version",
        )


def test_undo_and_hints_are_allowed_and_counted_or_refused(service):
    plain, helped = Playing(service, seed=1), Playing(service, seed=1, undo=True, hints=True)
    assert {code_of(plain.post(route)) for route in ("undo", "hints")} == {(403, "not_allowed")}
    assert code_of(helped.post("undo")) == (409, "nothing_to_undo")
    before = helped.play(["2C-2"])
    helped.play(["deal"])
    game = helped.post("undo").json()
    assert game == before | {"version": 3, "undos": 1} == helped.post("undo", version=2).json()

    wanted = service.post("/v1/hints", {"position": game["position"]}).json()
    assert helped.post("hints").json() == wanted == helped.post("hints").json()
    assert code_of(helped.post("hints", version=2)) == (409, "stale_version")
    assert helped.read() == game | {"hints": 2}
    assert helped.resign()["state"] == "resigned"
    assert {code_of(helped.post(route)) for route in ("undo", "hints")} == {(409, "game_over")}


def test_a_game_keeps_to_its_hint_while_the_player_does(service):
    table = table_of(reference("circles.json")["with one card at a time"]["table"])
    player = Playing(service, table=table.as_dict(), rules="one_card", hints=True)
    whole, afresh = player.post("hints").json(), []
    rests = [whole["moves"][made:] for made in range(len(whole["moves"]))]
    for rest in rests:
        assert player.post("hints").json() == whole | {"moves": rest}
        afresh.append(easthaven.hint(player.game["position"], "one_card"))
        player.play(rest[:1])
    assert afresh != rests
    assert player.read()["hints"] == len(rests) + 1


def test_a_hint_is_forgotten_once_the_player_leaves_it(service):
    def afresh():
        return service.post("/v1/hints", {"position": player.game["position"]}).json()

    player = Playing(service, seed=1, undo=True, hints=True)
    first = player.post("hints").json()
    assert first["moves"] != ["deal"]
    player.play(["deal"])
    assert player.post("hints").json() == afresh() != first
    player.post("undo")
    assert player.post("hints").json() == first


def test_an_undo_goes_back_to_a_move_and_counts_each_that_it_takes_back(service):
    player = Playing(service, seed=1, undo=True)
    before = player.play(SOLUTION[:2])
    player.play(SOLUTION[2:9])
    assert player.post("undo", to=10).json()["errors"][0]["field"] == "to"
    assert code_of(player.post("undo", to=9)) == (409, "nothing_to_undo")
    game = player.post("undo", to=2).json()
    assert game == before | {"version": 3, "undos": 7}
    assert player.post("undo", version=2, to=2).json() == game
    for other in ({"to": 1}, {}):
        assert code_of(player.post("undo", version=2, **other)) == (409, "stale_version")
    game = player.post("undo", to=0).json()
    assert (game["position"], game["undos"]) == (player.opened.json()["position"], 9)


def test_a_tag_is_no_term_and_stays_as_it_began(keyed):
    named, tag = {"name": "tagged", "player": "p"}, '"é\n\0😀' + "x" * 59
    first = Playing(keyed, **named, tag=tag)
    assert Playing(keyed, **named, tag="other").game["tag"] == first.play("deal")["tag"] == tag
    Playing(keyed, **named | {"player": "q"}, tag=3)
    rows = keyed.get("/v1/games?name=tagged&order=started").json()["games"]
    assert [row["tag"] for row in rows] == [tag, "3"]
    refusal = keyed.post("/v1/games", named | {"player": "r", "tag": first.seed()})
    assert (refusal.status_code, first.seed() in refusal.text) == (422, False)


def test_an_app_gets_another_token_for_a_game(keyed):
    player = Playing(keyed, seed=1)
    player.play("deal")
    assert code_of(player.post("tokens")) == (403, "not_for_a_token")
    answer = keyed.post(f"{player.path}/tokens")
    game = answer.json()
    second = bearing(game.pop("token"))
    assert (answer.status_code, game, second != player.headers) == (201, player.game, True)
    moved = keyed.post(f"{player.path}/moves", {"version": 1, "moves": "deal"}, headers=second)
    assert moved.json() == player.read()


@pytest.mark.parametrize("first_sees_it", [True, False])
def test_copies_of_a_move_agree_though_only_one_can_see_that_it_loses(keyed, first_sees_it):
    player, answers = Playing(keyed, seed=25), []
    moves = random_line(start_of(25), easthaven.Rules(), random.Random(1), 200)
    assert easthaven.replay(25, moves).status == "lost"

    def send(is_stuck):
        held = replace(games_of_the_shop(keyed), is_stuck=is_stuck)
        answers.append(held.change(player.id, lambda referee, game: referee.move(game, 0, moves)))

    def be_overtaken(*_):
        send(lambda *_: first_sees_it)
        return not first_sees_it

    send(be_overtaken)
    states = [player.read()["state"], *(answer.game.state for answer in answers)]
    assert states == ["lost" if first_sees_it else "playing"] * 3


def test_ten_copies_of_a_move_whose_check_is_costly_get_one_answer(service):
    game = reference("costly_checks.json")["stuck"]
    player = Playing(service, **{name: value for name, value in game.items() if name != "moves"})

    def send(_):
        url, body = f"{service.url}{player.path}/moves", {"version": 0, "moves": game["moves"]}
        return requests.post(url, json=body, headers=player.headers, timeout=60).json()

    with ThreadPoolExecutor(10) as pool:
        answers = list(pool.map(send, range(10)))
    assert answers == [player.read()] * 10


def test_a_lost_game_can_be_taken_up_again(service):
    player = Playing(service, seed=25, undo=True)
    table = start_of(25)
    for move in random_line(table, easthaven.Rules(), random.Random(1), 200):
        if player.play([move])["state"] == "lost":
            break
    lost = player.game
    assert (lost["state"], lost["seconds"] > 0) == ("lost", True)
    assert easthaven.replay(25, lost["moves"]).status == "lost"
    game = player.post("undo").json()
    assert (game["state"], game["ended"], game["seconds"]) == ("playing", None, None)
    assert player.play(lost["moves"][-1:])["started"] == lost["started"]
    assert player.game["seconds"] > lost["seconds"]


def test_of_racing_requests_one_is_played(service):
    player = Playing(service, seed=1, rules="open", hints=True)

    def send(request):
        route, body = request
        url = f"{service.url}{player.path}/{route}"
        return requests.post(url, json={"version": 0} | body, headers=player.headers, timeout=60)

    lines = [["deal"] * count for count in (1, 2, 3, 4)] * 3
    with ThreadPoolExecutor(16) as pool:
        answers = list(
            pool.map(send, [("hints", {})] * 4 + [("moves", {"moves": m}) for m in lines])
        )
    game = player.read()
    assert [answer.ok for answer in answers[4:]] == [line == game["moves"] for line in lines]
    assert (game["version"], game["hints"]) == (1, sum(answer.ok for answer in answers[:4]))


def test_the_limit_on_moves_counts_those_undone_and_looks_at_no_card(service):
    player = Playing(service, table="KS" + "\n:" * 6, undo=True)
    player.play(["KS-2", "KS-1"] * 4999 + ["KS-2"])
    player.post("undo")
    refusal = player.post("moves", moves=["AS-1", "KS-2"])
    assert (refusal.status_code, "room for 1 more" in refusal.json()["detail"]) == (422, True)
    assert player.play(["KS-F"])["state"] == "won"


def test_games_that_differ_only_in_unseen_cards_give_the_same_answers(service):
    def transcript(deck, rules, moves, guess):
        player = Playing(
            service, deck=deck, rules=rules.as_dict(), undo=True, hints=True, player="p"
        )
        answers = [player.game, player.play([*moves, guess]), player.post("hints").json()]
        answers += [
            player.play([f"{guess[:2]}-F"]),
            player.play(["1-2x40"]),
            player.post("undo").json(),
        ]
        answers += [player.resign(), player.post("undo").json()]
        passing = dict.fromkeys(["id", "started", "ended", "seconds"])
        return [answer | passing for answer in answers]

    for seed, rules in enumerate(ALL_RULES):
        chance, table = random.Random(seed), start_of(seed)
        moves = random_line(table, rules, chance, seed)
        piles = zip(table.columns, table.hidden, strict=True)
        unseen = [card for column, hidden in piles for card in column[:hidden]] + [*table.stock]
        swapped = dict(zip(unseen, unseen[1:] + unseen[:1], strict=True))
        deck, guess = easthaven.deal(seed).deck, f"{unseen[0]}-1"
        ours = transcript(deck, rules, moves, guess)
        assert ours == transcript([swapped.get(card, card) for card in deck], rules, moves, guess)
        assert not [card for card in unseen[1:] if f'"{card}"' in json.dumps(ours)]


def test_a_busy_service_plays_a_move_whose_check_would_be_costly(service):
    game = reference("costly_checks.json")["stuck"]
    app = create_app(Settings(redis_url=service.redis_url))
    client, line = app.test_client(), app.extensions["easthaven"].line_for_checks
    start = {name: value for name, value in game.items() if name != "moves"}

    def play_a_new_game():
        player, body = Playing(service, **start), {"version": 0, "moves": game["moves"]}
        return client.post(f"{player.path}/moves", json=body, headers=player.headers).json

    with ExitStack() as full:
        while full.enter_context(line.one_for("127.0.0.1")):
            pass
        assert client.post("/v1/replays", json=game).status_code == 429
        busy = play_a_new_game()
    idle = play_a_new_game()
    assert (busy["position"], busy["state"], idle["state"]) == (idle["position"], "playing", "lost")


def test_a_review_shows_the_games_id_and_not_its_cards(keyed):
    player = Playing(keyed, seed="secret-2", rules="open")
    player.play(["deal"] * 5)
    job = keyed.post("/v1/reviews?wait=30", {"game": player.id})
    assert job.json()["result"] == easthaven.review("secret-2", "deal " * 5, rules="open").as_dict()
    assert (job.json()["request"]["game"], "secret" in job.text) == (player.id, False)
    assert keyed.post("/v1/reviews", {"game": player.id, "rules": "open"}).status_code == 422
    assert keyed.post("/v1/reviews", {"game": "0" * 24}).status_code == 404


def test_a_game_outlasts_a_kill_a_full_store_and_a_backup(tmp_path):
    named = {"name": "kept", "player": "p", "rules": "open"}
    with Service(tmp_path / "first", workers=0, EASTHAVEN_STORE_LIMIT="1MB") as service:
        first, second = Playing(service, **named), Playing(service, **named)
        eventually(lambda: not service.post("/v1/surveys", {"seeds": ["x" * 60] * 4000}).ok)
        assert service.post("/v1/games", {}).status_code == 503
        game = first.play(["deal"])
        for process in service.processes("redis-server"):
            process.kill()
        eventually(lambda: second.read() == game)
        standings = service.get("/v1/games?name=kept").json()
    assert (
        run("store", "backup", tmp_path / "backup", "--data-dir", service.data_dir).returncode == 0
    )
    service = first.service = second.service = LocalService(tmp_path / "second", workers=0)
    assert (
        run("store", "restore", tmp_path / "backup", "--data-dir", service.data_dir).returncode == 0
    )
    with service:
        assert first.read() == second.read() == Playing(service, **named).game == game
        assert service.get("/v1/games?name=kept").json() == standings
        assert service.get("/v1/games?name=kept&player=p").json() == standings
        assert service.post("/v1/games", named | {"player": "q", "undo": True}).status_code == 409
        patterns = ("easthaven:game:*", "easthaven:*:standings:*", "easthaven:*:player:*")
        lives = [service.redis.ttl(service.redis.keys(pattern)[0]) for pattern in patterns]
        assert min(lives) > 89 * 86_400
