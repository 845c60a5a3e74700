"""Tables and moves in the kernel's numbers."""

from collections.abc import Iterable
from typing import NamedTuple

from easthaven.rules.cards import RANKS
from easthaven.rules.notation import DEAL, FOUNDATION, MOVE_NAMES
from easthaven.rules.options import OPTIONS, Rules
from easthaven.rules.table import UNSEEN, Table

_SUITS = "CSDH"
_CARDS = [rank + suit for rank in RANKS for suit in _SUITS]
# These three are as in cardsets.pxd and board.pxd.
_UNSEEN, _DEAL, _HOME = 60, 63, 7
_NUMBERS = {card: number for number, card in enumerate(_CARDS)} | {UNSEEN: _UNSEEN}


class Layout(NamedTuple):
    move: int
    deal: int
    kings_only: bool
    returns: bool
    columns: list[list[int]]
    hidden: list[int]
    home: int
    stock: list[int]


def layout_of(table: Table, rules: Rules) -> Layout:
    return Layout(
        move=OPTIONS["move"].index(rules.move),
        deal=OPTIONS["deal"].index(rules.deal),
        kings_only=rules.space == "kings",
        returns=rules.foundation_return,
        columns=[[_NUMBERS[card] for card in column] for column in table.columns],
        hidden=table.hidden,
        home=sum(
            1 << 4 * rank + index
            for index, suit in enumerate(_SUITS)
            for rank in range(table.foundations[suit])
        ),
        stock=[_NUMBERS[card] for card in table.stock],
    )


def move_names(moves: Iterable[tuple[int, int]]) -> list[str]:
    return [
        DEAL if card == _DEAL else MOVE_NAMES[_CARDS[card], FOUNDATION if to == _HOME else to]
        for card, to in moves
    ]
