"""How long small work takes beside large loads, on a service with two workers.

python -m benchmarks.fairness [--only WORD]
"""

import json
import socket
import tempfile
import threading
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from itertools import count
from pathlib import Path
from statistics import median
from typing import Any

import click
import psutil
import requests

from harness.report import print_table
from harness.service import ENDLESS, Service
from harness.tables import reference

GREEDY, OTHER = ({"Authorization": f"Bearer {key}"} for key in ("greedy", "other"))
MOST = {"rules": "one_card", "budget": 10_000_000}
SLOWEST_GRADE = {"rules": "move=one_card,deal=no_spaces", "difficulty": "hard"}
SAMPLES = 21
numbers = count()

Load = Callable[[Service, ExitStack], None]
Probe = Callable[[Service, dict[str, str]], bool]


@contextmanager
def fresh_service() -> Iterator[Service]:
    settings = {"EASTHAVEN_API_KEYS": "greedy,other", "EASTHAVEN_LOG_LEVEL": "warning"}
    with tempfile.TemporaryDirectory() as folder, Service(Path(folder), **settings) as service:
        service.session.headers.update(GREEDY)
        yield service


def connected(service: Service, stack: ExitStack) -> socket.socket:
    port = int(service.url.rpartition(":")[2])
    return stack.enter_context(socket.create_connection(("127.0.0.1", port)))


def request_text(line: str, body: str = "") -> bytes:
    headers = f"Host: x\r\nAuthorization: Bearer greedy\r\nContent-Length: {len(body)}"
    return f"{line} HTTP/1.1\r\n{headers}\r\n\r\n{body}".encode()


def solves(service: Service, _: ExitStack) -> None:
    for number in range(300):
        service.post("/v1/solves", MOST | {"seed": f"load-{number}"}).raise_for_status()


def reviews(service: Service, _: ExitStack) -> None:
    rules = {"move": "one_card", "space": "any", "deal": "any_time"}
    for number in range(100):
        service.submit("reviews", MOST | {"rules": rules, "seed": number, "moves": "deal " * 2})


def grades(service: Service, stack: ExitStack) -> None:
    stop = threading.Event()
    stack.callback(stop.set)

    def ask() -> None:
        with suppress(requests.ConnectionError):
            while not stop.is_set():
                requests.post(f"{service.url}/v1/deals", json=SLOWEST_GRADE, headers=GREEDY)

    for _ in range(20):
        threading.Thread(target=ask, daemon=True).start()


def surveys(service: Service, _: ExitStack) -> None:
    for number in range(5):
        service.submit("surveys", MOST | {"count": 1_000_000, "prefix": f"load-{number}-"})


def waits(service: Service, stack: ExitStack) -> None:
    """For a job that is queued behind others that fill the workers."""
    *_, location = (service.submit("solves", ENDLESS | {"moves": "deal " * n}) for n in (0, 0, 0))
    for _ in range(800):
        connected(service, stack).sendall(request_text(f"GET {location}?wait=30"))


def job_ends(service: Service, caller: dict[str, str], kind: str, body: dict[str, Any]) -> bool:
    return service.post(f"/v1/{kind}?wait=30", body, headers=caller).status_code == 200


def easy_solve(service: Service, caller: dict[str, str]) -> bool:
    return job_ends(service, caller, "solves", {"seed": f"easy-{next(numbers)}", "rules": "loose"})


def winnable_deal(service: Service, caller: dict[str, str]) -> bool:
    return service.post("/v1/deals", {"winnable": True}, headers=caller).ok


def small_survey(service: Service, caller: dict[str, str]) -> bool:
    body = {"count": 10, "prefix": f"easy-{next(numbers)}-", "rules": "loose"}
    return job_ends(service, caller, "surveys", body)


SMALL = {"an easy solve": easy_solve, "a winnable deal": winnable_deal}
CASES: dict[str, tuple[Load, dict[str, Probe]]] = {
    "none": (lambda *_: None, SMALL | {"a survey of 10 easy deals": small_survey}),
    "300 large solves": (solves, SMALL),
    "100 large reviews": (reviews, SMALL),
    "20 clients asking for the slowest grade": (grades, SMALL),
    "5 large surveys of a million deals": (surveys, {"a survey of 10 easy deals": small_survey}),
    "800 requests with `?wait=30`": (waits, SMALL),
}


def beside(name: str) -> Iterator[tuple[str, ...]]:
    """Takes the probes and callers in turns, from five seconds after the load begins."""
    load, probes = CASES[name]
    samples: dict[tuple[str, str], list[float]] = {}
    with fresh_service() as service, ExitStack() as stack:
        began = time.monotonic()
        load(service, stack)
        time.sleep(max(0, began + 5 - time.monotonic()))
        for _ in range(SAMPLES):
            for what, probe in probes.items():
                for who, caller in (("other", OTHER), ("same", GREEDY)):
                    started = time.perf_counter()
                    worked = probe(service, caller)
                    taken = time.perf_counter() - started if worked else float("inf")
                    samples.setdefault((what, who), []).append(1000 * taken)
                    time.sleep(0.013)
        is_idle = "easthaven_caller_jobs{" not in service.get("/metrics").text
        assert is_idle == (name == "none"), f"{name}: the load ended too soon"
    for what in probes:
        times = [samples[what, who] for who in ("other", "same")]
        yield (
            name,
            what,
            *(f"{median(each):.0f} ms" for each in times),
            f"{max(map(max, times)):.0f} ms",
        )


def flood(name: str, game: dict[str, Any]) -> tuple[str, ...]:
    """Sends 500 replays at once, and watches `/healthz` and the API's memory until they end."""
    with fresh_service() as service, ExitStack() as stack:
        api: list[psutil.Process] = service.processes("gunicorn")
        idle = peak = sum(process.memory_info().rss for process in api)
        clients = [connected(service, stack) for _ in range(500)]
        statuses: Counter[str] = Counter()

        def replay_all() -> None:
            for client in clients:
                client.sendall(request_text("POST /v1/replays", json.dumps(game)))
            statuses.update(client.recv(12)[9:].decode() for client in clients)

        sender = threading.Thread(target=replay_all)
        sender.start()
        slowest = 0.0
        while sender.is_alive():
            slowest = max(slowest, service.get("/healthz").elapsed.total_seconds())
            peak = max(peak, sum(process.memory_info().rss for process in api))
            time.sleep(0.01)
    answers = ", ".join(
        f"{number} with status {status}" for status, number in sorted(statuses.items())
    )
    return name, f"{slowest:.2f} s", f"{peak / idle:.1f} times", answers


@click.command()
@click.option("--only", default="", help="Just the loads that have this in their name.")
def main(only: str) -> None:
    header = ["load", "small request", "median, another caller", "median, same caller", "slowest"]
    print_table(header, [row for name in CASES if only in name for row in beside(name)])
    print()
    games = reference("costly_checks.json")
    floods = {
        "most cards taken back from the foundations": "undone",
        "stuck, with 200,000 positions to search": "stuck",
    }
    header = ["game", "slowest `/healthz`", "the API's memory, compared with idle", "answers"]
    print_table(header, [flood(name, games[key]) for name, key in floods.items() if only in name])


if __name__ == "__main__":
    main()
