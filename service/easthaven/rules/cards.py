"""A card is a string of rank and suit, such as `TH`."""

RANKS = "A23456789TJQK"
SUITS = "CDHS"
RED_SUITS = "DH"
KING = 13

CARDS = tuple(rank + suit for suit in SUITS for rank in RANKS)
RANK = {card: RANKS.index(card[0]) + 1 for card in CARDS}
SUIT = {card: card[1] for card in CARDS}

# For each card, the cards of the other colour that are one rank higher.
FITS_ON = {
    card: frozenset(
        other
        for other in CARDS
        if RANK[other] == RANK[card] + 1 and (SUIT[other] in RED_SUITS) != (SUIT[card] in RED_SUITS)
    )
    for card in CARDS
}


def card_of(rank: int, suit: str) -> str:
    return RANKS[rank - 1] + suit
