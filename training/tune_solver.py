"""Tunes the search's weights for one preset, on seeds that are used for nothing else.

python -m training.tune_solver open
"""

import math
import sys
from functools import cache
from itertools import count, islice
from statistics import fmean

import click

from easthaven.rules.options import PRESETS
from easthaven.rules.seeds import deck_of
from easthaven.rules.table import Table
from easthaven.solver.encoding import Layout, layout_of
from easthaven.solver.kernel.best_first import Outcome, Search
from easthaven.solver.shortcuts import passes_for
from easthaven.solver.weights import FEATURES, Weights, weights_for
from training.evolution import evolve


@click.command()
@click.argument("preset", type=click.Choice(list(PRESETS)))
@click.option("--rounds", default=60)
@click.option("--deals", default=100, help="Deals in each round.")
@click.option("--budget", default=10_000)
@click.option("--brevity", default=0.06, help="What one more move in a solution costs.")
def main(preset: str, rounds: int, deals: int, budget: int, brevity: float) -> None:
    rules = PRESETS[preset]

    def searched(layout: Layout, weights: Weights) -> tuple[Outcome, float]:
        search = Search(layout, passes_for(rules)[0], weights, budget)
        outcome = search.run(sys.maxsize)
        won = outcome == Outcome.WON
        # The offset turns the effort from the easy deals to the hard ones.
        effort = math.log(500 + search.positions * (1 if won else 3))
        return outcome, effort + brevity * (len(search.solution()) if won else 100)

    @cache
    def sample(number: int) -> list[Layout]:
        """A loss takes the same work in any order, so known ones are left out."""
        decks = (deck_of(f"tune-{number}-{index}") for index in count())
        layouts = (layout_of(Table.from_deck(deck), rules) for deck in decks)
        hopeful = (x for x in layouts if searched(x, weights_for(rules))[0] != Outcome.EXHAUSTED)
        return list(islice(hopeful, deals))

    def split(flat: list[int]) -> Weights:
        return [flat[start : start + len(FEATURES)] for start in range(0, len(flat), len(FEATURES))]

    def cost(flat: list[int], number: int) -> float:
        return fmean(searched(layout, split(flat))[1] for layout in sample(number))

    start = [weight for stage in weights_for(rules) for weight in stage]
    for number, flat in enumerate(evolve(start, cost, rounds, least=0)):
        print(number, f"{cost(flat, number) - cost(start, number):+.3f}", split(flat), flush=True)


if __name__ == "__main__":
    main()
