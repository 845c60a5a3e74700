"""The checking mode at length: every use of a shortcut is held to its claim.

python -m checks.claims --games 3600
"""

from collections import Counter

import click

from easthaven.rules.options import ALL_RULES
from easthaven.solver.shortcuts import passes_for
from harness.claims import Claims
from harness.report import print_table
from harness.tables import small_table, start_of


@click.command()
@click.option("--games", default=3600, help="Half whole deals and half late tables.")
@click.option("--budget", default=2000)
def main(games: int, budget: int) -> None:
    checked: Counter[str] = Counter()
    for number in range(games):
        lap, place = divmod(number, len(ALL_RULES))
        rules, table = ALL_RULES[place], (small_table if lap % 2 else start_of)(f"claims-{number}")
        for shortcuts in passes_for(rules):
            checked += Claims(table, rules, shortcuts).search(budget)
    print_table(["claim", "times it held"], [(name, f"{n:,}") for name, n in checked.items()])


if __name__ == "__main__":
    main()
