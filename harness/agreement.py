"""Sets the search with its shortcuts beside the one that has none."""

from easthaven.solver.encoding import layout_of
from easthaven.solver.kernel.probes import proves_dead, proves_jammed
from easthaven.solver.search import search
from easthaven.solver.shortcuts import NEVER, NO_SHORTCUTS, passes_for, shortcuts_for
from easthaven.solver.verdict import UNDECIDED


def plain_verdict(table, rules, budget=30_000):
    return search(table, rules, budget, passes=[NO_SHORTCUTS]).verdict


def thorough_verdict(table, rules, budget):
    """With every shortcut from the start. A small table would not outlast the light first try."""
    return search(table, rules, budget, passes=passes_for(rules)).verdict


def compare(table, rules, budget=30_000):
    """The plain verdict and the real one, or None if the table is too large to exhaust."""
    plain = plain_verdict(table, rules, budget)
    if plain == UNDECIDED:
        return None
    real = search(table, rules, 100 * budget).verdict
    return plain, real if real != plain else thorough_verdict(table, rules, 100 * budget)


def loosened(case, rules):
    """The shortcuts of a case in broken_shortcuts.json, less any that would hide its fault."""
    hiding = dict.fromkeys(case.get("without", ()), NEVER)
    return {**shortcuts_for(rules), **hiding, case["shortcut"]: case["deals_left"]}


def wrongly_dead(table, rules):
    """Follows a win found without the tests for a loss. Says of each table if one condemns it."""
    table = table.copy()
    passes = [{**shortcuts, "dead_ends": NEVER, "jams": NEVER} for shortcuts in passes_for(rules)]
    counts_seats = shortcuts_for(rules)["jams"] != NEVER
    for move in search(table, rules, 10_000, passes=passes).solution or ():
        layout = layout_of(table, rules)
        yield proves_dead(layout) or (counts_seats and proves_jammed(layout))
        table.apply(move)
