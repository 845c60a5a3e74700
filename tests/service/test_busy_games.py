"""One held game's costly requests keep no other game from its own."""

from concurrent.futures import ThreadPoolExecutor

import easthaven
from easthaven.api.factory import create_app
from easthaven.api.http.context import Slots
from easthaven.config import Settings
from easthaven.store.busy_games import alone_at_work
from easthaven.store.keys import BUSY
from harness.games import Playing, at_a_costly_hint
from harness.service import eventually
from harness.tables import reference


def hint_from(app, game):
    body = {"version": game.game["version"]}
    return app.test_client().post(f"{game.path}/hints", json=body, headers=game.headers)


def test_a_games_flood_waits_outside_its_apps_line(service):
    app = create_app(Settings(redis_url=service.redis_url))
    app.extensions["easthaven"].line_for_checks = Slots(for_a_caller=2)
    flooded, other = at_a_costly_hint(service), at_a_costly_hint(service)
    with ThreadPoolExecutor(12) as clients:
        with alone_at_work(service.redis, flooded.id):
            flood = [clients.submit(hint_from, app, flooded) for _ in range(12)]
            eventually(lambda: any(each.done() for each in flood))
        assert hint_from(app, other).status_code == 200
    answers = [each.result() for each in flood]
    assert {"this game" in each.json["detail"] for each in answers if each.status_code != 200} == {
        True
    }
    assert flooded.read()["hints"] == sum(each.status_code == 200 for each in answers) > 0
    assert not service.redis.keys(f"{BUSY}*")


def test_a_game_at_work_in_another_process_is_refused_a_hint_and_never_a_move(service):
    stuck = reference("costly_checks.json")["stuck"]
    hinted, other = at_a_costly_hint(service), at_a_costly_hint(service)
    moved = Playing(service, **{name: stuck[name] for name in stuck.keys() - {"moves"}})
    with alone_at_work(service.redis, hinted.id), alone_at_work(service.redis, moved.id):
        assert service.redis.ttl(BUSY + hinted.id) > 0
        assert hinted.post("hints").json()["code"] == "too_busy"
        assert other.post("hints").ok
        assert moved.play(stuck["moves"])["position"] == easthaven.replay(**stuck).position
    assert hinted.post("hints").ok
