"""How long it takes one core to find a deal of each grade, under each of the rule sets.

python -m benchmarks.grades [RULES]...
"""

import time
from concurrent.futures import ProcessPoolExecutor
from itertools import count, repeat

import click

from easthaven.analysis.deals import DealSearch, win_if_wanted
from easthaven.analysis.ease import DIFFICULTIES, grades_under
from easthaven.rules.options import ALL_RULES, Rules, parse_rules
from easthaven.rules.seeds import start_of
from harness.report import print_table

ENOUGH_DEALS = 10


def mean_time(rules: Rules, grade: str, most_seconds: float) -> str:
    began, found = time.process_time(), 0
    for number in count():
        start = start_of(f"grades-{number}")
        found += bool(win_if_wanted(start, DealSearch(rules, grade), lambda: None))
        seconds = time.process_time() - began
        if found == ENOUGH_DEALS or seconds > most_seconds:
            break
    figure = f"{seconds / found:.2f} s" if found else f"over {most_seconds:.0f} s"
    return figure if grade in grades_under(rules) else f"{figure}, refused"


def row_for(rules: Rules, most_seconds: float) -> list[str]:
    return [f"`{rules}`", *(mean_time(rules, grade, most_seconds) for grade in DIFFICULTIES)]


@click.command()
@click.argument("rules", nargs=-1)
@click.option("--seconds", default=10.0, help="The most to spend on each grade of each rule set.")
def main(rules: tuple[str, ...], seconds: float) -> None:
    rule_sets = list(map(parse_rules, rules)) or ALL_RULES
    with ProcessPoolExecutor() as pool:
        print_table(["rules", *DIFFICULTIES], pool.map(row_for, rule_sets, repeat(seconds)))


if __name__ == "__main__":
    main()
