"""Under which rules, and from when on, each shortcut is sound. docs/solver.md has the arguments."""

from collections.abc import Mapping

from easthaven.rules.options import Rules

# A shortcut applies while no more than this many deals are left.
NEVER, STOCK_GONE, LAST_DEAL, ALWAYS = -1, 0, 1, 5

Shortcuts = Mapping[str, int]


def shortcuts_for(rules: Rules, *, free_deals: bool = False) -> Shortcuts:
    """With `free_deals`, a search that has run dry goes on as if no deal were ever blocked."""
    groups_are_runs = rules.move != "face_up"
    deal_can_wait = free_deals or rules.deal == "any_time"
    forcing = ALWAYS if deal_can_wait and groups_are_runs else STOCK_GONE
    return {
        "any_column_order": STOCK_GONE,
        "undealt_column_order": LAST_DEAL,
        "lazy_splits": STOCK_GONE if rules.move == "runs" else NEVER,
        "home_within_one": NEVER if rules.foundation_return else forcing,
        "home_within_two": forcing if groups_are_runs else NEVER,
        "early_last_deal": LAST_DEAL,
        "dead_ends": ALWAYS if groups_are_runs else NEVER,
        "free_deals": ALWAYS if free_deals else NEVER,
    }


NO_SHORTCUTS: Shortcuts = dict.fromkeys(shortcuts_for(Rules()), NEVER)


def passes_for(rules: Rules) -> list[Shortcuts]:
    """The searches to make. A later one is needed only if a win took a blocked deal."""
    exact = shortcuts_for(rules)
    # Under no_moves most deals are blocked, so the freer game is far larger than the real one.
    if rules.deal == "kings_placed":
        return [shortcuts_for(rules, free_deals=True), exact]
    return [exact]
