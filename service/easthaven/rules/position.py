"""Positions from outside, which must be ones that a game could reach by their counts."""

from collections import Counter
from typing import Any

from easthaven.rules.cards import CARDS, KING, RANK, SUIT, SUITS
from easthaven.rules.errors import InvalidInput, parse_whole, quoted
from easthaven.rules.notation import parse_cards
from easthaven.rules.table import COLUMNS, UNSEEN, Column, Position, Table

STOCK_SIZES = (31, 24, 17, 10, 3, 0)


def parse_position(value: object) -> Position:
    fields = fields_of(value, ("columns", "foundations", "stock"))
    if not isinstance(fields["columns"], list) or len(fields["columns"]) != COLUMNS:
        raise InvalidInput(f"must be a list of {COLUMNS} columns", "columns")
    columns = [_column(column, "columns", index) for index, column in enumerate(fields["columns"])]
    ranks = fields_of(fields["foundations"], tuple(SUITS), "foundations")
    foundations = {suit: parse_whole(ranks[suit], 0, KING, "foundations", suit) for suit in SUITS}
    stock = fields["stock"]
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


def _column(value: object, *path: str | int) -> Column:
    fields = fields_of(value, ("hidden", "cards"), *path)
    hidden = parse_whole(fields["hidden"], 0, 2, *path, "hidden")
    try:
        cards = parse_cards(fields["cards"])
    except InvalidInput as fault:
        raise fault.within(*path, "cards") from None
    if hidden and not cards:
        raise InvalidInput("a face-down card cannot be on top: it would have turned over", *path)
    return {"hidden": hidden, "cards": cards}


def fields_of(value: object, names: tuple[str, ...], *path: str | int) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise InvalidInput(f"must be an object with {', '.join(names)}, not {quoted(value)}", *path)
    for name in (*value, *names):
        if name not in names:
            raise InvalidInput(f"is not one of {', '.join(names)}", *path, name)
        if name not in value:
            raise InvalidInput("is required", *path, name)
    return value
