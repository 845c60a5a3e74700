"""Whole games by the fair player, and the grades that they give a deal."""

from collections.abc import Callable

from easthaven.player.hints import CAREFUL, Manner, hint
from easthaven.rules.options import Rules
from easthaven.rules.table import Table

# Of six games: one that follows the hints, and five by a hastier player, each with its own whims.
_HASTY = [Manner(effort=60, guesses=0, whim=whim) for whim in range(1, 6)]
_WINS_FOR = {"easy": (5, 6), "medium": (1, 4), "hard": (0, 0)}
DIFFICULTIES = tuple(_WINS_FOR)


def play_out(start: Table, rules: Rules, manner: Manner = CAREFUL) -> tuple[bool, int]:
    """Follows the hints as a client would. Gives whether that wins, and in how many moves."""
    table, moves = start.copy(), 0
    while line := hint(table.position(), rules, manner):
        for move in line:
            table.apply(move)
        moves += len(line)
    return table.won, moves


def has_grade(table: Table, rules: Rules, difficulty: str, checkpoint: Callable[[], None]) -> bool:
    """Plays only until the answer is sure. A deal has a grade only if it can also be won."""
    least, most = _WINS_FOR[difficulty]
    manners, wins = [*_HASTY, CAREFUL], 0
    for played, manner in enumerate(manners, start=1):
        checkpoint()
        wins += play_out(table, rules, manner)[0]
        if wins > most or wins + len(manners) - played < least:
            return False
    return True
