"""How often hints go round in a circle for one who plays a single move and then asks again.

python -m checks.circles [RULES]...
"""

from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial

import click

from easthaven.analysis.fair_play import play_out
from easthaven.rules.options import PRESETS, Rules, parse_rules
from easthaven.rules.seeds import start_of
from harness.players import CIRCLE, one_move_at_a_time
from harness.report import print_table


def both_ways(rules: Rules, seed: int) -> tuple[str, bool]:
    start = start_of(str(seed))
    return one_move_at_a_time(start.copy(), rules), play_out(start, rules)[0]


@click.command()
@click.argument("rules", nargs=-1)
@click.option("--games", default=3000)
@click.option("--first-seed", default=1)
def main(rules: tuple[str, ...], games: int, first_seed: int) -> None:
    rows, seeds = [], range(first_seed, first_seed + games)
    for name in rules or PRESETS:
        with ProcessPoolExecutor() as pool:
            played = list(pool.map(partial(both_ways, parse_rules(name)), seeds, chunksize=10))
        endings = Counter(ending for ending, _ in played)
        rows.append([f"`{name}`", endings[CIRCLE], endings["won"], sum(won for _, won in played)])
    print_table([f"of {games:,} games", CIRCLE, "won", "won with whole lines"], rows)


if __name__ == "__main__":
    main()
