"""Sets the search with its shortcuts beside the one that has none."""

from easthaven.solver.encoding import layout_of
from easthaven.solver.kernel.probes import proves_dead
from easthaven.solver.search import search
from easthaven.solver.shortcuts import NEVER, NO_SHORTCUTS, passes_for
from easthaven.solver.verdict import UNDECIDED


def plain_verdict(table, rules, budget=30_000):
    return search(table, rules, budget, passes=[NO_SHORTCUTS]).verdict


def compare(table, rules, budget=30_000):
    """The plain verdict and the real one, or None if the table is too large to exhaust."""
    plain = plain_verdict(table, rules, budget)
    return None if plain == UNDECIDED else (plain, search(table, rules, 100 * budget).verdict)


def wrongly_dead(table, rules):
    """Follows a win found without the dead-end test. Says of each table if the test condemns it."""
    table = table.copy()
    passes = [{**shortcuts, "dead_ends": NEVER} for shortcuts in passes_for(rules)]
    for move in search(table, rules, 10_000, passes=passes).solution or ():
        yield proves_dead(layout_of(table, rules))
        table.apply(move)
