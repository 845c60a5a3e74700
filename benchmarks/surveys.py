"""What surveys and chosen deals cost, on a service with two workers.

python -m benchmarks.surveys [--against COMMIT]
"""

import random
import time
from collections.abc import Callable, Iterator
from itertools import count
from statistics import median
from typing import Any

import click

import easthaven
from benchmarks.release import against_option, served
from harness.report import print_table
from harness.service import Service

ROUNDS = 6
DEALS = 30_000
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


def lost_games(prefix: str, how_many: int) -> list[dict[str, Any]]:
    """Gives games of random moves that end with no way to win."""
    chance, games = random.Random(prefix), []
    for number in count():
        game = easthaven.Game(seed := f"{prefix}{number}")
        while game.legal_moves and len(game.moves) < 40:
            game.play(chance.choice(game.legal_moves))
        if easthaven.solve(seed, game.moves, budget=1000).verdict == "unwinnable":
            games.append({"seed": seed, "moves": list(game.moves)})
        if len(games) == how_many:
            break
    return games


def to_the_last_row(service: Service, body: dict[str, Any]) -> None:
    job = service.ended(location := service.submit("surveys", body), seconds=900)
    assert service.get(f"{location}/deals").text.count("\n") == job["progress"]["total"]


def splits(services: dict[str, Service]) -> Rows:
    """Each round has new seeds, so no verdict is stored already."""
    service, in_turn = services[""], list(services.items())

    def reviews(prefix: str) -> dict[str, float]:
        games = lost_games(prefix, 2500)
        alone = seconds(lambda: [easthaven.review(**game, fair=False) for game in games])
        body = {"question": "review", "games": games, "fair": False}
        return {"": seconds(to_the_last_row, service, body) / (alone / 2)}

    def ratings(prefix: str) -> dict[str, float]:
        alone = seconds(lambda: [easthaven.rate(f"{prefix}{n}") for n in range(1, 701)])
        body = {"question": "rate", "count": 700, "prefix": prefix}
        return {"": seconds(to_the_last_row, service, body) / (alone / 2)}

    def solves(prefix: str) -> dict[str, float]:
        seeds = [f"{prefix}{number}" for number in range(1, DEALS + 1)]
        alone = seconds(lambda: [easthaven.solve(seed, rules="open").verdict for seed in seeds])
        body = {"rules": "open", "count": DEALS, "prefix": prefix}
        in_turn.reverse()
        return {name: seconds(to_the_last_row, each, body) / (alone / 2) for name, each in in_turn}

    # The solves come first, while the two commits' stores hold the same.
    for what, measure in {
        f"{DEALS:,} `open` deals solved": solves,
        "2,500 lost games reviewed with `fair: false`": reviews,
        "700 deals rated": ratings,
    }.items():
        rounds = [measure(f"{measure.__name__}{number}-") for number in range(ROUNDS)]
        for name in sorted(rounds[0]):
            ratio = median(each[name] for each in rounds)
            yield f"{what}{name}, compared with a perfect split", f"{ratio:.2f} times"


def costs(service: Service) -> Rows:
    before = service.redis.info()
    wall = seconds(service.result, "surveys", {"rules": "open", "count": DEALS, "prefix": "cost"})
    after = service.redis.info()

    def each(figure: str) -> float:
        return (after[figure] - before[figure]) / DEALS

    cpu = 1e6 * (each("used_cpu_sys") + each("used_cpu_user"))
    yield "`open` deals solved a second by each worker", f"{DEALS / wall / 2:.0f}"
    yield "Redis memory for each deal, verdict included", f"{each('used_memory'):.0f} bytes"
    yield "Redis commands for each deal", f"{each('total_commands_processed'):.1f}"
    yield "Redis processor time for each deal", f"{cpu:.0f} µs"


def streaming(service: Service) -> Rows:
    def memory_while_streaming(rows: int) -> int:
        body = {"question": "review", "count": rows, "budget": 300, "fair": False}
        service.ended(location := service.submit("surveys", body), seconds=900)
        processes = service.processes("gunicorn")
        chunks = service.get(f"{location}/deals", stream=True).iter_content(2**16)
        return max(sum(each.memory_info().rss for each in processes) for _ in chunks)

    few, many = memory_while_streaming(5000), memory_while_streaming(100_000)
    yield (
        "the API's memory for 100,000 rows of reviews, compared with 5,000",
        f"{many / few:.2f} times",
    )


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


@click.command()
@against_option
def main(against: str | None) -> None:
    with served(against) as services:
        rows = list(splits(services))
    with served(None) as services:
        ours = services[""]
        rows += [*costs(ours), *streaming(ours), *waits(ours)]
    print_table(["figure", "measured"], rows)


if __name__ == "__main__":
    main()
