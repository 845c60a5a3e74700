"""The one spelling of cards and moves that we write. `reading` takes the others."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from easthaven.rules.cards import CARDS
from easthaven.rules.errors import InvalidInput, parse_whole, quoted

DEAL = "deal"
UNDO = "undo"  # only in a game's log, where it takes back the last move that stands
FOUNDATION = -1
MAX_MOVES = 10_000

_PLACES = {"F": FOUNDATION} | {str(column + 1): column for column in range(7)}
_FROM_A_COLUMN = re.compile(r"([1-7F])-([1-7F])(?:X([1-9][0-9]?))?")

# Every move but the deal, with its card and its target: a column from 0, or FOUNDATION.
CARD_MOVES = {
    f"{card}-{name}": (card, target) for card in CARDS for name, target in _PLACES.items()
}
MOVES = {move: move for move in [DEAL, UNDO, *CARD_MOVES]}  # to check one, and share its string
MOVE_NAMES = {parts: move for move, parts in CARD_MOVES.items()}


@dataclass(frozen=True)
class ColumnMove:
    """A move that names no card, so only a table can say which move it is."""

    source: int  # a column from 0, or FOUNDATION
    target: int
    count: int | None
    as_sent: str | dict[str, Any] = field(compare=False)


Move = str | ColumnMove


def column_move(spelt: str, as_sent: object) -> ColumnMove | None:
    """Takes the form `4-2X3`."""
    if not (match := _FROM_A_COLUMN.fullmatch(spelt)):
        return None
    count = int(match[3]) if match[3] else None
    return ColumnMove(_PLACES[match[1]], _PLACES[match[2]], count, str(as_sent))


def move_in_fields(fields: dict[str, Any]) -> ColumnMove:
    for name in fields:
        if name not in ("from", "to", "count"):
            raise InvalidInput("is not one of from, to, count", name)

    def place(name: str) -> int:
        value = fields.get(name)
        is_short = isinstance(value, str) or (type(value) is int and 0 < value < 10)
        if not is_short or (spelt := str(value).strip().upper()) not in _PLACES:
            raise InvalidInput(f'must be a column from 1 to 7, or "F", not {quoted(value)}', name)
        return _PLACES[spelt]

    count = None if fields.get("count") is None else parse_whole(fields["count"], 1, 99, "count")
    return ColumnMove(place("from"), place("to"), count, fields)


def whole_deck(cards: Sequence[str]) -> tuple[str, ...]:
    counts = Counter(cards)
    faults = [f"{card} is there {count} times" for card, count in counts.items() if count > 1]
    if len(cards) != len(CARDS):
        faults.insert(0, f"this one has {len(cards)}")
    missing = [card for card in CARDS if card not in counts]
    if 0 < len(missing) <= 4:
        faults.append(f"missing: {' '.join(missing)}")
    if faults:
        raise InvalidInput(f"a deck is 52 different cards; {'; '.join(faults)}")
    return tuple(cards)


# A packed move is one character. The commonest come first, where that is one byte of UTF-8.
# This order is the store's format.
_PACKING_ORDER = [DEAL, *sorted(CARD_MOVES, key=lambda move: (not move.endswith("F"), move))]
_CHARACTER_OF = {move: chr(index) for index, move in enumerate(_PACKING_ORDER)}
_MOVE_OF = {character: move for move, character in _CHARACTER_OF.items()}


def packed(moves: Sequence[str]) -> str:
    return "".join(map(_CHARACTER_OF.__getitem__, moves))


def unpacked(characters: str) -> list[str]:
    return list(map(_MOVE_OF.__getitem__, characters))
