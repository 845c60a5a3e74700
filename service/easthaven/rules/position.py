"""Which positions and tables are possible: those that a game could reach by their counts."""

from collections import Counter
from itertools import takewhile
from typing import NamedTuple

from easthaven.rules.cards import CARDS, KING, RANK, SUIT, SUITS, card_of
from easthaven.rules.errors import InvalidInput, quoted
from easthaven.rules.table import MOST_FACE_DOWN, UNSEEN, Column, Position, Table

STOCK_SIZES = (31, 24, 17, 10, 3, 0)


class Placed(NamedTuple):
    card: str
    is_down: bool


def possible_position(
    columns: list[Column], foundations: dict[str, int], stock: object
) -> Position:
    for index, column in enumerate(columns):
        if column["hidden"] and not column["cards"]:
            fault = "a face-down card cannot be on top: it would have turned over"
            raise InvalidInput(fault, "columns", index)
    if type(stock) is not int or stock not in STOCK_SIZES:
        sizes = ", ".join(map(str, STOCK_SIZES))
        raise InvalidInput(f"a stock has one of {sizes} cards, not {quoted(stock)}", "stock")

    showing = Counter(card for column in columns for card in column["cards"])
    for card, count in showing.items():
        if count > 1:
            raise InvalidInput(f"{card} is there {count} times", "columns")
        if RANK[card] <= foundations[SUIT[card]]:
            raise InvalidInput(f"{card} is both in a column and on its foundation", "columns")
    hidden, home = sum(column["hidden"] for column in columns), sum(foundations.values())
    if (total := len(showing) + hidden + home + stock) != len(CARDS):
        raise InvalidInput(
            f"there must be 52 cards, and there are {total}: {len(showing)} face up, "
            f"{hidden} face down, {home} on the foundations and {stock} in the stock"
        )
    return {"columns": columns, "foundations": foundations, "stock": stock}


def table_seen_in(position: Position) -> Table:
    """Makes a table that has UNSEEN for every card that the player cannot see."""
    columns = position["columns"]
    return Table(
        [[UNSEEN] * column["hidden"] + column["cards"] for column in columns],
        [column["hidden"] for column in columns],
        position["foundations"],
        [UNSEEN] * position["stock"],
    )


def possible_table(columns: list[list[Placed]], stock: list[str], claimed: dict[str, int]) -> Table:
    """`claimed` has the rank of any foundation that was stated."""
    cards = [[placed.card for placed in column] for column in columns]
    named = Counter(card for pile in (*cards, stock) for card in pile)
    for card, count in named.items():
        if count > 1:
            raise InvalidInput(f"{card} is there {count} times")
    hidden = [_face_down_in(column, number) for number, column in enumerate(columns, start=1)]
    foundations = {suit: _home_in(suit, named) for suit in SUITS}
    if len(stock) not in STOCK_SIZES:
        sizes = ", ".join(map(str, STOCK_SIZES))
        raise InvalidInput(f"a stock has one of {sizes} cards, not {len(stock)}")
    return _agreeing(Table(cards, hidden, foundations, stock), claimed)


def _face_down_in(column: list[Placed], number: int) -> int:
    hidden = len(list(takewhile(lambda placed: placed.is_down, column)))
    if column and column[-1].is_down:
        fault = f"{column[-1].card} face down on top, where it would have turned over"
    elif stray := [placed.card for placed in column[hidden:] if placed.is_down]:
        fault = f"{stray[0]} face down on a card that is face up"
    elif hidden > MOST_FACE_DOWN:
        fault = f"{hidden} cards face down, where no deal leaves more than {MOST_FACE_DOWN}"
    else:
        return hidden
    raise InvalidInput(f"column {number} has {fault}")


def _home_in(suit: str, named: Counter[str]) -> int:
    in_order = [card_of(rank, suit) for rank in range(1, KING + 1)]
    home = len(list(takewhile(lambda card: card not in named, in_order)))
    for card in in_order[home:]:
        if card not in named:
            raise InvalidInput(f"{card} is missing, and cannot be home before {in_order[home]} is")
    return home


def _agreeing(table: Table, claimed: dict[str, int]) -> Table:
    for suit, rank in claimed.items():
        if rank > (home := table.foundations[suit]):
            fault = f"{card_of(home + 1, suit)} is both on the table and on a foundation"
        elif rank < home:
            fault = f"{card_of(home, suit)} is neither on the table nor on a foundation"
        else:
            continue
        raise InvalidInput(f"the foundations do not agree with the table: {fault}")
    return table
