"""Clients that call every route at random, and check each answer."""

import json
import random
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from http.client import HTTPConnection
from typing import Any

import easthaven
from easthaven.player.hints import hint

SEEDS = 2000
solved = cache(easthaven.solve)


class Client:
    def __init__(self, address: str, number: int) -> None:
        self.connection = HTTPConnection(address, timeout=60)
        self.chance = random.Random(number)
        self.tally: Counter[str] = Counter()

    def call(self, method: str, path: str, body: object = None) -> Any:
        self.connection.request(method, path, None if body is None else json.dumps(body))
        answer = self.connection.getresponse()
        text = answer.read().decode()
        self.tally["answers"] += 1
        self.tally["5xx"] += answer.status >= 500
        return json.loads(text) if answer.headers.get_content_type() == "application/json" else text

    def result(self, kind: str, body: object) -> Any:
        job = self.call("POST", f"/v1/{kind}?wait=30", body)
        while job["state"] in ("queued", "running"):
            job = self.call("GET", f"/v1/{kind}/{job['id']}?wait=30")
        return job["result"] | {"id": job["id"]}

    def errand(self) -> bool:
        """Does one thing that a user might, and says whether the answers were right."""
        seed = f"mix-{self.chance.randrange(SEEDS)}"
        deal, game = easthaven.deal(seed), {"seed": seed, "rules": "loose"}
        match self.chance.randrange(10):
            case 0:
                return self.call("GET", f"/v1/deals/{seed}") == deal.as_dict()
            case 1 | 2:
                moves = solved(seed, rules="loose").solution
                return self.call("POST", "/v1/replays", game | {"moves": moves})["status"] == "won"
            case 3:
                wanted = solved(seed, rules="loose").solution
                told = self.result("solves", game)["solution"]
                stored = self.call("GET", f"/v1/verdicts/{seed}?rules=loose")["solution"]
                return told == stored == wanted
            case 4:
                answer = self.call("POST", "/v1/hints", {"position": deal.position})
                return answer["moves"] == hint(deal.position, easthaven.Rules())
            case 5:
                result = self.result("reviews", game)
                return result["solution"] == solved(seed, rules="loose").solution
            case 6:
                result = self.result("surveys", {"count": 3, "prefix": f"{seed}-", "budget": 999})
                rows = self.call("GET", f"/v1/surveys/{result['id']}/deals").splitlines()
                return result["deals"] == len(rows) == 3
            case 7:
                request = {"winnable": True, "name": seed, "rules": "loose"}
                return self.call("POST", "/v1/deals", request) == self.call(
                    "POST", "/v1/deals", request
                )
            case 8:
                job = self.call("POST", "/v1/surveys", {"count": 5, "rules": "loose"})
                return self.call("DELETE", f"/v1/surveys/{job['id']}")["state"] in (
                    "cancelled",
                    "done",
                )
        pages = ["/", "/docs", "/healthz", "/readyz", "/metrics", "/openapi.json", "/v1/rules"]
        return bool(self.call("GET", self.chance.choice(pages)))

    def run(self, until: float) -> Counter[str]:
        while time.monotonic() < until:
            try:
                self.tally["wrong"] += not self.errand()
            except (TypeError, KeyError):  # a problem, where an answer was due
                self.tally["wrong"] += 1
        self.connection.close()
        return self.tally


def mix(url: str, clients: int, seconds: float) -> Counter[str]:
    until, total = time.monotonic() + seconds, Counter[str]()
    with ThreadPoolExecutor(clients) as threads:
        address = url.removeprefix("http://")
        for tally in threads.map(lambda n: Client(address, n).run(until), range(clients)):
            total.update(tally)
    return total
