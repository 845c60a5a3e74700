"""Where every card lies, and how cards are shifted. What is allowed is in `moves`."""

from collections.abc import Iterable, Sequence
from typing import Any, TypedDict

from easthaven.rules.cards import CARDS, RANK, SUIT, SUITS
from easthaven.rules.notation import CARD_MOVES, DEAL, FOUNDATION

COLUMNS = 7
DEALT_AT_START = 3 * COLUMNS
MOST_FACE_DOWN = 2
_STOCK = -2  # as a move's source, beside the columns and FOUNDATION
UNSEEN = "??"  # stands for a face-down or stock card in a table made from a position


class Column(TypedDict):
    hidden: int
    cards: list[str]


class Position(TypedDict):
    """A table as a player sees it."""

    columns: list[Column]
    foundations: dict[str, int]
    stock: int


class Table:
    __slots__ = ("column_of", "columns", "foundations", "hidden", "home", "stock")

    def __init__(
        self,
        columns: Sequence[Sequence[str]],
        hidden: Sequence[int],
        foundations: dict[str, int],
        stock: Sequence[str],
    ) -> None:
        self.columns = [list(column) for column in columns]  # bottom to top
        self.hidden = list(hidden)  # how many of each column's cards are face down
        self.foundations = dict(foundations)  # the rank that each suit has reached
        self.stock = tuple(stock)  # the first card is dealt first
        self.home = sum(foundations.values())
        self.column_of = {  # face-up cards only
            card: index
            for index, column in enumerate(self.columns)
            for card in column[self.hidden[index] :]
        }

    @classmethod
    def from_deck(cls, deck: Sequence[str]) -> "Table":
        columns = [deck[index:DEALT_AT_START:COLUMNS] for index in range(COLUMNS)]
        return cls(columns, [2] * COLUMNS, dict.fromkeys(SUITS, 0), deck[DEALT_AT_START:])

    def copy(self) -> "Table":
        return Table(self.columns, self.hidden, self.foundations, self.stock)

    def __reduce__(self) -> tuple[Any, ...]:
        return Table, (self.columns, self.hidden, self.foundations, self.stock)

    @property
    def won(self) -> bool:
        return self.home == len(CARDS)

    @property
    def unseen(self) -> int:
        """Counts the cards that are face down or in the stock."""
        return len(self.stock) + sum(self.hidden)

    @property
    def is_start(self) -> bool:
        """Says whether some deck is dealt to exactly this table."""
        return (
            len(self.stock) == len(CARDS) - DEALT_AT_START
            and self.hidden == [2] * COLUMNS
            and all(len(column) == 3 for column in self.columns)
        )

    def position(self) -> Position:
        return {
            "columns": [
                {"hidden": hidden, "cards": column[hidden:]}
                for column, hidden in zip(self.columns, self.hidden, strict=True)
            ],
            "foundations": dict(self.foundations),
            "stock": len(self.stock),
        }

    def as_dict(self) -> dict[str, Any]:
        """Gives the whole table as a proof holds it. Every card that it does not name is home."""
        return {
            "columns": [
                {"down": column[:hidden], "up": column[hidden:]}
                for column, hidden in zip(self.columns, self.hidden, strict=True)
            ],
            "stock": list(self.stock),
        }

    def __str__(self) -> str:
        """Writes the whole table on one line, with face-down cards in lower case."""
        piles = [
            " ".join([*map(str.lower, column[:hidden]), *column[hidden:]])
            for column, hidden in zip(self.columns, self.hidden, strict=True)
        ]
        return "|".join([*piles, " ".join(self.stock)])

    def apply(self, move: str) -> None:
        """Makes a move that is known to be legal."""
        if move == DEAL:
            self._deal()
        else:
            card, target = CARD_MOVES[move]
            self._shift(card, target)

    def after(self, moves: Iterable[str]) -> "Table":
        """Gives a copy on which the moves are made. They must be known to be legal."""
        table = self.copy()
        for move in moves:
            table.apply(move)
        return table

    def before(self, move: str) -> tuple[int, int]:
        """Gives what `take_back` will need: where the move takes from, and what is hidden there."""
        if move == DEAL:
            return _STOCK, len(self.stock)
        source = self.column_of.get(CARD_MOVES[move][0], FOUNDATION)
        return source, 0 if source == FOUNDATION else self.hidden[source]

    def take_back(self, move: str, source: int, hidden: int) -> None:
        """Reverses the last move that was made."""
        if source == _STOCK:
            dealt = [column.pop() for column in self.columns[: hidden - len(self.stock)]]
            for card in dealt:
                del self.column_of[card]
            self.stock = (*dealt, *self.stock)
            return
        if source != FOUNDATION and self.hidden[source] < hidden:
            del self.column_of[self.columns[source][-1]]
            self.hidden[source] = hidden
        self._shift(CARD_MOVES[move][0], source)

    def _shift(self, card: str, target: int) -> None:
        source = self.column_of.get(card)
        lifted: list[str] = []
        if source is None:
            self.foundations[SUIT[card]] -= 1
            self.home -= 1
        else:
            column = self.columns[source]
            while (top := column.pop()) != card:
                lifted.append(top)
            if 0 < len(column) == self.hidden[source]:
                self.hidden[source] -= 1
                self.column_of[column[-1]] = source
        if target == FOUNDATION:
            del self.column_of[card]
            self.foundations[SUIT[card]] = RANK[card]
            self.home += 1
        else:
            column = self.columns[target]
            lifted.append(card)
            while lifted:
                column.append(top := lifted.pop())
                self.column_of[top] = target

    def _deal(self) -> None:
        for index, card in enumerate(self.stock[:COLUMNS]):
            self.columns[index].append(card)
            self.column_of[card] = index
        self.stock = self.stock[COLUMNS:]
