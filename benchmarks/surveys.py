"""What surveys and chosen deals cost, on a service with two workers.

python -m benchmarks.surveys
"""

import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from statistics import median

from benchmarks.report import print_table
from easthaven.rules.options import PRESETS
from easthaven.solver.search import search
from easthaven.solver.verdict import DEFAULT_BUDGET
from tests.support.service import Service
from tests.support.tables import start_of

Rows = Iterator[tuple[str, str]]


def seconds(action: Callable[..., object], *arguments: object) -> float:
    started = time.perf_counter()
    action(*arguments)
    return time.perf_counter() - started


def median_ms(action: Callable[[int], object], times: int, pause: float = 0) -> str:
    samples = []
    for number in range(times):
        time.sleep(pause)
        samples.append(seconds(action, number))
    return f"{1000 * median(samples):.1f} ms"


def speed(service: Service) -> Rows:
    def survey(prefix: str, count: int) -> None:
        service.result("surveys", {"rules": "open", "count": count, "prefix": prefix})

    def alone(prefix: str) -> float:
        tables = [start_of(f"{prefix}{number}") for number in range(1, 3001)]
        return seconds(lambda: [search(t, PRESETS["open"], DEFAULT_BUDGET) for t in tables])

    pairs = [(seconds(survey, prefix, 3000), alone(prefix)) for prefix in "abcde"]
    ratio = median(wall / (single / 2) for wall, single in pairs)
    yield "time for 3,000 deals, compared with a perfect split over two cores", f"{ratio:.1f} times"

    before = service.redis.info()
    large = seconds(survey, "large", 30_000) / 30_000
    after = service.redis.info()
    small = sum(wall for wall, _ in pairs) / (3000 * len(pairs))
    yield (
        "time for each deal in a survey of 30,000, compared with one of 3,000",
        f"{large / small:.1f} times",
    )
    yield "deals a second for each worker", f"{1 / large / 2:.0f}"

    def each(figure: str) -> float:
        return (after[figure] - before[figure]) / 30_000

    cpu = 1e6 * (each("used_cpu_sys") + each("used_cpu_user"))
    yield "Redis memory for each deal, verdict included", f"{each('used_memory'):.0f} bytes"
    yield "Redis commands for each deal", f"{each('total_commands_processed'):.1f}"
    yield "Redis processor time for each deal", f"{cpu:.0f} µs"


def waits(service: Service) -> Rows:
    def winnable_deal(_: int) -> None:
        service.post("/v1/deals", {"winnable": True}).raise_for_status()

    def easy_solve(number: int) -> None:
        service.result("solves", {"seed": f"easy-{number}", "rules": "loose"})

    yield "median time to choose a winnable `classic` deal", median_ms(winnable_deal, 300)
    started = time.perf_counter()
    location = service.submit("surveys", {"count": 1_000_000, "prefix": "million-"})
    yield "time to submit 1,000,000 deals", f"{1000 * (time.perf_counter() - started):.0f} ms"
    yield "median time for an easy solve during that survey", median_ms(easy_solve, 100, 0.037)
    service.delete(location)


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, Service(Path(folder)) as service:
        print_table(["figure", "measured"], [*speed(service), *waits(service)])


if __name__ == "__main__":
    main()
