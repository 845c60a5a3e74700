"""Reading cards and moves as people write them. What comes out is the one spelling we write."""

import re
from collections import Counter
from collections.abc import Callable, Container

from easthaven.rules.cards import CARDS
from easthaven.rules.errors import InvalidInput, quoted

DEAL = "deal"
FOUNDATION = -1
MAX_MOVES = 10_000

_TARGETS = {"F": FOUNDATION} | {str(column + 1): column for column in range(7)}

# Every move but the deal, with its card and its target: a column from 0, or FOUNDATION.
CARD_MOVES = {
    f"{card}-{name}": (card, target) for card in CARDS for name, target in _TARGETS.items()
}
MOVE_NAMES = {parts: move for move, parts in CARD_MOVES.items()}

_MOVES = frozenset([DEAL, *CARD_MOVES])
_CARDS = frozenset(CARDS)
_ITEM = re.compile(r"[^\s,]+")
# Phones follow a suit symbol with a variation selector, which is dropped.
_SUIT_LETTERS = str.maketrans("♣♧♦♢♥♡♠♤", "CCDDHHSS", "\ufe0e\ufe0f")


def parse_card(text: object) -> str:
    return _spelt(text, _CARDS, "card: write a rank (A23456789TJQK) and a suit (CDHS), as in TH")


def parse_move(text: object) -> str:
    return _spelt(text, _MOVES, "move: write deal, or a card and 1 to 7 or F, as in 6D-3 and AS-F")


def parse_moves(moves: object) -> list[str]:
    items = _items(moves, "moves", MAX_MOVES)
    # Most lists come from programs and need no respelling.
    if set(map(type, items)) <= {str} and _MOVES.issuperset(items):
        return items
    return _parse_each(items, parse_move)


def parse_cards(cards: object) -> list[str]:
    return _parse_each(_items(cards, "cards", 2 * len(CARDS)), parse_card)


def parse_deck(cards: object) -> tuple[str, ...]:
    deck = parse_cards(cards)
    faults = [
        f"{card} is there {count} times" for card, count in Counter(deck).items() if count > 1
    ]
    if len(deck) != len(CARDS):
        faults.insert(0, f"this one has {len(deck)}")
    missing = [card for card in CARDS if card not in deck]
    if 0 < len(missing) <= 4:
        faults.append(f"missing: {' '.join(missing)}")
    if faults:
        raise InvalidInput(f"a deck is 52 different cards; {'; '.join(faults)}")
    return tuple(deck)


def _spelt(text: object, known: Container[str], kind: str) -> str:
    if isinstance(text, str):
        plain = text.strip().translate(_SUIT_LETTERS)
        # Outside ASCII, upper() would turn a long s into S.
        if plain.isascii():
            plain = DEAL if plain.lower() == DEAL else plain.upper().replace("10", "T")
            if plain in known:
                return plain
    raise InvalidInput(f"{quoted(text)} is no {kind}")


def _items(value: object, kind: str, most: int) -> list[str]:
    if isinstance(value, str):
        value = _ITEM.findall(value)
    if not isinstance(value, list | tuple):
        raise InvalidInput(f"give the {kind} as a list, or as one string, not {quoted(value)}")
    if len(value) > most:
        raise InvalidInput(f"too many {kind}: {len(value):,}, where the limit is {most:,}")
    return list(value)


def _parse_each(items: list[str], parse: Callable[[object], str]) -> list[str]:
    parsed = []
    for index, item in enumerate(items):
        try:
            parsed.append(parse(item))
        except InvalidInput as fault:
            raise InvalidInput(fault.message, index) from None
    return parsed
