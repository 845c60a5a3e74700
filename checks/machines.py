"""Restarts six machines one by one under a stream of jobs, and cuts each worker off.

They are Redis with a password, nginx, two APIs and two workers. Needs Linux, `ip` and `nginx`.

python -m checks.machines [--redis-server valkey-server]
"""

import json
import re
import secrets
import sys
import tempfile
import threading
import time
from collections import Counter
from contextlib import ExitStack
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple

import click
import requests

import easthaven
from checks.network import Machine, enter_own_network
from harness.nginx import nginx_command
from harness.report import print_table
from harness.service import EASTHAVEN, eventually

BUDGET = 20_000
SURVEY_DEALS = 60
REVIEWED_GAMES = 8
SECONDS_BETWEEN_JOBS = 0.05
SECONDS_CUT_OFF = 20
SECONDS_BETWEEN_STEPS = 5


class Accepted(NamedTuple):
    stage: str
    location: str


class Stream(threading.Thread):
    """Sends jobs, and asks for named deals, until it is stopped."""

    def __init__(self, url: str, session: requests.Session) -> None:
        super().__init__()
        self.url, self.session, self.stopping = url, session, threading.Event()
        self.stage, self.refused = "", Counter[str]()
        self.accepted: list[Accepted] = []
        self.seeds: dict[str, str] = {}

    def run(self) -> None:
        for number in count():
            if self.stopping.wait(SECONDS_BETWEEN_JOBS):
                return
            kind, body = request_for(number)
            answer = self.session.post(f"{self.url}/v1/{kind}", json=body, timeout=90)
            if not answer.ok:
                self.refused[self.stage] += 1
            elif kind == "deals":
                self.seeds[body["name"]] = answer.json()["seed"]
            else:
                self.accepted.append(Accepted(self.stage, answer.headers["Location"]))


def request_for(number: int) -> tuple[str, dict[str, Any]]:
    name = f"machines-{number}-"
    if number % 10 == 5:
        return "deals", {"name": name}
    if number % 20 == 10:
        return "surveys", {"question": "review", "games": games_of(name), "budget": BUDGET}
    if number % 20 == 0:
        return "surveys", {"count": SURVEY_DEALS, "prefix": name, "budget": BUDGET}
    return "solves", {"seed": name, "budget": BUDGET}


def games_of(name: str) -> list[dict[str, Any]]:
    seeds = [f"{name}{number}" for number in range(REVIEWED_GAMES)]
    return [{"id": seed, "seed": seed, "moves": ["deal"] * 3} for seed in seeds]


def are_right_reviews(rows: list[dict[str, Any]]) -> bool:
    games = games_of(rows[0]["id"].removesuffix("0"))
    expected = easthaven.survey(games=games, question="review", budget=BUDGET, workers=1).rows
    return rows == [{name: row.as_dict()[name] for name in rows[0]} for row in expected]


def agrees(seed: str, verdict: str) -> bool:
    return easthaven.solve(seed, budget=BUDGET).verdict == verdict


def fate_of(session: requests.Session, address: str) -> str:
    answer = session.get(f"{address}?wait=30", timeout=90)
    job = answer.json()
    if answer.status_code == 404:
        return "lost"
    if job["state"] != "done":
        return job["error"]["code"] if job["error"] else job["state"]
    request, result = job["request"], job["result"]
    if "seed" in request:
        wins = easthaven.replay(request["seed"], result["solution"] or ()).status == "won"
        is_right = wins == (result["verdict"] == "winnable")
        return "right" if is_right and agrees(request["seed"], result["verdict"]) else "wrong"
    if request["question"] == "review":
        lines = session.get(f"{address}/deals", timeout=90).text.splitlines()
        return "right" if are_right_reviews(list(map(json.loads, lines))) else "wrong"
    text = session.get(f"{address}/deals", headers={"Accept": "text/csv"}, timeout=90).text
    rows = [line.split(",")[:2] for line in text.split()[1:]]
    counts = Counter({name: part["count"] for name, part in result["outcomes"].items()})
    is_whole = len(rows) == SURVEY_DEALS and counts == Counter(outcome for _, outcome in rows)
    return "right" if is_whole and all(agrees(*row) for row in rows) else "wrong"


class Site:
    def __init__(self, folder: Path, stack: ExitStack, redis_server: str) -> None:
        names = ["redis", "nginx", "api1", "api2", "worker1", "worker2"]
        self.machines = [Machine(name, n, folder, stack) for n, name in enumerate(names, start=2)]
        redis, nginx, *others = self.machines
        self.apis, self.workers, self.url = others[:2], others[2:], f"http://{nginx.address}"
        password, key = secrets.token_hex(), secrets.token_hex()
        durable = ["--appendonly", "yes", "--appendfsync", "always", "--save", ""]
        redis.run(redis_server, "--requirepass", password, *durable)
        nginx.run(*nginx_command(folder, "80", [f"{api.address}:8000" for api in self.apis]))
        self._settings = {
            "REDIS_URL": f"redis://:{password}@{redis.address}",
            "EASTHAVEN_API_KEYS": key,
            "EASTHAVEN_API_PROCESSES": "1",
        }
        self.session = stack.enter_context(requests.Session())
        self.session.trust_env = False
        self.session.headers["Authorization"] = f"Bearer {key}"

    def start(self, machine: Machine) -> None:
        """Stops what runs there first, and returns once it has started."""
        command = ["worker", "--workers", "1"]
        if machine in self.apis:
            command = ["serve", "--host", "0.0.0.0", "--workers", "0"]
        starts = machine.log.read_text().count("Ctrl-C") if machine.log.exists() else 0
        machine.run(*EASTHAVEN, *command, **self._settings)
        eventually(lambda: machine.log.read_text().count("Ctrl-C") > starts)


def go_through_the_stages(site: Site, stream: Stream) -> None:
    def stage(name: str) -> None:
        stream.stage = name
        click.echo(name, err=True)

    stage("all at work")
    stream.start()
    # nginx shuns an API for 10 s after it has failed, so the two are not restarted back to back.
    for machine in (site.apis[0], *site.workers, site.apis[1]):
        time.sleep(SECONDS_BETWEEN_STEPS)
        stage(f"{machine.name} restarted")
        site.start(machine)
    time.sleep(SECONDS_BETWEEN_STEPS)
    # One after the other, so the first must really be at work again.
    for worker in site.workers:
        stage(f"{worker.name} cut off for {SECONDS_CUT_OFF} s, and let back")
        worker.cut_off()
        time.sleep(SECONDS_CUT_OFF)
        ended = worker.log.read_text().count("state=done")
        worker.let_back()
        eventually(lambda w=worker, n=ended: w.log.read_text().count("state=done") > n + 10)


@click.command()
@click.option("--redis-server", default="redis-server", help="Or another, such as valkey-server.")
def main(redis_server: str) -> None:
    enter_own_network()
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        site = Site(folder, stack, redis_server)
        for machine in (*site.apis, *site.workers):
            site.start(machine)
        eventually(lambda: site.session.get(f"{site.url}/readyz", timeout=30).ok)
        stream = Stream(site.url, site.session)
        try:
            go_through_the_stages(site, stream)
        finally:
            stream.stopping.set()
        stream.join()

        fates: dict[str, Counter[str]] = {}
        for stage, location in stream.accepted:
            fates.setdefault(stage, Counter())[fate_of(site.session, site.url + location)] += 1
        changed = sum(
            site.session.post(f"{site.url}/v1/deals", json={"name": name}).json()["seed"] != seed
            for name, seed in stream.seeds.items()
        )
        for machine in site.machines:
            for traceback in re.findall(
                r"^Traceback.*\n(?: .*\n)+.*", machine.log.read_text(), re.M
            ):
                click.echo(f"{machine.name} logged: {traceback}", err=True)

    rows = [(stage, dict(found), stream.refused[stage]) for stage, found in fates.items()]
    print_table(["jobs sent during", "how they ended", "requests refused"], rows)
    print(f"{changed} of {len(stream.seeds)} named deals changed")
    sys.exit(bool(changed) or any(set(found) != {"right"} for found in fates.values()))


if __name__ == "__main__":
    main()
