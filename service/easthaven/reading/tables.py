"""Tables, as text, as a proof holds them or as Solvitaire's JSON, and positions."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from easthaven.reading.cards import parse_card, parse_cards, unspaced_cards
from easthaven.reading.tokens import CARD, items_in, plainly, tokens_in
from easthaven.rules.cards import CARDS, KING, RANK, RANKS, SUIT, SUITS
from easthaven.rules.errors import InvalidInput, fields_of, parse_whole, quoted
from easthaven.rules.position import STOCK_SIZES, Placed, possible_position, possible_table
from easthaven.rules.table import COLUMNS, MOST_FACE_DOWN, Column, Position, Table

SOLVITAIRES_COLUMNS = "tableau piles"
_FORMS = (
    "A table is read as JSON, in the form of a proof or of Solvitaire, or as `easthaven deal 1 "
    "--text` prints it: Stock: before the stock, and a line for each column, or : if it is empty"
)
_LABEL = re.compile(r"([a-z]*+|[0-9]++) *+(?::|(?<=[0-9])[.)])(.*)", re.IGNORECASE)
_IN_ARROWS = re.compile(r"[\s,;]*+==>(.*)<==")  # PySolFC writes a stock so.
# A comment may start with ## too, but it has more in it than cards.
_UNNAMED = re.compile(rf"<##|(?<![#\w])##([ \t,;\"']++(##|{CARD})){{1,60}}+[ \t,;\"']*+$")
_LOWER_UNDER_UPPER = re.compile(r"^[\W0-9]*?(10|\w)[cdhs]\b[^\n:]*\b(10|\w)[CDHS]\W*$", re.M)
# With every card face up, a deal's first table would be an easier game than the deal.
_UNMARKED = "the stock is full, and no card is marked face down"
_FACE_DOWN = re.compile(r"<([^<>]*)>")
_RANK_NAMED = {"0": 0, "T": 10} | {n: r for r, name in enumerate(RANKS, 1) for n in (name, str(r))}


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
    if isinstance(value, Mapping) and SOLVITAIRES_COLUMNS in value:
        return _from_solvitaire(value)
    if isinstance(value, Mapping) and isinstance(value.get("stock"), int):
        raise InvalidInput("this is a position, and a table must name the hidden cards too")
    fields, columns = fields_of(value, ("columns", "stock")), []
    for index, column in _seven(fields, "columns"):
        sides = fields_of(column, ("down", "up"), "columns", index)
        down, up = (parse_cards(sides[side], "columns", index, side) for side in ("down", "up"))
        columns.append([Placed(card, True) for card in down] + [Placed(c, False) for c in up])
    return possible_table(columns, parse_cards(fields["stock"], "stock"), {})


def parse_position(value: object) -> Position:
    fields, columns = fields_of(value, ("columns", "foundations", "stock")), list[Column]()
    for index, column in _seven(fields, "columns"):
        parts = fields_of(column, ("hidden", "cards"), "columns", index)
        hidden = parse_whole(parts["hidden"], 0, MOST_FACE_DOWN, "columns", index, "hidden")
        cards = parse_cards(parts["cards"], "columns", index, "cards")
        columns.append(Column(hidden=hidden, cards=cards))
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
                    raise InvalidInput(f"{quoted(label + ':')} is unknown, or is there twice")
        except InvalidInput as fault:
            raise InvalidInput(f"line {number}: {fault.message}. {_FORMS}") from None
    if len(columns) != COLUMNS:
        raise InvalidInput(f"a table has {COLUMNS} columns, and this has {len(columns)}. {_FORMS}")
    table = possible_table(columns, stock or [], claimed)
    if "<" not in (plain := "\n".join(filter(None, lines))).replace("<==", ""):
        _require_all_face_up(plain, table)
    return table


def _require_all_face_up(text: str, table: Table) -> None:
    """Refuses text with no angle brackets, if it may mean that some cards are face down."""
    *full, _ = sizes = list(map(len, table.columns))
    # Wrapping by width makes lines differ a little, since a 10 is wider than the other cards.
    if sum(sizes) == len(CARDS) and max(sizes) - min(full) <= 2 and ":" not in text:
        doubt = "these seven lines could be a deck, or a table. Write a deck on one line"
    elif _LOWER_UNDER_UPPER.search(text):
        doubt = "the cards in lower case could be face down or face up"
    elif re.search(r"\][^\]\n]*\w", text):
        doubt = "the cards in square brackets could be face down or face up"
    elif len(table.stock) == STOCK_SIZES[0]:
        doubt = _UNMARKED
    else:
        return
    remedy = "Write face-down cards as in <4D>, or start the first column with <> if there are none"
    raise InvalidInput(f"{doubt}. {remedy}")


def _words_in(text: str) -> list[str]:
    return [written for kind, written in tokens_in(text) if kind != "comment"]


def _pile_in(text: str) -> list[Placed]:
    """Reads one pile. Splitting it leaves what was in angle brackets at the odd indexes."""
    parts = enumerate(map(_words_in, _FACE_DOWN.split(text)))
    return [Placed(card, place % 2 == 1) for place, words in parts for card in parse_cards(words)]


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
        if value and name not in (SOLVITAIRES_COLUMNS, "stock", "foundations", "foundation"):
            raise InvalidInput("is no part of an Easthaven table", name)
    piles = _seven(deal, SOLVITAIRES_COLUMNS)
    columns = [_solvitaires_pile(pile, SOLVITAIRES_COLUMNS, index) for index, pile in piles]
    stock = [card for card, _ in _solvitaires_pile(deal.get("stock") or [], "stock")]
    homes = deal.get("foundations") or deal.get("foundation") or []
    homes = homes if isinstance(homes, list) else [homes]
    home = [card for pile in homes for card, _ in _solvitaires_pile(pile, "foundations")]
    claimed = {SUIT[card]: RANK[card] for card in sorted(home, key=RANK.__getitem__)}
    table = possible_table(columns, stock[::-1], claimed)
    if len(stock) == STOCK_SIZES[0] and not any(table.hidden):
        raise InvalidInput(f"{_UNMARKED}: put those in lower case, or if none, use a proof's form")
    return table


def _solvitaires_pile(pile: Any, *path: str | int) -> list[Placed]:
    """Its ranks may be numbers from 1 to 13."""
    names = items_in(pile) if isinstance(pile, str) else pile
    if isinstance(names, list) and all(isinstance(name, str) for name in names):
        names = [re.sub(r"^1[123]?(?=\D$)", lambda n: RANKS[int(n[0]) - 1], name) for name in names]
    cards = zip(parse_cards(names, *path), names, strict=True)
    return [Placed(card, name != name.upper()) for card, name in cards]


def _seven(fields: Mapping[str, Any], name: str) -> Iterator[tuple[int, Any]]:
    if not isinstance(columns := fields[name], list | tuple) or len(columns) != COLUMNS:
        raise InvalidInput(f"must be a list of {COLUMNS} columns", name)
    return enumerate(columns)
