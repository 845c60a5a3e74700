"""Simulated players: a beginner, and two who follow the hints."""

import time
from collections.abc import Iterator

from easthaven.player.hints import advise, hint
from easthaven.rules.cards import FITS_ON
from easthaven.rules.moves import legal_moves
from easthaven.rules.notation import CARD_MOVES, DEAL, FOUNDATION
from easthaven.rules.options import Rules
from easthaven.rules.table import Table

CIRCLE = "in a circle"


def appeal(table: Table, move: str) -> int:
    """A beginner's liking for a move, with no look ahead. One that gains nothing gets 0."""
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


def hints_through(table: Table, rules: Rules) -> Iterator[tuple[float, float]]:
    """Plays the game on the table. Gives each hint's odds, and the seconds that it took."""
    while not table.won:
        position, started = table.position(), time.thread_time()
        line, odds = advise(position, rules)
        yield odds, time.thread_time() - started
        if not line:
            break
        for move in line:
            table.apply(move)


def one_move_at_a_time(table: Table, rules: Rules) -> str:
    met = set()
    while line := hint(table.position(), rules):
        if str(table) in met:
            return CIRCLE
        met.add(str(table))
        table.apply(line[0])
    return "won" if table.won else "lost"
