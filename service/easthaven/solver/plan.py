"""The passes that a search makes, until one of them decides."""

from dataclasses import replace
from functools import cache
from typing import NamedTuple

from easthaven.rules.options import Rules
from easthaven.solver.shortcuts import NEVER, Shortcuts, passes_for, shortcuts_for
from easthaven.solver.verdict import LARGEST_BUDGET

# Most deals need no more positions than this.
_FIRST_TRY = 1200
# These make so short a search slower, or hide moves from it and so lengthen its win.
_WITHOUT_HEAVY = dict.fromkeys(["twin_seats", "forced_merges", "last_space", "jams"], NEVER)


class Pass(NamedTuple):
    shortcuts: Shortcuts
    limit: int = LARGEST_BUDGET  # in positions
    without_returns: bool = False  # though the rules allow them: it may win, but proves no loss


@cache
def plan_for(rules: Rules) -> list[Pass]:
    """Gives the passes of a search. Few wins need a card to return, so the first does without."""
    shortcuts = passes_for(replace(rules, foundation_return=False))[0]
    first_try = Pass({**shortcuts, **_WITHOUT_HEAVY}, _FIRST_TRY, rules.foundation_return)
    return [first_try, *map(Pass, passes_for(rules))]


@cache
def shortcuts_for_a_glance(rules: Rules) -> Shortcuts:
    """Gives the first try's, but with the real rule for deals, so that a win is a true one."""
    return {**shortcuts_for(replace(rules, foundation_return=False)), **_WITHOUT_HEAVY}
