"""Which move is meant by one that names columns and no card. Only face-up cards decide it."""

from easthaven.rules.cards import FITS_ON, card_of
from easthaven.rules.errors import IllegalMove
from easthaven.rules.moves import refusal
from easthaven.rules.notation import DEAL, FOUNDATION, MOVE_NAMES, ColumnMove
from easthaven.rules.options import Rules
from easthaven.rules.table import Table


def meant_by(move: ColumnMove, table: Table, rules: Rules, index: int) -> str:
    """Names the move, legal or not. Raises IllegalMove if it is no move, or is ambiguous."""

    def refused(code: str, message: str) -> IllegalMove:
        return IllegalMove(move.as_sent, code, message, index)

    if table.won:
        raise refused(*refusal(table, rules, DEAL) or ())
    cards = _cards_at(move.source, table)
    if lack := _what_is_lacking(move, cards):
        raise refused("no_such_cards", lack)
    if move.count and move.source != FOUNDATION:
        return MOVE_NAMES[cards[-move.count], move.target]

    names = [MOVE_NAMES[card, move.target] for card in cards]
    legal = [name for name in names if not refusal(table, rules, name)]
    onto = table.columns[move.target][-1:] if move.target != FOUNDATION else []
    if len(legal) > 1 and move.source == FOUNDATION:
        raise refused("ambiguous_move", f"this could be {' or '.join(legal)}: name the card")
    if len(legal) > 1 and onto:
        counts = (f"{len(names) - names.index(name)} for {name}" for name in legal)
        raise refused("ambiguous_move", f"two groups fit: give a count, {' or '.join(counts)}")
    # If none may go, the refusal that says most is that of a card which fits.
    fitting = [MOVE_NAMES[card, move.target] for card in cards if FITS_ON[card] & {*onto}]
    return (legal or fitting or names[-1:])[0]


def _cards_at(place: int, table: Table) -> list[str]:
    if place == FOUNDATION:
        return [card_of(rank, suit) for suit, rank in table.foundations.items() if rank]
    return table.columns[place][table.hidden[place] :]


def _what_is_lacking(move: ColumnMove, cards: list[str]) -> str | None:
    if move.source == FOUNDATION:
        if not cards:
            return "the foundations are empty"
        return "cards leave a foundation one at a time" if (move.count or 1) > 1 else None
    if not cards:
        return f"column {move.source + 1} is empty"
    if (move.count or 1) > len(cards):
        return f"column {move.source + 1} has only {len(cards)} face-up card(s), not {move.count}"
    return None
