"""A held game, as its player has it."""

from easthaven.contests.held_games import HeldGames
from easthaven.contests.records import Games
from easthaven.solver.stuck import is_stuck
from easthaven.store import Store
from harness.tables import reference


def games_of_the_shop(service):
    """For a test that must step in between the reads and the writes of one request."""
    return HeldGames(Games(Store.at(service.redis_url), "shop"), 2, is_stuck)


class Playing:
    def __init__(self, service, **body):
        self.service, self.opened = service, service.post("/v1/games", body)
        assert self.opened.ok, self.opened.text
        self.game = self.opened.json()
        self.token, self.id = self.game.pop("token"), self.game["id"]
        self.path = self.opened.headers["Location"]
        self.headers = {"Authorization": f"Bearer {self.token}"}

    def post(self, route, **body):
        body = {"version": self.game["version"]} | body
        answer = self.service.post(f"{self.path}/{route}", body, headers=self.headers)
        if answer.ok and route != "hints":
            self.game = answer.json()
        return answer

    def play(self, moves):
        answer = self.post("moves", moves=moves)
        assert answer.ok, answer.text
        return self.game

    def read(self):
        return self.service.get(self.path, headers=self.headers).json()

    def resign(self):
        return self.service.delete(self.path, headers=self.headers).json()

    def seed(self):
        return self.service.get(f"{self.path}/deal").json()["seed"]


def at_a_costly_hint(service):
    start = dict(reference("costly_checks.json")["hard to hint"])
    moves = start.pop("moves")
    game = Playing(service, **start, hints=True)
    game.play(moves)
    return game
