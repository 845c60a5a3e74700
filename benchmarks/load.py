"""The service under load, on loopback. Needs `wrk`.

python -m benchmarks.load
"""

import json
import re
import subprocess
import sys
import tempfile
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median

import click
import requests

import easthaven
from benchmarks.surveys import Rows, median_ms
from checks.mixed_clients import Client, mix
from harness.report import print_table
from harness.service import Service, environment, eventually, free_port, listens


@contextmanager
def bare_flask(**settings: str) -> Iterator[str]:
    port = free_port()
    command = [sys.executable, "-m", "gunicorn", "-c", "python:easthaven.runtime.gunicorn_config"]
    with subprocess.Popen(
        [*command, "-b", f"127.0.0.1:{port}", "benchmarks.bare_app:app"],
        env=environment(**settings),
    ) as server:
        try:
            eventually(lambda: listens(port))
            requests.post(f"http://127.0.0.1:{port}/", json={}, timeout=30).raise_for_status()
            yield f"http://127.0.0.1:{port}/"
        finally:
            server.terminate()


def rate(url: str, body: object, folder: Path) -> float:
    return rate_of_script(
        url, f'wrk.method = "POST"\nwrk.body = [==[{json.dumps(body)}]==]', folder
    )


def rate_of_script(url: str, lua: str, folder: Path, seconds: int = 2) -> float:
    script = folder / "post.lua"
    script.write_text(lua)
    command = ["wrk", "-t1", "-c16", f"-d{seconds}s", "--timeout", "30s", "-s", str(script), url]
    report = subprocess.check_output(command, text=True)
    assert "Non-2xx" not in report, report
    return float(re.findall(r"Requests/sec:\s+(\S+)", report)[0])


def throughput(service: Service) -> Rows:
    game = {"seed": "1", "rules": "open"}
    won = game | {"moves": easthaven.solve(**game).solution}
    service.result("solves", game)
    with bare_flask() as bare:
        for name, path, body in [("replays", "replays", won), ("stored verdicts", "solves", game)]:
            # In turns, so that a busy spell of the machine slows both.
            urls = (f"{service.url}/v1/{path}", bare)
            rounds = [[rate(url, body, service.folder) for url in urls] for _ in range(5)]
            ratio = median(ours / theirs for ours, theirs in rounds)
            ours = median(ours for ours, _ in rounds)
            yield (
                f"{name} a second, as a share of the bare route's rate",
                f"{ratio:.2f} ({ours:,.0f})",
            )


def latency(service: Service) -> Rows:
    client = Client(service.url.removeprefix("http://"), 0)

    def solve(number: int) -> None:
        client.result("solves", {"seed": f"new-{number}", "rules": "open"})

    yield "median time to solve a new `open` deal", median_ms(solve, 300, 0.005)


def mixture(service: Service, seconds: int) -> Rows:
    sizes = []

    def measure() -> None:
        ours = [*service.processes("gunicorn"), *service.workers()]
        sizes.append(sum(process.memory_info().rss for process in ours) / 1e6)

    timers = [threading.Timer(seconds * part, measure) for part in (0.25, 0.6, 0.95)]
    for timer in timers:
        timer.start()
    tally = mix(service.url, 64, seconds)
    faults = f"{tally['5xx']} errors and {tally['wrong']} wrong answers in {tally['answers']:,}"
    yield f"64 clients on every route for {seconds} s", faults
    memory = ", ".join(f"{size:.0f}" for size in sizes)
    yield "memory of the API and workers early, midway and late in that run", f"{memory} MB"


@click.command()
@click.option("--seconds", default=60, help="Of mixed load.")
def main(seconds: int) -> None:
    with tempfile.TemporaryDirectory() as folder, Service(Path(folder)) as service:
        rows = [*latency(service), *throughput(service), *mixture(service, seconds)]
    print_table(["figure", "measured"], rows)


if __name__ == "__main__":
    main()
