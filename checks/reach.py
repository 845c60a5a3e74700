"""The sharper test at length: a search must reach just the positions that a brute force does.

python -m checks.reach --count 30000
"""

from itertools import count

import click

from easthaven.rules.options import ALL_RULES
from harness.reach import reaches_the_same, tight_table


@click.command()
@click.option("--count", "wanted", default=30_000, help="Tables that the brute force exhausts.")
@click.option("--budget", default=20_000, help="For the brute force.")
def main(wanted: int, budget: int) -> None:
    compared, differing, covered = 0, 0, set()
    for number in count():
        rules = ALL_RULES[number % len(ALL_RULES)]
        table = tight_table(f"long-reach-{number}", rules)
        if (same := reaches_the_same(table, rules, budget)) is None:
            continue
        compared, differing = compared + 1, differing + (not same)
        covered.add(rules)
        if not same:
            print(f"DIFFERS under {rules}: {table}", flush=True)
        if compared == wanted:
            break
    print(f"{compared:,} tables compared under {len(covered)} rule sets, {differing} differ")
    raise SystemExit(bool(differing))


if __name__ == "__main__":
    main()
