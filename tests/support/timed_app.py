"""An API in the test's own process, on a Redis whose clock the test sets."""

import time
from datetime import UTC, datetime
from tempfile import TemporaryFile

from easthaven.api.factory import create_app
from easthaven.config import Settings
from easthaven.contests.held_games import HeldGames
from easthaven.contests.records import Games
from easthaven.contests.referee import Referee
from easthaven.maintenance.backups import Restore, records_in
from easthaven.solver.stuck import is_stuck
from easthaven.store import Store
from easthaven.store.keys import FORMAT_VERSION

FEED = "/v1/games?order=changed"


def in_seconds(seconds):
    return datetime.fromtimestamp(int(time.time()) + seconds, UTC).isoformat()


class TimedApp:
    def __init__(self, url, set_clock=None, keys="shop=key"):
        settings = Settings.from_environment({"REDIS_URL": url, "EASTHAVEN_API_KEYS": keys})
        self.url, self.set_clock, self.store = url, set_clock, Store.at(url, settings)
        self.client, self.redis = create_app(settings).test_client(), self.store.redis
        self.client.environ_base["HTTP_AUTHORIZATION"] = "Bearer key"
        self.held = HeldGames(Games(self.store, settings.api_keys[0].app), 90, is_stuck)

    def start(self, headers=None, **body):
        return self.client.post("/v1/games", json=body, headers=headers).json

    def post(self, game, route, **body):
        body = {"version": game["version"]} | body
        return self.client.post(f"/v1/games/{game['id']}/{route}", json=body).json

    def play(self, game, moves):
        return self.post(game, "moves", moves=moves)

    def read(self, game, part=""):
        return self.client.get(f"/v1/games/{game['id']}{part}").json

    def resign(self, game):
        return self.client.delete(f"/v1/games/{game['id']}").json

    def list(self, **query):
        return self.client.get("/v1/games", query_string=query).json

    def follow(self, path=FEED):
        """Gives the feed's rows up to the first empty page, and that page's `next`."""
        rows = []
        while (page := self.client.get(path).json)["games"]:
            rows, path = rows + page["games"], page["next"]
        return rows, page["next"]

    def accept_and_die(self, game, moves):
        stored, now = self.held.games.get(game["id"])
        accepted = Referee(now, is_stuck).move(stored.game, game["version"], moves).game
        assert accepted.accepted
        assert self.held.games.change(stored, accepted, 90 * 86_400_000)

    def back_up(self):
        return list(records_in(self.redis, FORMAT_VERSION, lambda _: None))

    def restore(self, records):
        with TemporaryFile() as scratch:
            Restore(records, FORMAT_VERSION, scratch).into(self.store, "digest", lambda _: None)
