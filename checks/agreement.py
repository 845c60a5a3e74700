"""The search against one with no shortcuts, on many tables under every rule set.

python -m checks.agreement --count 150000
"""

import random
from collections import Counter
from itertools import count

import click

from easthaven.rules.game import play
from easthaven.rules.options import ALL_RULES, PRESETS, Rules
from easthaven.rules.table import Table
from easthaven.solver.search import search
from harness.agreement import compare
from harness.tables import random_line, small_table, start_of


def astray(seed: str, rules: Rules) -> Table:
    """A real game that follows a solution for a while and then wanders off."""
    chance = random.Random(seed)
    table = start_of(seed)
    solution = search(table, rules, 2000).solution or search(table, PRESETS["open"], 2000).solution
    play(table, rules, (solution or [])[: chance.randint(10, 50)])
    random_line(table, rules, chance, chance.randint(0, 12))
    return table


@click.command()
@click.option("--count", "wanted", default=150_000, help="Tables that the plain search decides.")
def main(wanted: int) -> None:
    tally: Counter[tuple[bool, str]] = Counter()
    too_large = disagreements = 0
    for number in count():
        rules = ALL_RULES[number % len(ALL_RULES)]
        seed = f"agreement-{number}"
        table = astray(seed, rules) if number // len(ALL_RULES) % 3 == 0 else small_table(seed)
        verdicts = compare(table, rules)
        if verdicts is None:
            too_large += 1
            continue
        if verdicts[0] != verdicts[1]:
            disagreements += 1
            print(f"DISAGREE {rules}: {table}: plain {verdicts[0]}, ours {verdicts[1]}", flush=True)
        tally[bool(table.stock), verdicts[0]] += 1
        if tally.total() == wanted:
            break
    for (has_stock, verdict), number in sorted(tally.items()):
        print(f"{number:8,} {verdict}, {'with' if has_stock else 'without'} stock")
    print(f"{wanted:,} compared, {disagreements} disagree, {too_large:,} more too large to exhaust")
    raise SystemExit(bool(disagreements))


if __name__ == "__main__":
    main()
