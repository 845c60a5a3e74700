"""Whole tables from outside: as a proof holds them, as text, or as Solvitaire's JSON."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import takewhile
from typing import Any, NamedTuple

from easthaven.rules.cards import KING, RANK, RANKS, SUIT, SUITS, card_of
from easthaven.rules.errors import InvalidInput, quoted
from easthaven.rules.notation import parse_card, parse_cards
from easthaven.rules.pasted import items_in, plainly
from easthaven.rules.position import STOCK_SIZES, fields_of
from easthaven.rules.table import COLUMNS, Table

_MOST_FACE_DOWN = 2
_SOLVITAIRES_COLUMNS = "tableau piles"
_LABEL = re.compile(r"([a-z]*+) *+:(.*)", re.IGNORECASE)
_FACE_DOWN = re.compile(r"<([^<>]*)>")
_RANK_NAMED = {"0": 0, "T": 10} | {n: r for r, name in enumerate(RANKS, 1) for n in (name, str(r))}


class _Placed(NamedTuple):
    card: str
    is_down: bool


def parse_table(value: object) -> Table:
    if isinstance(value, Table):
        return value
    if isinstance(value, str):
        return _from_text(value)
    if isinstance(value, Mapping) and _SOLVITAIRES_COLUMNS in value:
        return _from_solvitaire(value)
    if isinstance(value, Mapping) and isinstance(value.get("stock"), int):
        raise InvalidInput("this is a position, and a table must name the hidden cards too")
    fields = fields_of(value, ("columns", "stock"))
    columns = []
    for index, column in enumerate(_seven(fields["columns"], "columns")):
        sides = fields_of(column, ("down", "up"), "columns", index)
        down, up = (_cards(sides[side], "columns", index, side) for side in ("down", "up"))
        columns.append([_Placed(card, True) for card in down] + [_Placed(c, False) for c in up])
    return _possible(columns, _cards(fields["stock"], "stock"))


def as_text(table: Table) -> str:
    home = (f"{suit}-{RANKS[rank - 1] if rank else 0}" for suit, rank in table.foundations.items())
    lines = [" ".join(["Foundations:", *home])] if table.home else []
    lines.append(" ".join(["Stock:", *table.stock]))
    for column, hidden in zip(table.columns, table.hidden, strict=True):
        lines.append(
            " ".join([*(f"<{card}>" for card in column[:hidden]), *column[hidden:]]) or ":"
        )
    return "\n".join(lines)


def _from_text(text: str) -> Table:
    columns: list[list[_Placed]] = []
    stock: list[str] | None = None
    claimed: dict[str, int] = {}
    for number, whole_line in enumerate(text.removeprefix("\ufeff").splitlines(), start=1):
        line = whole_line.partition("#")[0].strip(" \t\u00a0,;\"'")
        label, rest = match.groups() if (match := _LABEL.fullmatch(line)) else ("", line)
        try:
            match label.lower():
                case "stock" | "talon" if stock is None:
                    stock = [placed.card for placed in _pile_in(rest)]
                case "foundations" | "foundation" | "founds" if not claimed:
                    claimed = dict(map(_foundation, items_in(rest)))
                case "":
                    columns += [_pile_in(rest)] if line else []
                case _:
                    raise InvalidInput(
                        f"a table may have one Stock: and one Foundations: line, and no other "
                        f"such as {quoted(label + ':')}"
                    )
        except InvalidInput as fault:
            raise InvalidInput(f"line {number}: {fault.message}") from None
    if len(columns) != COLUMNS:
        raise InvalidInput(
            f"a table has {COLUMNS} columns, and this has {len(columns)}: write a line for each, "
            "with : alone for an empty one"
        )
    return _agreeing(_possible(columns, stock or []), claimed)


def _pile_in(text: str) -> list[_Placed]:
    """Reads one pile. Splitting it leaves what was in angle brackets at the odd indexes."""
    return [
        _Placed(card, place % 2 == 1)
        for place, part in enumerate(_FACE_DOWN.split(text))
        for card in parse_cards(part)
    ]


def _foundation(item: str) -> tuple[str, int]:
    suit, dash, rank = plainly(item).partition("-")
    if not dash:
        return SUIT[parse_card(item)], RANK[parse_card(item)]
    if suit not in tuple(SUITS) or rank not in _RANK_NAMED:
        raise InvalidInput(f"{quoted(item)} is no foundation: write as in H-5, or C-0 for none")
    return suit, _RANK_NAMED[rank]


def _from_solvitaire(deal: Mapping[str, Any]) -> Table:
    """Reads Solvitaire's JSON, which has face-down cards in lower case and the stock reversed."""
    for name, value in deal.items():
        if value and name not in (_SOLVITAIRES_COLUMNS, "stock", "foundations", "foundation"):
            raise InvalidInput("is no part of an Easthaven table", name)
    columns = []
    for index, pile in enumerate(_seven(deal[_SOLVITAIRES_COLUMNS], _SOLVITAIRES_COLUMNS)):
        names = items_in(pile) if isinstance(pile, str) else pile
        cards = _cards(names, _SOLVITAIRES_COLUMNS, index)
        columns.append([_Placed(c, n != n.upper()) for c, n in zip(cards, names, strict=True)])
    table = _possible(columns, _cards(deal.get("stock") or [], "stock")[::-1])
    piles = deal.get("foundations") or deal.get("foundation") or []
    piles = piles if isinstance(piles, list) else [piles]
    home = [card for pile in piles for card in _cards(pile, "foundations")]
    return _agreeing(table, {SUIT[card]: RANK[card] for card in sorted(home, key=RANK.__getitem__)})


def _seven(columns: object, name: str) -> Sequence[Any]:
    if not isinstance(columns, list | tuple) or len(columns) != COLUMNS:
        raise InvalidInput(f"must be a list of {COLUMNS} columns", name)
    return columns


def _cards(value: object, *path: str | int) -> list[str]:
    try:
        return parse_cards(value)
    except InvalidInput as fault:
        raise fault.within(*path) from None


def _possible(columns: list[list[_Placed]], stock: list[str]) -> Table:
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
    return Table(cards, hidden, foundations, stock)


def _face_down_in(column: list[_Placed], number: int) -> int:
    hidden = len(list(takewhile(lambda placed: placed.is_down, column)))
    if column and column[-1].is_down:
        fault = f"{column[-1].card} face down on top, where it would have turned over"
    elif stray := [placed.card for placed in column[hidden:] if placed.is_down]:
        fault = f"{stray[0]} face down on a card that is face up"
    elif hidden > _MOST_FACE_DOWN:
        fault = f"{hidden} cards face down, where no deal leaves more than {_MOST_FACE_DOWN}"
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
