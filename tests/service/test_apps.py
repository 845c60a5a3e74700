"""Apps that share a service see nothing of each other."""

import json
import re

import pytest

from easthaven.apps import ApiKey
from easthaven.config import Settings, SetupError
from harness.games import Playing
from harness.operations import OPERATIONS
from harness.service import LAB, SHOP, SHOPS_OTHER_KEY
from tests.support.local import run

# These name nothing that is stored, or only verdicts, which are shared.
OF_NO_APP = {
    *("get_rules", "get_deal", "replay", "replay_batch", "hint", "get_verdict"),
    *("submit_solve", "submit_proof", "submit_rating", "submit_survey"),
    *("get_health", "get_readiness", "get_metrics"),
}
JOBS = {
    "solves": {"seed": "of-the-shop"},
    "proofs": {"seed": 25},
    "reviews": {"seed": 25},
    "ratings": {"seed": 25},
    "surveys": {"count": 1},
}


def keys_in(text):
    return Settings.from_environment({"EASTHAVEN_API_KEYS": text}).api_keys


def test_an_item_is_split_at_its_first_equals_sign_unless_only_those_follow():
    keys = keys_in("shop=k1, shop = k2,lab=a=b==,bare,YWJj==,YWJjZA=,default=k3")
    assert [(key.given_name, key.secret) for key in keys] == [
        ("shop", "k1"),
        ("shop", "k2"),
        ("lab", "a=b=="),
        (None, "bare"),
        (None, "YWJj=="),
        (None, "YWJjZA="),
        ("default", "k3"),
    ]
    assert ApiKey("key-of-ann").app == "key-8a696e8308a4"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("s3cret,s3cret", "item 2 has the same key as item 1"),
        ("a=k,b=s3cret,s3cret", "item 3 has the same key as item 2"),
        ("everyone=s3cret", "uses itself"),
        ("unknown=s3cret", "uses itself"),
        ("key-8a696e8308a4=s3cret", "uses itself"),
        ("127.0.0.1=s3cret", "uses itself"),
        ("=s3cret", "no app's name"),
        ("my shop=s3cret", "no app's name"),
        ("s3cret/+=rest", "= in its middle"),
    ],
)
def test_a_bad_item_is_refused_and_not_shown(text, cause):
    with pytest.raises(SetupError, match=cause) as raised:
        keys_in(text)
    assert "s3cret" not in str(raised.value)


def test_every_operation_treats_another_apps_things_as_absent(keyed):
    named = {"name": "apart", "player": "apart-17", "undo": True, "hints": True}
    game = Playing(keyed, **named)
    Playing(keyed, **named | {"player": "apart-18"})
    Playing(keyed, player="apart-17")
    ids = {
        f"/v1/{kind}": keyed.post(f"/v1/{kind}?wait=30", body).json()["id"]
        for kind, body in JOBS.items()
    }
    ids |= {"/v1/games": game.id, "/v1/jobs": ids["/v1/surveys"]}
    queries = ["name=apart", "player=apart-17", "name=apart&player=apart-17"]
    game_lists = [f"/v1/games?{query}" for query in queries]
    game_lists += [keyed.get(f"{path}&limit=1").json()["next"] for path in game_lists[:2]]
    game_lists += ["/v1/games?order=changed&limit=200"]
    job_lists = ["/v1/jobs", keyed.get("/v1/jobs?limit=1").json()["next"]]

    def shown_to(app, paths):
        text = "".join(keyed.get(path, headers=app).text for path in paths)
        return [each for each in [*ids.values(), "apart-1"] if each in text]

    def sees_in_lists(paths):
        assert all(keyed.get(path, headers=LAB).ok for path in paths)
        assert shown_to(SHOP, paths)
        return shown_to(LAB, paths)

    reaches_by_other_means = {
        "list_games": lambda: sees_in_lists(game_lists),
        "list_jobs": lambda: sees_in_lists(job_lists),
        "erase_games": lambda: keyed.delete(game_lists[1], headers=LAB).json() != {"erased": 0},
        "submit_review": lambda: (
            keyed.post("/v1/reviews", {"game": game.id}, headers=LAB).status_code != 404
        ),
        "choose_deal": lambda: (
            keyed.post("/v1/deals", {"name": "apart"}, headers=LAB).json()["seed"] == game.seed()
        ),
    }
    for operation in OPERATIONS:
        if operation.name in reaches_by_other_means:
            assert not reaches_by_other_means[operation.name](), operation.name
        elif operation.name not in {*OF_NO_APP, "start_game"}:
            assert None in operation.in_path.values(), f"how is {operation.name} kept apart?"
            theirs = operation.send(keyed, ids[operation.resource], headers=LAB)
            unknown = "0" * len(ids[operation.resource])
            absent = operation.send(keyed, unknown, headers=LAB)
            assert (theirs.status_code, absent.status_code) == (404, 404), operation.name
            assert len(theirs.text) == len(absent.text)

    # Nor is the other app bound by the contest's terms, or by the player's attempt.
    started = keyed.post("/v1/games", named | {"undo": False}, headers=LAB)
    assert (started.status_code, started.json()["id"] != game.id) == (201, True)
    assert game.read() == game.game


def test_another_app_cannot_cancel_a_job(keyed):
    location = keyed.submit("surveys", {"count": 1_000_000})
    try:
        assert keyed.delete(location, headers=LAB).status_code == 404
        assert keyed.get(location).json()["state"] in ("queued", "running")
    finally:
        assert keyed.delete(location).json()["state"] == "cancelled"


def test_verdicts_are_shared(keyed):
    verdict = keyed.result("solves", {"seed": "for-all-apps"})
    assert keyed.get("/v1/verdicts/for-all-apps", headers=LAB).json() == verdict | {"cached": True}


def test_an_apps_keys_reach_the_same_things_under_its_one_name(keyed):
    named = {"name": "rotated", "player": "p"}
    game, job = Playing(keyed, **named), keyed.post("/v1/proofs?wait=30", {"seed": 25}).json()
    again = keyed.post("/v1/games", named, headers=SHOPS_OTHER_KEY)
    assert (again.status_code, again.json()["id"]) == (200, game.id)
    assert keyed.get(f"/v1/proofs/{job['id']}", headers=SHOPS_OTHER_KEY).json() == job

    for answer in (again, game.post("moves", moves="deal")):
        assert re.search(f"request={answer.headers['X-Request-Id']} .* caller=shop\n", keyed.log)
    options = ["--data-dir", keyed.data_dir, "--caller", "shop", "--id", job["id"], "--json"]
    assert json.loads(run("jobs", *options).stdout)["caller"] == "shop"
    assert "to shop, shop, lab\n" in keyed.log


def test_with_no_keys_a_game_opens_only_to_its_token(service):
    game = Playing(service, name="keyless", player="keyless-17")
    Playing(service, name="keyless", player="keyless-18")
    found = {
        operation.name: operation.send(service, game.id).json()["code"]
        for operation in OPERATIONS
        if operation.resource == "/v1/games" and operation.name != "start_game"
    }
    opened_by_a_token = ("get_game", "play_moves", "undo_move", "hint_in_game", "resign_game")
    assert found == dict.fromkeys(opened_by_a_token, "unauthorized") | dict.fromkeys(
        ("get_deal_of_game", "list_games", "erase_games", "add_token"), "keys_not_set"
    )
    assert service.get(game.path, headers={"Authorization": "Bearer any"}).status_code == 401
    assert service.post("/v1/reviews", {"game": game.id}).json()["code"] == "keys_not_set"
    assert game.read() == game.game

    standings = service.get("/v1/games?name=keyless&limit=1").json()
    assert service.get(standings["next"]).json()["games"][0]["player"] == "keyless-18"
    assert service.get("/v1/games?name=keyless&player=keyless-17").json()["games"]
    by_player = f"after=.{'A' * 22}.moves.00"
    for query in ("name=&player=keyless-17", by_player, "order=changed", "after=changed.1.a.1.a"):
        assert service.get(f"/v1/games?{query}").json()["code"] == "keys_not_set"
    assert service.get(f"/v1/games?name=keyless&{by_player}").status_code == 422
