"""How often the fair player wins, how true its odds are, and how long a hint takes.

python -m benchmarks.odds [RULES]...
"""

from collections import defaultdict
from concurrent.futures import ProcessPoolExecutor
from itertools import repeat
from statistics import fmean, median

import click

from easthaven.rules.options import PRESETS, parse_rules
from harness.players import hints_through
from harness.report import print_table
from harness.tables import start_of

ENOUGH_POSITIONS = 1000  # for a tenth to count


def widest_gap(results: list[tuple[float, bool]]) -> float:
    """Between the mean odds and the share won, in any tenth of the scale."""
    tenths = defaultdict(list)
    for odds, won in results:
        tenths[min(int(10 * odds), 9)].append(won - odds)
    return max((fmean(gaps) for gaps in tenths.values() if len(gaps) >= ENOUGH_POSITIONS), key=abs)


def row_for(name: str, seeds: range) -> list[str]:
    wins, results, seconds = 0, [], []
    for table in map(start_of, seeds):
        hints = list(hints_through(table, parse_rules(name)))
        wins += table.won
        results += [(odds, table.won) for odds, _ in hints]
        seconds += [taken for _, taken in hints]
    timings = [f"{1000 * median(seconds):.1f} ms", f"{1000 * max(seconds):.0f} ms"]
    return [f"`{name}`", f"{wins / len(seeds):.1%}", f"{100 * widest_gap(results):+.1f}", *timings]


@click.command()
@click.argument("rules", nargs=-1)
@click.option("--games", default=10_000)
@click.option("--first-seed", default=1)
def main(rules: tuple[str, ...], games: int, first_seed: int) -> None:
    header = ["rules", "won", "widest gap, in points", "median hint", "slowest hint"]
    seeds = range(first_seed, first_seed + games)
    with ProcessPoolExecutor() as pool:
        print_table(header, pool.map(row_for, rules or PRESETS, repeat(seeds)))


if __name__ == "__main__":
    main()
