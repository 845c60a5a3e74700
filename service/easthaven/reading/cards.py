"""Cards and decks."""

import re
from collections.abc import Callable, Mapping
from typing import Any

from easthaven.reading.tokens import CARD, items_in, plainly
from easthaven.rules.cards import CARDS
from easthaven.rules.errors import InvalidInput, Item, faults_within, parse_each, quoted
from easthaven.rules.notation import whole_deck

_CARDS = {card: card for card in CARDS}
_ANY_CARD = re.compile(CARD, re.IGNORECASE)


def parse_list(
    value: object, kind: str, most: int, known: Mapping[str, Item], parse: Callable[[Any], Item]
) -> list[Item]:
    items = items_in(value) if isinstance(value, str) else value
    if not isinstance(items, list | tuple):
        raise InvalidInput(f"give the {kind} as a list, or as one string, not {quoted(value)}")
    if len(items) > most:
        raise InvalidInput(f"too many {kind}: {len(items):,}, where the limit is {most:,}")
    try:  # Most lists come from programs, and need no respelling.
        return list(map(known.__getitem__, items))
    except (KeyError, TypeError):
        return parse_each(items, parse)


def parse_card(text: object) -> str:
    if text in ("##", "??"):
        raise InvalidInput("a card is not named, and the solver needs every card, hidden ones too")
    if (card := plainly(text)) not in _CARDS:
        remedy = "write a rank (A23456789TJQK) and a suit (CDHS), as in TH"
        raise InvalidInput(f"{quoted(text)} is no card: {remedy}")
    return card


def parse_cards(cards: object, *path: str | int) -> list[str]:
    with faults_within(*path):
        return parse_list(cards, "cards", 2 * len(CARDS), _CARDS, parse_card)


def parse_deck(cards: object) -> tuple[str, ...]:
    deck = whole_deck(parse_cards((isinstance(cards, str) and unspaced_cards(cards)) or cards))
    if isinstance(cards, str) and not _lie_evenly(cards):
        cause = "these cards lie in piles of uneven length. Write a deck on one line"
        remedy = "put Stock: before the stock, a column on each line, and face-down cards as <4D>"
        raise InvalidInput(f"{cause}. In a table, {remedy}")
    return deck


def unspaced_cards(text: str) -> list[str]:
    """Splits cards that have nothing between them. Gives an empty list for any other text."""
    cards = _ANY_CARD.findall(text)
    return cards if cards[1:] and "".join(cards) == text.strip() else []


def _lie_evenly(text: str) -> bool:
    """Says whether each line, and each group within a line, is as long as all but the last."""
    lines = [line.partition("#")[0] for line in text.splitlines()]
    for mark in filter(text.__contains__, "\n\r\t;,]"):
        groups = [group for line in lines for group in line.split(mark)]
        *full, last = [size for group in groups if (size := len(_ANY_CARD.findall(group)))] or [0]
        if len(set(full)) > 1 or (full and last > full[0]):
            return False
    return True
