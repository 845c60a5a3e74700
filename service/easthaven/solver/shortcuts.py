"""Under which rules, and from when on, each shortcut is sound. See docs/internals/soundness.md."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from functools import cache
from typing import NamedTuple

from easthaven.rules.moves import can_strand_the_stock
from easthaven.rules.options import DealRule, MoveRule, Rules, SpaceRule

# A shortcut applies while no more than this many deals are left.
NEVER, STOCK_GONE, LAST_DEAL, ALWAYS = -1, 0, 1, 5

Shortcuts = Mapping[str, int]

_RUNS_OR_LESS = (MoveRule.ONE_CARD, MoveRule.RUNS)
_NEVER_BLOCKED = (DealRule.ANY_TIME,)
_BLOCKED_ALIKE_IN_EVERY_SEATING = (DealRule.ANY_TIME, DealRule.NO_SPACES)


class _Argued(NamedTuple):
    """The option values that an argument covers.

    The defaults are spelt out, so that a new value or option gets no shortcut until it is argued.
    """

    move: Collection[MoveRule] = (MoveRule.ONE_CARD, MoveRule.RUNS, MoveRule.FACE_UP)
    space: Collection[SpaceRule] = (SpaceRule.KINGS, SpaceRule.ANY)
    deal: Collection[DealRule] = (
        DealRule.ANY_TIME,
        DealRule.KINGS_PLACED,
        DealRule.NO_MOVES,
        DealRule.NO_SPACES,
    )
    foundation_return: Collection[bool] = (False, True)

    def covers(self, rules: Rules) -> bool:
        return rules.is_among(**self._asdict())


_CONDITIONS = {
    "any_column_order": {STOCK_GONE: _Argued()},
    "undealt_column_order": {LAST_DEAL: _Argued()},
    "lazy_splits": {STOCK_GONE: _Argued(move=[MoveRule.RUNS])},
    "twin_seats": {
        STOCK_GONE: _Argued(move=_RUNS_OR_LESS),
        ALWAYS: _Argued(move=_RUNS_OR_LESS, deal=_BLOCKED_ALIKE_IN_EVERY_SEATING),
    },
    "last_space": {
        STOCK_GONE: _Argued(move=[MoveRule.ONE_CARD], space=[SpaceRule.ANY]),
        ALWAYS: _Argued(move=[MoveRule.ONE_CARD], space=[SpaceRule.ANY], deal=_NEVER_BLOCKED),
    },
    "forced_merges": {STOCK_GONE: _Argued(move=[MoveRule.RUNS], space=[SpaceRule.ANY])},
    "home_within_one": {
        STOCK_GONE: _Argued(foundation_return=[False]),
        ALWAYS: _Argued(foundation_return=[False], move=_RUNS_OR_LESS, deal=_NEVER_BLOCKED),
    },
    "home_within_two": {
        STOCK_GONE: _Argued(move=_RUNS_OR_LESS),
        ALWAYS: _Argued(move=_RUNS_OR_LESS, deal=_NEVER_BLOCKED),
    },
    "early_last_deal": {LAST_DEAL: _Argued()},
    "dead_ends": {ALWAYS: _Argued(move=_RUNS_OR_LESS)},
    "jams": {ALWAYS: _Argued(move=_RUNS_OR_LESS, space=[SpaceRule.KINGS])},
}
# It would hold under no_moves too, where the freer game is far larger than the real one, and under
# face_up, where that game has no more shortcuts.
_FREE_DEALS = _Argued(move=_RUNS_OR_LESS, deal=[DealRule.KINGS_PLACED, DealRule.NO_SPACES])

NO_SHORTCUTS: Shortcuts = dict.fromkeys([*_CONDITIONS, "free_deals"], NEVER)


@cache
def shortcuts_for(rules: Rules) -> Shortcuts:
    return {**NO_SHORTCUTS} | {
        name: max((when for when, argued in cases.items() if argued.covers(rules)), default=NEVER)
        for name, cases in _CONDITIONS.items()
    }


@cache
def with_free_deals(rules: Rules) -> Shortcuts:
    """Gives the shortcuts of a search that, once it runs dry, acts as if no deal were blocked."""
    return {**shortcuts_for(replace(rules, deal=DealRule.ANY_TIME)), "free_deals": ALWAYS}


def shortcuts_for_looking_ahead(rules: Rules) -> Shortcuts:
    """Gives those for a search that decides nothing, and makes only legal deals."""
    # A card that is forced home may leave a space, which could then put the deal out of reach.
    return shortcuts_for(rules) if can_strand_the_stock(rules) else with_free_deals(rules)


def passes_for(rules: Rules) -> list[Shortcuts]:
    """Gives the searches to make. A later one is needed only if a win took a blocked deal."""
    exact = shortcuts_for(rules)
    return [with_free_deals(rules), exact] if _FREE_DEALS.covers(rules) else [exact]
