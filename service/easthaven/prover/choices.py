"""Which cards a proof might set aside. A choice affects the size of a search, never its truth."""

from collections.abc import Container, Sequence
from operator import or_
from typing import NamedTuple, assert_never

from easthaven.rules.cards import CARDS, KING, RANK, RED_SUITS, SUIT
from easthaven.rules.options import DealRule, MoveRule, Rules, SpaceRule
from easthaven.solver.encoding import CARDS_BY_NUMBER, card_set
from easthaven.solver.verdict import LARGEST_BUDGET

# The kernel's set of cards for each number of deals left. With more deals left, the game is real.
Choice = tuple[int, ...]
# Choices from the easiest down. Each has a larger search than the last, and fewer false wins.
Ladder = list[Choice]

REAL_GAME: Choice = ()
STAGES = 6

# Cards of one chain fit only on each other, so a loss often hangs on one of the two alone.
_CHAINS = [
    [card for card in CARDS if (RANK[card] + (SUIT[card] in RED_SUITS)) % 2 == parity]
    for parity in (0, 1)
]


class Round(NamedTuple):
    """Some ladders to go down together, until all are won or they have used so many positions."""

    ladders: list[Ladder]
    positions: int = LARGEST_BUDGET


def rounds_for(rules: Rules) -> list[Round]:
    lemma_holds = rules.is_among(
        move=[MoveRule.ONE_CARD, MoveRule.RUNS],
        space=[SpaceRule.KINGS, SpaceRule.ANY],
        deal=[DealRule.ANY_TIME, DealRule.KINGS_PLACED, DealRule.NO_MOVES, DealRule.NO_SPACES],
        foundation_return=[False, True],
    )
    real_game = Round([[REAL_GAME]])
    if not lemma_holds:
        return [real_game]
    free_deals = [Round(_WITH_FREE_DEALS)]
    if rules.move is MoveRule.ONE_CARD:
        # Losses here hang on seats, so a large one seldom survives setting any card aside.
        free_deals = [Round(_WITH_FREE_DEALS, 60_000), Round([[(0,) * STAGES]])]
    match rules.deal:
        case DealRule.ANY_TIME:
            return [*free_deals, real_game]
        case DealRule.KINGS_PLACED:
            return [*free_deals, Round([_WITH_BLOCKED_DEALS]), real_game]
        case DealRule.NO_MOVES | DealRule.NO_SPACES:
            # Here the game with free deals may be far the larger.
            return [Round([*_WITH_FREE_DEALS, _WITH_BLOCKED_DEALS]), real_game]
        case _:
            assert_never(rules.deal)


def is_as_easy(choice: Choice, other: Choice) -> bool:
    return len(choice) >= len(other) and all(
        ours & theirs == theirs for ours, theirs in zip(choice, other, strict=False)
    )


def widened(choice: Choice, ladder: Ladder) -> Ladder:
    """Adds each rung's cards to the choice, in the stages for which that has a list."""
    return [tuple(map(or_, choice, rung)) for rung in ladder]


def _ladder(stages: Container[int], cards: Sequence[str] = CARDS, lists: int = STAGES) -> Ladder:
    """Sets these cards aside in these stages, up to an ever lower rank, and at last none."""
    rungs = (card_set(c for c in cards if RANK[c] <= rank) for rank in range(KING, -1, -1))
    return [tuple(rung * (stage in stages) for stage in range(lists)) for rung in rungs]


_EVERY_STAGE = range(STAGES)
_WITH_FREE_DEALS = [_ladder(_EVERY_STAGE), _ladder((0, 1, 2)), _ladder((0, 1))]
# For a loss that needs a blocked deal: the game is real up to the fourth deal, or to the last.
_WITH_BLOCKED_DEALS = _ladder((0, 1), lists=2) + _ladder((0,), lists=1)
# What to add to a choice whose search is large. Those that gain most on average come first.
BROAD_WIDENINGS = [_ladder(stages, chain) for stages in ((3, 4, 5), (0, 1, 2)) for chain in _CHAINS]
WIDENINGS = [*BROAD_WIDENINGS, *([(card_set([card]),) * STAGES] for card in CARDS_BY_NUMBER)]
