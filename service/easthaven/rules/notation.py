"""Reading cards and moves as people write them. What comes out is the one spelling we write."""

import re
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeVar

from easthaven.rules.cards import CARDS
from easthaven.rules.errors import InvalidInput, parse_whole, quoted
from easthaven.rules.pasted import CARD, items_in, moves_in, plainly

DEAL = "deal"
FOUNDATION = -1
MAX_MOVES = 10_000

_PLACES = {"F": FOUNDATION} | {str(column + 1): column for column in range(7)}

# Every move but the deal, with its card and its target: a column from 0, or FOUNDATION.
CARD_MOVES = {
    f"{card}-{name}": (card, target) for card in CARDS for name, target in _PLACES.items()
}
MOVE_NAMES = {parts: move for move, parts in CARD_MOVES.items()}

_CARDS = {card: card for card in CARDS}
_MOVES = {move: move for move in [DEAL, *CARD_MOVES]}
_TEN = re.compile(r"^1?0(?=[CDHS])")
_FROM_A_COLUMN = re.compile(r"([1-7F])-([1-7F])(?:X([1-9][0-9]?))?")
_UNSPACED_CARD = re.compile(CARD)
_UNSPACED_CARDS = re.compile(f"(?:{_UNSPACED_CARD.pattern}){{2,}}")
_MONTH = "(JAN|FEB|MAR|APR|MAY|JUN|JUL)[A-Z]*"
_DATE = re.compile(
    rf"([0-9]+-)?{_MONTH}(-[0-9]+)?|[0-9]+([/.][0-9]*){{1,2}}|[0-9]{{4}}(-[0-9]+){{2}}"
)
# As `easthaven solve` prints it above a solution.
VERDICT_LINE = re.compile(
    r"^\ufeff?(?P<game>\S+): (?P<verdict>winnable|unwinnable|undecided) [^()\r\n]*\([^()\r\n]*\)"
    r"(?: under (?P<rules>\S+))?",
    re.MULTILINE,
)

Item = TypeVar("Item")


@dataclass(frozen=True)
class ColumnMove:
    """A move that names no card, so only a table can say which move it is."""

    source: int  # a column from 0, or FOUNDATION
    target: int
    count: int | None
    as_sent: str | dict[str, Any] = field(compare=False)


Move = str | ColumnMove


def parse_card(text: object) -> str:
    if (card := _spelt(text)) not in _CARDS:
        raise InvalidInput(
            f"{quoted(text)} is no card: write a rank (A23456789TJQK) and a suit (CDHS), as in TH"
        )
    return card


def parse_move(move: object) -> Move:
    if isinstance(move, Mapping):
        return _move_in_fields(dict(move))
    if (spelt := _spelt(move)) in _MOVES:
        return spelt
    if match := _FROM_A_COLUMN.fullmatch(spelt):
        count = int(match[3]) if match[3] else None
        return ColumnMove(_PLACES[match[1]], _PLACES[match[2]], count, str(move))
    if _DATE.fullmatch(spelt):
        raise InvalidInput(
            f"{quoted(move)} is no move: a spreadsheet has made a date of a move such as 4-2, and "
            "it might have been 2-4 too. Import the log again, with its moves as text"
        )
    raise InvalidInput(
        f"{quoted(move)} is no move: write deal; a card and 1 to 7 or F, as in 6D-3 and AS-F; or "
        "columns, as in 4-2, 4-F and 4-2x3"
    )


def parse_moves(moves: object) -> list[Move]:
    if isinstance(moves, str):
        moves = moves_in(_without_its_verdict(moves))
    items = _items(moves, "moves", MAX_MOVES)
    # Most lists come from programs and need no respelling. Our own strings are quicker to look up.
    try:
        return list(map(_MOVES.__getitem__, items))
    except (KeyError, TypeError):
        return parse_each(items, parse_move)


def parse_cards(cards: object) -> list[str]:
    items = _items(cards, "cards", 2 * len(CARDS))
    try:
        return list(map(_CARDS.__getitem__, items))
    except (KeyError, TypeError):
        return parse_each(items, parse_card)


def parse_deck(cards: object) -> tuple[str, ...]:
    deck = parse_cards((isinstance(cards, str) and unspaced_cards(cards)) or cards)
    counts = Counter(deck)
    faults = [f"{card} is there {count} times" for card, count in counts.items() if count > 1]
    if len(deck) != len(CARDS):
        faults.insert(0, f"this one has {len(deck)}")
    missing = [card for card in CARDS if card not in counts]
    if 0 < len(missing) <= 4:
        faults.append(f"missing: {' '.join(missing)}")
    if faults:
        raise InvalidInput(f"a deck is 52 different cards; {'; '.join(faults)}")
    if isinstance(cards, str) and not _lie_evenly(cards):
        raise InvalidInput(
            "these cards lie in piles of uneven length, as no deck does. If they are a deck, write "
            "them on one line. If they are a table, put Stock: before the stock, give each column "
            "a line, and write face-down cards as in <4D>"
        )
    if isinstance(cards, str) and not _are_in_order(cards):
        raise InvalidInput("these cards are not in the order of their numbers: sort them by number")
    return tuple(deck)


def _are_in_order(text: str) -> bool:
    numbers = [int(number) for number in re.findall(r"#.*|\b([0-9]{1,9})[.)]", text) if number]
    return numbers == sorted(numbers)


def _lie_evenly(text: str) -> bool:
    """Says whether each line, and each group within a line, is as long as all but the last."""
    lines = [re.sub("#.*", "", line) for line in text.splitlines()]
    for mark in filter(text.__contains__, "\n\r\t;,]"):
        groups = [group for line in lines for group in line.split(mark)]
        *full, last = [size for group in groups if (size := len(items_in(group)))] or [0]
        if len(set(full)) > 1 or (full and last > full[0]):
            return False
    return True


def unspaced_cards(text: str) -> list[str]:
    """Splits cards that have nothing between them. Gives an empty list for any other text."""
    return (
        _UNSPACED_CARD.findall(plain) if _UNSPACED_CARDS.fullmatch(plain := plainly(text)) else []
    )


def parse_each(items: list[Any], parse: Callable[[Any], Item]) -> list[Item]:
    parsed = []
    for index, item in enumerate(items):
        try:
            parsed.append(parse(item))
        except InvalidInput as fault:
            raise fault.within(index) from None
    return parsed


def _spelt(text: object) -> str:
    if not isinstance(text, str):
        return ""
    if text in _CARDS or text in _MOVES:
        return text
    plain = plainly(text)
    return DEAL if plain == "DEAL" else _TEN.sub("T", plain)


def _move_in_fields(fields: dict[str, Any]) -> ColumnMove:
    for name in fields:
        if name not in ("from", "to", "count"):
            raise InvalidInput("is not one of from, to, count", name)

    def place(name: str) -> int:
        value = fields.get(name)
        spelt = str(value) if type(value) is int and 0 < value < 10 else _spelt(value)
        if spelt not in _PLACES:
            raise InvalidInput(f'must be a column from 1 to 7, or "F", not {quoted(value)}', name)
        return _PLACES[spelt]

    count = None if fields.get("count") is None else parse_whole(fields["count"], 1, 99, "count")
    return ColumnMove(place("from"), place("to"), count, fields)


def _without_its_verdict(text: str) -> str:
    verdicts = [line["verdict"] for line in VERDICT_LINE.finditer(text)]
    if len(verdicts) > 1:
        raise InvalidInput(f"these are the answers for {len(verdicts)} games: give one")
    if verdicts and verdicts != ["winnable"]:
        raise InvalidInput(f"this answer has no moves: it says {verdicts[0]}")
    return VERDICT_LINE.sub("", text)


def _items(value: object, kind: str, most: int) -> list[Any]:
    if isinstance(value, str):
        value = items_in(value)
    if not isinstance(value, list | tuple):
        raise InvalidInput(f"give the {kind} as a list, or as one string, not {quoted(value)}")
    if len(value) > most:
        raise InvalidInput(f"too many {kind}: {len(value):,}, where the limit is {most:,}")
    return list(value)


# A packed move is one character. The commonest come first, where that is one byte of UTF-8.
# This order is the store's format.
_PACKING_ORDER = [DEAL, *sorted(CARD_MOVES, key=lambda move: (not move.endswith("F"), move))]
_CHARACTER_OF = {move: chr(index) for index, move in enumerate(_PACKING_ORDER)}
_MOVE_OF = {character: move for move, character in _CHARACTER_OF.items()}


def packed(moves: Sequence[str]) -> str:
    return "".join(map(_CHARACTER_OF.__getitem__, moves))


def unpacked(characters: str) -> list[str]:
    return list(map(_MOVE_OF.__getitem__, characters))
