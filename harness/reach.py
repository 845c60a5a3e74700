"""A sharper test than comparing verdicts: a search must get everywhere that a brute force does.

A shortcut that cuts too much seldom cuts off every win, but it soon misses some position.
"""

import random
from dataclasses import replace
from functools import lru_cache
from itertools import pairwise

from easthaven.rules.cards import FITS_ON
from easthaven.solver.encoding import CARDS_BY_NUMBER, layout_of
from easthaven.solver.kernel.best_first import Outcome, Search
from easthaven.solver.shortcuts import NEVER, NO_SHORTCUTS, passes_for
from easthaven.solver.weights import weights_for
from harness.claims import finished
from harness.tables import random_line, small_table, start_of

# These leave out positions on purpose.
_THAT_PRUNE = dict.fromkeys(["home_within_one", "home_within_two", "dead_ends", "jams"], NEVER)


def tight_table(seed, rules):
    """A late table, or a real game after some random moves. Many are lost, with little to try."""
    chance = random.Random(seed)
    if chance.random() < 0.5:
        return small_table(seed)
    table = start_of(seed)
    random_line(table, rules, chance, chance.randint(4, 20))
    return table


def reaches_the_same(table, rules, budget, loosened=None):
    """Gives None unless the brute force runs dry, since a win or the budget ends it early."""
    answers = []
    for shortcuts in passes_for(rules):
        played = rules if shortcuts["free_deals"] == NEVER else replace(rules, deal="any_time")
        if everywhere := _outlines_reached(table, played, NO_SHORTCUTS, budget):
            ours = {**shortcuts, **_THAT_PRUNE, **(loosened or {})}
            answers.append(_outlines_reached(table, rules, ours, 10 * budget) == everywhere)
    return all(answers) if answers else None


def _outlines_reached(table, rules, shortcuts, budget):
    search = Search(layout_of(table, rules), shortcuts, weights_for(rules), budget)
    return finished(search) == Outcome.EXHAUSTED and set(map(_outline_of, search.boards()))


def _outline_of(board):
    """What each card lies on, leaving aside where the seated cards and the bottom cards lie."""
    columns, hidden, deals_left = board
    return deals_left, frozenset().union(*map(_footings, map(tuple, columns), hidden))


@lru_cache(maxsize=100_000)
def _footings(numbers, hidden):
    cards = [CARDS_BY_NUMBER[number] for number in numbers]
    footings = {(card, None) for card in cards[:1]}
    for depth, (beneath, card) in enumerate(pairwise(cards), start=1):
        is_seated = depth > hidden and beneath in FITS_ON[card]
        footings.add((card, None if is_seated else (beneath, depth <= hidden)))
    return frozenset(footings)
