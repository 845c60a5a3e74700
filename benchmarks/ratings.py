"""What a par saves, what a rating costs, and whether ease foretells a beginner's wins.

python -m benchmarks.ratings [RULES]...
"""

import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from statistics import fmean, median
from typing import Any

import click

from benchmarks.player import beginner_wins
from benchmarks.report import print_table
from easthaven.analysis.deals import effort_of_the_graders
from easthaven.analysis.ease import ease_of
from easthaven.analysis.ratings import rate
from easthaven.rules.options import parse_rules
from easthaven.solver.search import search
from easthaven.solver.verdict import DEFAULT_BUDGET
from tests.support.tables import start_of


def timed(work: Callable[..., Any], *arguments: object) -> tuple[Any, float]:
    began = time.process_time()
    return work(*arguments), time.process_time() - began


def par_figures(name: str, seeds: range, budget: int) -> list[str]:
    rules, rows = parse_rules(name), []
    for table in map(start_of, seeds):
        verdict, solving = timed(search, table, rules, DEFAULT_BUDGET)
        if verdict.solution:
            rating, rating_time = timed(rate, table, rules, budget)
            rows.append((len(verdict.solution) - rating.par, rating.par, solving, rating_time))
    saved, pars, solves, ratings = zip(*rows, strict=True)
    cost = f"{1000 * median(ratings):.0f} ms", f"{median(ratings) / fmean(solves):.0f} times"
    return [f"`{name}`", f"{fmean(pars):.1f}", f"{fmean(saved):.1f}", *cost]


def beginners_wins(name: str, seeds: range) -> list[str]:
    rules = parse_rules(name)
    tables = [each for each in map(start_of, seeds) if search(each, rules, DEFAULT_BUDGET).solution]
    effort = effort_of_the_graders(rules)
    tables.sort(key=lambda table: ease_of(table, rules, effort, lambda: None))
    wins = [beginner_wins(table, rules) for table in tables]
    fifths = [wins[len(wins) * n // 5 : len(wins) * (n + 1) // 5] for n in range(5)]
    return [f"`{name}`", *(f"{fmean(fifth):.1%}" for fifth in fifths)]


@click.command()
@click.argument("rules", nargs=-1)
@click.option("--first-seed", default=1)
@click.option("--deals", default=300, help="For the par.")
@click.option("--budget", default=DEFAULT_BUDGET)
@click.option("--ease-deals", default=3000, help="For the beginner; 0 for none.")
def main(rules: tuple[str, ...], first_seed: int, deals: int, budget: int, ease_deals: int) -> None:
    names, seeds = rules or ("open", "classic"), range(first_seed, first_seed + deals)
    header = ["rules", "mean par", "moves saved", "median time", "compared with a solve's mean"]
    print_table(header, [par_figures(name, seeds, budget) for name in names])
    if ease_deals:
        work = partial(beginners_wins, seeds=range(first_seed, first_seed + ease_deals))
        with ProcessPoolExecutor() as pool:
            print()
            header = ["rules", "hardest fifth", "second", "third", "fourth", "easiest fifth"]
            print_table(header, pool.map(work, names))


if __name__ == "__main__":
    main()
