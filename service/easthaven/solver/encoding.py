"""Tables and moves in the kernel's numbers."""

from collections.abc import Iterable
from functools import cache
from typing import NamedTuple, assert_never

from easthaven.rules.cards import RANKS
from easthaven.rules.notation import CARD_MOVES, DEAL, FOUNDATION, MOVE_NAMES
from easthaven.rules.options import DealRule, MoveRule, Rules, SpaceRule
from easthaven.rules.table import UNSEEN, Table
from easthaven.solver.kernel.piles import Grouping

_SUITS = "CSDH"
CARDS_BY_NUMBER = [rank + suit for rank in RANKS for suit in _SUITS]
# These three are as in cardsets.pxd and board.pxd.
_UNSEEN, _DEAL, _HOME = 60, 63, 7
_NUMBERS = {card: number for number, card in enumerate(CARDS_BY_NUMBER)} | {UNSEEN: _UNSEEN}
_MOVE_NAMES = {(_DEAL, 0): DEAL} | {
    (number, target): MOVE_NAMES[card, FOUNDATION if target == _HOME else target]
    for number, card in enumerate(CARDS_BY_NUMBER)
    for target in range(_HOME + 1)
}
# By suit and by rank, the set of cards that a foundation then has.
_HOME_UP_TO = {
    suit: [sum(1 << _NUMBERS[rank + suit] for rank in RANKS[:count]) for count in range(14)]
    for suit in _SUITS
}

Line = list[tuple[int, int]]  # each move as its card and its target


class Blocking(NamedTuple):
    """What stops a deal. The kernel knows these, and none of the option's values."""

    a_king_that_could_fill_a_space: bool = False
    a_card_with_a_better_place: bool = False
    any_space: bool = False


class Layout(NamedTuple):
    grouping: Grouping
    blocking: Blocking
    kings_only: bool
    returns: bool
    columns: list[list[int]]
    hidden: list[int]
    home: int
    stock: list[int]


def layout_of(table: Table, rules: Rules) -> Layout:
    number_of = _NUMBERS.__getitem__
    return Layout(
        *_spelt(*vars(rules).values()),
        columns=[list(map(number_of, column)) for column in table.columns],
        hidden=table.hidden,
        home=sum([_HOME_UP_TO[suit][rank] for suit, rank in table.foundations.items()]),
        stock=list(map(number_of, table.stock)),
    )


@cache
def _spelt(
    move: MoveRule, space: SpaceRule, deal: DealRule, foundation_return: bool
) -> tuple[Grouping, Blocking, bool, bool]:
    """Takes each option apart, so that one of which the kernel knows nothing is an error."""
    return _grouping(move), _blocking(deal), _takes_only_kings(space), foundation_return


def card_set(cards: Iterable[str]) -> int:
    return sum(1 << _NUMBERS[card] for card in cards)


def cards_in(members: int) -> list[str]:
    return [card for number, card in enumerate(CARDS_BY_NUMBER) if members >> number & 1]


def move_names(moves: Iterable[tuple[int, int]]) -> list[str]:
    return [_MOVE_NAMES[move] for move in moves]


def line_of(moves: Iterable[str]) -> Line:
    """Turns moves into the kernel's numbers, which `move_names` turns back."""
    line = []
    for move in moves:
        if move == DEAL:
            line.append((_DEAL, 0))
        else:
            card, target = CARD_MOVES[move]
            line.append((_NUMBERS[card], _HOME if target == FOUNDATION else target))
    return line


def _grouping(move: MoveRule) -> Grouping:
    match move:
        case MoveRule.ONE_CARD:
            return Grouping.ONE_CARD
        case MoveRule.RUNS:
            return Grouping.RUNS
        case MoveRule.FACE_UP:
            return Grouping.FACE_UP
        case _:
            assert_never(move)


def _blocking(deal: DealRule) -> Blocking:
    match deal:
        case DealRule.ANY_TIME:
            return Blocking()
        case DealRule.KINGS_PLACED:
            return Blocking(a_king_that_could_fill_a_space=True)
        case DealRule.NO_MOVES:
            return Blocking(a_king_that_could_fill_a_space=True, a_card_with_a_better_place=True)
        case DealRule.NO_SPACES:
            return Blocking(any_space=True)
        case _:
            assert_never(deal)


def _takes_only_kings(space: SpaceRule) -> bool:
    match space:
        case SpaceRule.KINGS:
            return True
        case SpaceRule.ANY:
            return False
        case _:
            assert_never(space)
