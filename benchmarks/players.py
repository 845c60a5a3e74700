"""Whether one player who repeats a costly hint gets the other players' requests refused.

python -m benchmarks.players [--api-processes N]
"""

import json
import multiprocessing
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPConnection
from pathlib import Path
from statistics import median

import click

from harness.games import Playing, at_a_costly_hint
from harness.report import print_table
from harness.service import APPS, SHOP, Service

OTHERS = 15
ROUNDS = 4


def ask(connection: HTTPConnection, game: Playing) -> int:
    body = json.dumps({"version": game.game["version"]})
    connection.request("POST", f"{game.path}/hints", body, game.headers)
    with connection.getresponse() as answer:
        answer.read()
        return answer.status


def flood(address: str, game: Playing, connections: int) -> None:
    def repeat() -> None:
        connection = HTTPConnection(address)
        while True:
            ask(connection, game)

    with ThreadPoolExecutor(connections or 1) as threads:
        for _ in range(connections):
            threads.submit(repeat)


def beside(service: Service, connections: int) -> tuple[object, ...]:
    address = service.url.removeprefix("http://")
    flooded, *others = (at_a_costly_hint(service) for _ in range(1 + OTHERS))

    def timed(game: Playing) -> tuple[int, float]:
        with closing(HTTPConnection(address)) as connection:
            started = time.perf_counter()
            return ask(connection, game), time.perf_counter() - started

    # In a process of its own, so that it does not slow the other players' client.
    flooder = multiprocessing.get_context("fork").Process(
        target=flood, args=(address, flooded, connections)
    )
    flooder.start()
    try:
        time.sleep(2)
        with ThreadPoolExecutor(OTHERS) as players:
            answers = [each for _ in range(ROUNDS) for each in players.map(timed, others)]
    finally:
        flooder.kill()
    statuses, times = zip(*answers, strict=True)
    assert bool(flooded.read()["hints"]) == bool(connections), "the flood got no hint"
    refused = f"{len(statuses) - statuses.count(200)} of {len(statuses)}"
    return connections, refused, f"{median(times):.2f} s", f"{max(times):.2f} s"


@click.command()
@click.option("--api-processes", default="", help="As EASTHAVEN_API_PROCESSES.")
def main(api_processes: str) -> None:
    settings = {"EASTHAVEN_API_KEYS": APPS, "EASTHAVEN_API_PROCESSES": api_processes}
    rows = []
    for connections in (0, 20, 40, 200):
        with (
            tempfile.TemporaryDirectory() as folder,
            Service(Path(folder), workers=0, **settings) as service,
        ):
            service.session.headers.update(SHOP)
            rows.append(beside(service, connections))
    print_table(["the flood's connections", "others' hints refused", "median", "slowest"], rows)


if __name__ == "__main__":
    main()
