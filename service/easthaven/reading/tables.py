"""Tables, as text, as a proof holds them or as Solvitaire's JSON, and positions."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from easthaven.reading.cards import parse_card, parse_cards, unspaced_cards
from easthaven.reading.tokens import CARD, items_in, plainly, tokens_in
from easthaven.rules.cards import CARDS, KING, RANK, RANKS, SUIT, SUITS
from easthaven.rules.errors import InvalidInput, fields_of, parse_whole, quoted
from easthaven.rules.position import (
    MOST_FACE_DOWN,
    STOCK_SIZES,
    Placed,
    possible_position,
    possible_table,
)
from easthaven.rules.table import COLUMNS, Column, Position, Table

_SOLVITAIRES_COLUMNS = "tableau piles"
_FORMS = (
    "A table is read as text with a line for each column and Stock: before the stock, as "
    "`easthaven deal 1 --text` prints it, or as JSON in the form of a proof or of Solvitaire"
)
_LABEL = re.compile(r"([a-z]*+|[0-9]++) *+(?::|(?<=[0-9])[.)])(.*)", re.IGNORECASE)
_IN_ARROWS = re.compile(r"[\s,;]*+==>(.*)<==")  # PySolFC writes a stock so.
# A comment may start with ## too, but it has more in it than cards.
_UNNAMED = re.compile(rf"<##|(?<![#\w])##([ \t,;\"']++(##|{CARD})){{1,60}}+[ \t,;\"']*+$")
_LOWER_CASE_UNDER_UPPER = re.compile(
    r"^[\W0-9]*?(10|\w)[cdhs]\b[^\n:]*\b(10|\w)[CDHS]\W*$", re.MULTILINE
)
_FACE_DOWN = re.compile(r"<([^<>]*)>")
_RANK_NAMED = {"0": 0, "T": 10} | {n: r for r, name in enumerate(RANKS, 1) for n in (name, str(r))}


def is_a_table(content: object) -> bool:
    """Tells a table's own JSON from an answer that holds a table."""
    return not isinstance(content, dict) or bool({"columns", _SOLVITAIRES_COLUMNS} & content.keys())


def could_be_a_deck(text: str) -> bool:
    """Says whether text is about a deck's cards and nothing else, and not on seven lines."""
    lines = sum(bool(_words_in(line)) for line in text.splitlines())
    words = [word for kind, word in tokens_in(text) if kind == "word"]
    are_cards = all(re.fullmatch(CARD, word, re.IGNORECASE) for word in words)
    return (len(words) > 40 and are_cards and lines != COLUMNS) or bool(unspaced_cards(text))


def parse_table(value: object) -> Table:
    if isinstance(value, Table):
        return value
    if isinstance(value, str):
        return _from_text(value)
    if isinstance(value, Mapping) and _SOLVITAIRES_COLUMNS in value:
        return _from_solvitaire(value)
    if isinstance(value, Mapping) and isinstance(value.get("stock"), int):
        raise InvalidInput("this is a position, and a table must name the hidden cards too")
    fields, columns = fields_of(value, ("columns", "stock")), []
    for index, column in enumerate(_seven(fields, "columns")):
        sides = fields_of(column, ("down", "up"), "columns", index)
        down, up = (_cards(sides[side], "columns", index, side) for side in ("down", "up"))
        columns.append([Placed(card, True) for card in down] + [Placed(c, False) for c in up])
    return possible_table(columns, _cards(fields["stock"], "stock"), {})


def parse_position(value: object) -> Position:
    fields, columns = fields_of(value, ("columns", "foundations", "stock")), list[Column]()
    for index, column in enumerate(_seven(fields, "columns")):
        parts = fields_of(column, ("hidden", "cards"), "columns", index)
        hidden = parse_whole(parts["hidden"], 0, MOST_FACE_DOWN, "columns", index, "hidden")
        columns.append(
            Column(hidden=hidden, cards=_cards(parts["cards"], "columns", index, "cards"))
        )
    ranks = fields_of(fields["foundations"], tuple(SUITS), "foundations")
    foundations = {suit: parse_whole(ranks[suit], 0, KING, "foundations", suit) for suit in SUITS}
    return possible_position(columns, foundations, fields["stock"])


def _from_text(text: str) -> Table:
    columns, stock, claimed = list[list[Placed]](), None, dict[str, int]()
    lines = [line.partition("#")[0].strip(" \t\u00a0\ufeff,;\"'") for line in text.splitlines()]
    for number, (line, whole) in enumerate(zip(lines, text.splitlines(), strict=True), start=1):
        label, rest = match.groups() if (match := _LABEL.fullmatch(line)) else ("", line)
        if arrows := _IN_ARROWS.fullmatch(rest):
            label, rest = label or "stock", arrows[1]
        try:
            if _UNNAMED.search(whole):
                parse_card("##")
            match label.lower():
                case "stock" | "talon" if stock is None:
                    stock = [placed.card for placed in _pile_in(rest)]
                case "foundations" | "foundation" | "founds" if not claimed:
                    claimed = dict(map(_foundation, _words_in(plainly(rest))))
                case _ if not label or label == str(len(columns) + 1):
                    columns += [_pile_in(rest)] if line else []
                case _ if label.isdecimal():
                    raise InvalidInput(f"column {len(columns) + 1} is numbered {quoted(label)}")
                case _:
                    raise InvalidInput(
                        f"a table may have one Stock: and one Foundations: line, and no other "
                        f"such as {quoted(label + ':')}"
                    )
        except InvalidInput as fault:
            raise InvalidInput(f"line {number}: {fault.message}. {_FORMS}") from None
    if len(columns) != COLUMNS:
        raise InvalidInput(
            f"a table has {COLUMNS} columns, and this has {len(columns)}: write : alone for an "
            f"empty one. {_FORMS}"
        )
    _refuse_what_has_two_readings("\n".join(filter(None, lines)), columns)
    table = possible_table(columns, stock or [], claimed)
    remedy = "write face-down cards as in <4D>, or start the first column with <> if there are none"
    return table if any("<>" in line for line in lines) else _marked(table, remedy)


def _refuse_what_has_two_readings(text: str, columns: list[list[Placed]]) -> None:
    if "<" not in text.replace("<==", "") and _LOWER_CASE_UNDER_UPPER.search(text):
        raise InvalidInput(
            "the cards in lower case could be face down or face up. Write face-down cards as in "
            "<4D>, or start the first column with <> if there are none"
        )
    if re.search(r"\][^\]\n]*\w", text):
        raise InvalidInput(
            "the cards in square brackets could be face down or face up. Write face-down cards as "
            "in <4D>, or leave the brackets out"
        )
    # Wrapping by width makes lines differ a little, since a 10 is wider than the other cards.
    sizes = list(map(len, columns))
    if (
        sum(sizes) == len(CARDS)
        and max(sizes) - min(sizes[:-1]) <= 2
        and not re.search("[<:]", text)
    ):
        raise InvalidInput(
            "these seven lines could be a deck, or a table with every card face up. For a deck, "
            "write the cards on one line. For a table, add the line Stock:"
        )


def _marked(table: Table, remedy: str) -> Table:
    """With every card face up, a deal's first table would be an easier game than the deal."""
    if len(table.stock) == STOCK_SIZES[0] and not any(table.hidden):
        raise InvalidInput(f"the stock is full, and no card is marked face down: {remedy}")
    return table


def _words_in(text: str) -> list[str]:
    return [written for kind, written in tokens_in(text) if kind != "comment"]


def _pile_in(text: str) -> list[Placed]:
    """Reads one pile. Splitting it leaves what was in angle brackets at the odd indexes."""
    parts = enumerate(_FACE_DOWN.split(text))
    return [
        Placed(card, place % 2 == 1) for place, part in parts for card in _cards(_words_in(part))
    ]


def _foundation(item: str) -> tuple[str, int]:
    suit, dash, rank = item.partition("-")
    if not dash:
        return SUIT[parse_card(item)], RANK[parse_card(item)]
    if suit not in tuple(SUITS) or rank not in _RANK_NAMED:
        raise InvalidInput(f"{quoted(item)} is no foundation: write as in H-5, or C-0 for none")
    return suit, _RANK_NAMED[rank]


def _from_solvitaire(deal: Mapping[str, Any]) -> Table:
    """Solvitaire has face-down cards in lower case, and the stock reversed."""
    for name, value in deal.items():
        if value and name not in (_SOLVITAIRES_COLUMNS, "stock", "foundations", "foundation"):
            raise InvalidInput("is no part of an Easthaven table", name)
    piles = enumerate(_seven(deal, _SOLVITAIRES_COLUMNS))
    columns = [_solvitaires_pile(pile, _SOLVITAIRES_COLUMNS, index) for index, pile in piles]
    stock = [card for card, _ in _solvitaires_pile(deal.get("stock") or [], "stock")]
    homes = deal.get("foundations") or deal.get("foundation") or []
    homes = homes if isinstance(homes, list) else [homes]
    home = [card for pile in homes for card, _ in _solvitaires_pile(pile, "foundations")]
    claimed = {SUIT[card]: RANK[card] for card in sorted(home, key=RANK.__getitem__)}
    remedy = "write face-down cards in lower case, or use a proof's form if there are none"
    return _marked(possible_table(columns, stock[::-1], claimed), remedy)


def _solvitaires_pile(pile: Any, *path: str | int) -> list[Placed]:
    """Its ranks may be numbers from 1 to 13."""
    names = items_in(pile) if isinstance(pile, str) else pile
    if isinstance(names, list) and all(isinstance(name, str) for name in names):
        names = [re.sub(r"^1[123]?(?=\D$)", lambda n: RANKS[int(n[0]) - 1], name) for name in names]
    return [Placed(c, n != n.upper()) for c, n in zip(_cards(names, *path), names, strict=True)]


def _seven(fields: Mapping[str, Any], name: str) -> Sequence[Any]:
    if not isinstance(columns := fields[name], list | tuple) or len(columns) != COLUMNS:
        raise InvalidInput(f"must be a list of {COLUMNS} columns", name)
    return columns


def _cards(value: object, *path: str | int) -> list[str]:
    try:
        return parse_cards(value)
    except InvalidInput as fault:
        raise fault.within(*path) from None
