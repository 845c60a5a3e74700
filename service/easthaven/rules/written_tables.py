"""Whole tables from outside: as a proof holds them, as text, or as Solvitaire's JSON."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import takewhile
from typing import Any, NamedTuple

from easthaven.rules.cards import CARDS, KING, RANK, RANKS, SUIT, SUITS, card_of
from easthaven.rules.errors import InvalidInput, quoted
from easthaven.rules.notation import parse_card, parse_cards, unspaced_cards
from easthaven.rules.pasted import CARD, items_in, plainly
from easthaven.rules.position import STOCK_SIZES, fields_of
from easthaven.rules.table import COLUMNS, Table

_MOST_FACE_DOWN = 2
_SOLVITAIRES_COLUMNS = "tableau piles"
_LABEL = re.compile(r"([a-z]*+|[0-9]++) *+(?::|(?<=[0-9])[.)])(.*)", re.IGNORECASE)
_IN_ARROWS = re.compile(r"[\s,;]*+==>(.*)<==")  # PySolFC writes a stock so.
_NEEDS_EVERY_CARD = "some cards are not named, and the solver needs every card, hidden ones too"
# A comment may start with ## too, but it has more in it than cards.
_UNNAMED = re.compile(
    rf"<(##|\?\?)|(?<![#\w])(##|\?\?)([ \t,;\"']++(##|\?\?|{CARD})){{1,60}}+[ \t,;\"']*+\r?$",
    re.MULTILINE,
)
_LOWER_CASE_UNDER_UPPER = re.compile(
    r"^[\W0-9]*?(10|\w)[cdhs]\b[^\n:]*\b(10|\w)[CDHS]\W*$", re.MULTILINE
)
_NUMBERED_RANK = re.compile(r"^(1[123]?)(?=[CDHScdhs]$)")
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


def could_be_a_deck(text: str) -> bool:
    """Says whether text has about a deck's cards, and neither a table's marks nor seven lines."""
    lines = [line for line in text.splitlines() if items_in(line)]
    has_marks = any(re.search("[<:]", line.partition("#")[0]) for line in lines)
    is_many_cards = len(items_in(text)) > 40 or bool(unspaced_cards(text))
    return is_many_cards and len(lines) != COLUMNS and not has_marks and not _UNNAMED.search(text)


def _from_text(text: str) -> Table:
    if _UNNAMED.search(text):
        raise InvalidInput(_NEEDS_EVERY_CARD)
    columns: list[list[_Placed]] = []
    stock: list[str] | None = None
    claimed: dict[str, int] = {}
    lines = [line.partition("#")[0].strip(" \t\u00a0\ufeff,;\"'") for line in text.splitlines()]
    for number, line in enumerate(lines, start=1):
        label, rest = match.groups() if (match := _LABEL.fullmatch(line)) else ("", line)
        if arrows := _IN_ARROWS.fullmatch(rest):
            label, rest = label or "stock", arrows[1]
        try:
            match label.lower():
                case "stock" | "talon" if stock is None:
                    stock = [placed.card for placed in _pile_in(rest)]
                case "foundations" | "foundation" | "founds" if not claimed:
                    claimed = dict(map(_foundation, items_in(rest)))
                case "":
                    columns += [_pile_in(rest)] if line else []
                case _ if label.isdecimal():
                    if label != str(due := len(columns) + 1):
                        raise InvalidInput(f"this is column {due}, and is numbered {quoted(label)}")
                    columns.append(_pile_in(rest))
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
            "with : alone for an empty one, and put Stock: before the stock"
        )
    _refuse_what_has_two_readings("\n".join(filter(None, lines)), list(map(len, columns)))
    return _agreeing(_possible(columns, stock or []), claimed)


def _refuse_what_has_two_readings(text: str, sizes: list[int]) -> None:
    if "<" not in text.replace("<==", "") and _LOWER_CASE_UNDER_UPPER.search(text):
        raise InvalidInput(
            "the cards in lower case could be face down or face up. Write face-down cards as in "
            "<4D>, or write all the cards in one case"
        )
    if re.search(r"\][^\]\n]*\w", text):
        raise InvalidInput(
            "the cards in square brackets could be face down or face up. Write face-down cards as "
            "in <4D>, or leave the brackets out"
        )
    # Wrapping by width makes lines differ a little, since a 10 is wider than the other cards.
    is_like_a_wrap = sum(sizes) == len(CARDS) and max(sizes) - min(sizes[:-1]) <= 2
    if is_like_a_wrap and not re.search("[<:]", text):
        raise InvalidInput(
            "these seven lines could be a deck, or a table with every card face up. For a deck, "
            "write the cards on one line. For a table, add the line Stock:"
        )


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
        cards = _solvitaires_cards(names, _SOLVITAIRES_COLUMNS, index)
        columns.append([_Placed(c, n != n.upper()) for c, n in zip(cards, names, strict=True)])
    table = _possible(columns, _solvitaires_cards(deal.get("stock") or [], "stock")[::-1])
    piles = deal.get("foundations") or deal.get("foundation") or []
    piles = piles if isinstance(piles, list) else [piles]
    home = [card for pile in piles for card in _solvitaires_cards(pile, "foundations")]
    return _agreeing(table, {SUIT[card]: RANK[card] for card in sorted(home, key=RANK.__getitem__)})


def _solvitaires_cards(pile: object, *path: str | int) -> list[str]:
    """Its ranks may be numbers from 1 to 13."""

    def respelt(name: object) -> object:
        is_text = isinstance(name, str)
        return (
            _NUMBERED_RANK.sub(lambda rank: RANKS[int(rank[0]) - 1], str(name)) if is_text else name
        )

    names = items_in(pile) if isinstance(pile, str) else pile
    return _cards(list(map(respelt, names)) if isinstance(names, list) else names, *path)


def _seven(columns: object, name: str) -> Sequence[Any]:
    if not isinstance(columns, list | tuple) or len(columns) != COLUMNS:
        raise InvalidInput(f"must be a list of {COLUMNS} columns", name)
    return columns


def _cards(value: object, *path: str | int) -> list[str]:
    if isinstance(value, list) and ("##" in value or "??" in value):
        raise InvalidInput(_NEEDS_EVERY_CARD, *path)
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
