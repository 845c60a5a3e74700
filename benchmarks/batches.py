"""Replays in batches beside replays one at a time. Needs `wrk`.

python -m benchmarks.batches
"""

import json
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import count, islice
from pathlib import Path
from statistics import median
from typing import Any

import requests

import easthaven
from benchmarks.load import rate_of_script
from benchmarks.surveys import Rows
from harness.report import print_table
from harness.service import APPS, LAB, SHOP, Service
from harness.tables import reference

ROUNDS = 3
BATCH = "/v1/replays/batch"
# More than the service remembers the decks of.
GAMES = 3000

SCRIPT = """
local bodies, turn = {%s}, 0
request = function()
  turn = turn + 1
  return wrk.format("POST", nil, nil, bodies[turn %% #bodies + 1])
end
"""


def won_games() -> list[dict[str, Any]]:
    solved = ((seed, easthaven.solve(seed, rules="open").solution) for seed in count(1))
    won = ({"seed": str(seed), "rules": "open", "moves": moves} for seed, moves in solved if moves)
    return list(islice(won, GAMES))


def under_load(service: Service, path: str, bodies: list[Any]) -> float:
    listed = ",".join(f"[==[{json.dumps(body)}]==]" for body in bodies)
    return rate_of_script(service.url + path, SCRIPT % listed, service.folder, seconds=6)


def in_a_loop(service: Service, path: str, bodies: list[Any]) -> float:
    began = time.perf_counter()
    for body in bodies:
        assert service.post(path, body).json()
    return len(bodies) / (time.perf_counter() - began)


def speed(service: Service) -> Rows:
    games = won_games()
    batches = [{"games": games[first : first + 1000]} for first in range(0, GAMES, 1000)]
    for client, rate in {"one Python client": in_a_loop, "16 connections": under_load}.items():
        rounds = [
            (1000 * rate(service, BATCH, batches), rate(service, "/v1/replays", games))
            for _ in range(ROUNDS)
        ]
        ratio, each_second = median(a / b for a, b in rounds), median(a for a, _ in rounds)
        yield (
            f"won games a second in batches of 1,000, over one at a time: {client}",
            f"{ratio:.1f} times ({each_second:,.0f})",
        )


def beside_the_costliest(service: Service) -> Rows:
    """Sixteen batches at once, of games that each need the longest check for `lost`."""
    body = {"games": [reference("costly_checks.json")["stuck"]] * 1000}
    options: dict[str, Any] = {"json": body, "headers": SHOP, "timeout": 60}
    with ThreadPoolExecutor(16) as pool:
        sent = [pool.submit(requests.post, service.url + BATCH, **options) for _ in range(16)]
        waits = []
        while not all(each.done() for each in sent):
            answer = service.post("/v1/replays", {"seed": 1}, headers=LAB)
            answer.raise_for_status()
            waits.append(1000 * answer.elapsed.total_seconds())
            time.sleep(0.02)
    slowest = max(each.result().elapsed.total_seconds() for each in sent)
    yield "the slowest of 16 costliest batches", f"{slowest:.0f} s"
    yield (
        "another caller's replay meanwhile",
        f"{median(waits):.0f} ms; {max(waits):.0f} ms at most",
    )


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        with Service(Path(folder), workers=0) as service:
            rows = list(speed(service))
        with Service(Path(folder), workers=0, EASTHAVEN_API_KEYS=APPS) as service:
            rows += beside_the_costliest(service)
    print_table(["figure", "measured"], rows)


if __name__ == "__main__":
    main()
