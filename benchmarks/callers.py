"""How fast jobs finish when each has a caller of its own, compared with one caller's.

python -m benchmarks.callers [--jobs N]
"""

import tempfile
import time
from pathlib import Path
from statistics import median

import click

from easthaven.analysis.games import SearchRequest
from easthaven.jobs.records import QUEUED, Caller, Jobs
from easthaven.jobs.searches import SolveJob
from easthaven.jobs.sweeper import Sweeper
from easthaven.rules.options import parse_rules
from easthaven.store import Store
from harness.report import print_table
from harness.service import Service, eventually

ROUNDS = 3


def measure(count: int, callers: int) -> tuple[float, float]:
    """Gives the jobs finished in a second by two workers, and the seconds of a sweep before."""
    with (
        tempfile.TemporaryDirectory() as folder,
        Service(Path(folder), workers=0, EASTHAVEN_LOG_LEVEL="warning") as service,
    ):
        jobs = Jobs(Store.at(service.redis_url))
        for number in range(count):
            request = SearchRequest(f"easy-{number}", rules=parse_rules("loose"), budget=1000)
            jobs.submit(SolveJob, request, Caller("default", f"caller-{number % callers}", count))
        began = time.perf_counter()
        Sweeper(jobs).sweep()
        sweep = time.perf_counter() - began

        def waiting() -> int:
            return jobs.store.redis.zcard(f"easthaven:jobs:everyone:{QUEUED}:solve")

        with service.more_workers(2):
            eventually(lambda: waiting() < count)
            began = time.perf_counter()
            eventually(lambda: not waiting(), seconds=600)
            return count / (time.perf_counter() - began), sweep


@click.command()
@click.option("--jobs", "count", default=2000, show_default=True)
def main(count: int) -> None:
    rounds = [(measure(count, 1), measure(count, count)) for _ in range(ROUNDS)]
    rows = [
        (
            f"{callers:,}",
            f"{median(each[side][0] for each in rounds):.0f}",
            f"{median(each[side][0] / each[0][0] for each in rounds):.2f}",
            f"{1000 * median(each[side][1] for each in rounds):.0f} ms",
        )
        for side, callers in enumerate((1, count))
    ]
    print_table(["callers", "jobs a second", "compared with one caller", "a sweep"], rows)


if __name__ == "__main__":
    main()
