"""Kills workers and Redis at random under a steady stream of jobs, and counts what is lost.

python -m checks.chaos --kills 60
"""

import random
import tempfile
import threading
import time
from collections import Counter
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import Any

import click
import psutil
import requests

import easthaven
from harness.service import Service, eventually

BUDGET = 20_000
SURVEY_DEALS = 40


def request_for(number: int) -> tuple[str, dict[str, Any]]:
    body = {"rules": "classic", "budget": BUDGET}
    if number % 10 == 0:
        return "surveys", body | {"count": SURVEY_DEALS, "prefix": f"chaos-{number}-"}
    return "solves", body | {"seed": f"chaos-{number}"}


def is_right(job: dict[str, Any]) -> bool:
    request, result = job["request"], job["result"]
    if "seed" in request:
        expected = easthaven.solve(request["seed"], budget=BUDGET)
        return (result["verdict"], result["solution"]) == (expected.verdict, expected.solution)
    seeds = (f"{request['prefix']}{number + 1}" for number in range(SURVEY_DEALS))
    verdicts = Counter(easthaven.solve(seed, budget=BUDGET).verdict for seed in seeds)
    return Counter({name: part["count"] for name, part in result["outcomes"].items()}) == verdicts


def submit_until(stop: threading.Event, url: str, accepted: list[str]) -> None:
    with requests.Session() as session:
        for number in count():
            if stop.wait(0.02):
                return
            kind, body = request_for(number)
            answer = session.post(f"{url}/v1/{kind}", json=body, timeout=30)
            if answer.ok:
                accepted.append(answer.headers["Location"])


def fate_of(service: Service, location: str) -> str:
    if service.get(location).status_code == 404:
        return "lost"
    try:
        job = service.ended(location, seconds=120)
    except AssertionError:
        return "hung"
    if job["state"] != "done":
        return job["state"]
    return "right" if is_right(job) else "wrong"


@click.command()
@click.option("--kills", default=60)
@click.option("--seed", default=1)
def main(kills: int, seed: int) -> None:
    chance, stop = random.Random(seed), threading.Event()
    accepted: list[str] = []
    killed: Counter[str] = Counter()
    with tempfile.TemporaryDirectory() as folder, Service(Path(folder)) as service:
        client = threading.Thread(target=submit_until, args=(stop, service.url, accepted))
        client.start()
        while killed.total() < kills:
            time.sleep(chance.uniform(0.3, 2))
            word = chance.choice(["redis-server", "easthaven_workers", "easthaven_workers"])
            with suppress(IndexError, psutil.NoSuchProcess):
                chance.choice(service.processes(word)).kill()
                killed[word] += 1
        stop.set()
        client.join()
        eventually(lambda: service.get("/readyz").ok)
        fates = Counter(fate_of(service, location) for location in accepted)
    print(f"killed: {dict(killed)}; {len(accepted):,} jobs accepted: {dict(fates)}")
    raise SystemExit(set(fates) != {"right"})


if __name__ == "__main__":
    main()
