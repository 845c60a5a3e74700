"""A simulated beginner, who never looks ahead and always makes the same choice."""

from easthaven.rules.cards import FITS_ON
from easthaven.rules.moves import legal_moves
from easthaven.rules.notation import CARD_MOVES, DEAL, FOUNDATION
from easthaven.rules.options import Rules
from easthaven.rules.table import Table


def appeal(table: Table, move: str) -> int:
    """A beginner's liking for a move, with no look ahead. One that undoes nothing gets 0."""
    if move == DEAL:
        return 1
    card, target = CARD_MOVES[move]
    if target == FOUNDATION:
        return 5
    source = table.column_of[card]
    depth = table.columns[source].index(card)
    turns = depth > 0 and depth == table.hidden[source]
    seated = depth > 0 and not turns and table.columns[source][depth - 1] in FITS_ON[card]
    if seated or not (depth or table.columns[target]):
        return 0
    return 2 + turns + bool(table.columns[target])


def beginner_wins(table: Table, rules: Rules) -> bool:
    table = table.copy()
    while moves := [move for move in legal_moves(table, rules) if appeal(table, move)]:
        table.apply(max(moves, key=lambda move: appeal(table, move)))
    return table.won
