"""Which cards a proof might set aside. A choice affects the size of a search, never its truth."""

from collections.abc import Sequence
from typing import NamedTuple, assert_never

from easthaven.rules.cards import CARDS, KING, RANK, RED_SUITS, SUIT
from easthaven.rules.options import DealRule, MoveRule, Rules, SpaceRule
from easthaven.solver.encoding import card_set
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
        case (
            DealRule.NO_MOVES | DealRule.NO_SPACES
        ):  # where the game with free deals may be far the larger
            return [Round([*_WITH_FREE_DEALS, _WITH_BLOCKED_DEALS]), real_game]
        case _:
            assert_never(rules.deal)


def is_as_easy(choice: Choice, other: Choice) -> bool:
    return len(choice) >= len(other) and all(
        ours & theirs == theirs for ours, theirs in zip(choice, other, strict=False)
    )


def _ladder(cards: Sequence[str], chosen_stages: int, free_stages: int = STAGES) -> Ladder:
    """Sets these cards aside in the last stages of the game, up to an ever lower rank."""
    rungs = (card_set(c for c in cards if RANK[c] <= rank) for rank in range(KING, -1, -1))
    return [(rung,) * chosen_stages + (0,) * (free_stages - chosen_stages) for rung in rungs]


_WITH_FREE_DEALS = [
    _ladder(CARDS, STAGES),
    _ladder(CARDS, 3),
    _ladder(CARDS, 1),
    *(_ladder(chain, 3) for chain in _CHAINS),
]
# For a loss that needs a blocked deal: the game is real up to the fourth deal, or to the last.
_WITH_BLOCKED_DEALS = _ladder(CARDS, 2, free_stages=2) + _ladder(CARDS, 1, free_stages=1)
