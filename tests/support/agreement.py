"""Sets the search with its shortcuts beside the one that has none."""

from easthaven.solver.search import search
from easthaven.solver.shortcuts import NO_SHORTCUTS
from easthaven.solver.verdict import UNDECIDED


def plain_verdict(table, rules, budget=30_000):
    return search(table, rules, budget, passes=[NO_SHORTCUTS]).verdict


def compare(table, rules, budget=30_000):
    """The plain verdict and the real one, or None if the table is too large to exhaust."""
    plain = plain_verdict(table, rules, budget)
    return None if plain == UNDECIDED else (plain, search(table, rules, 100 * budget).verdict)
