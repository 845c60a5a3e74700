"""Whole games by the fair player."""

from easthaven.player.hints import CAREFUL, Manner, hint
from easthaven.rules.options import Rules
from easthaven.rules.table import Table


def play_out(start: Table, rules: Rules, manner: Manner = CAREFUL) -> tuple[bool, int]:
    """Follows the hints as a client would. Gives whether that wins, and in how many moves."""
    table, moves = start.copy(), 0
    while line := hint(table.position(), rules, manner):
        for move in line:
            table.apply(move)
        moves += len(line)
    return table.won, moves
