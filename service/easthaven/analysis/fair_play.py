"""Whole games by players that cannot see hidden cards."""

from collections import Counter
from collections.abc import Callable, Mapping
from typing import Any

from easthaven.player.hints import hint
from easthaven.reading.moves import parse_without_undos
from easthaven.rules.game import play
from easthaven.rules.moves import legal_moves
from easthaven.rules.notation import MAX_MOVES
from easthaven.rules.options import Rules
from easthaven.rules.table import Position, Table

Bot = Callable[[Position, list[str]], str | Mapping[str, Any] | None]

# More than two, so that a bot which chooses at random is seldom taken for one in a rut.
_VISITS_THAT_MAKE_A_CIRCLE = 10


def play_out(start: Table, rules: Rules) -> tuple[bool, list[str]]:
    """Follows the hints as a client would. Gives whether that wins, and the moves."""
    table, moves = start, []
    while line := hint(table.position(), rules):
        table = table.after(line)
        moves += line
    return table.won, moves


def play_out_by(bot: Bot, start: Table, rules: Rules) -> tuple[bool, list[str]]:
    """Raises IllegalMove and InvalidInput for what the bot gives."""
    table, visits = start.copy(), Counter[str]()
    moves: list[str] = []
    while len(moves) < MAX_MOVES and (legal := legal_moves(table, rules)):
        visits[arrangement := str(table)] += 1
        if visits[arrangement] == _VISITS_THAT_MAKE_A_CIRCLE:
            break
        if (choice := bot(table.position(), legal)) is None:
            break
        chosen = parse_without_undos([choice], "a bot would use it to look at hidden cards")
        played = play(table, rules, chosen, len(moves))
        if played.error:
            raise played.error
        moves += played.moves
    return table.won, moves
