"""Whether a game is won, lost or in progress. No unseen card has a say in it."""

from collections import deque

from easthaven.rules.moves import legal_moves
from easthaven.rules.options import Rules
from easthaven.rules.table import Table

STATUSES = ("in_progress", "won", "lost")
LOST_CHECK_MOVES = 10_000


def status_of(table: Table, rules: Rules, most_home: int) -> str:
    """`most_home` is the highest total that the foundations have reached in this game."""
    if table.won:
        return "won"
    if not table.stock and is_stuck(table, rules, most_home):
        return "lost"
    return "in_progress"


def is_stuck(start: Table, rules: Rules, most_home: int) -> bool | None:
    """Whether no line turns a card or passes `most_home`; None if the check runs out first."""
    seen = {_arrangement(start)}
    waiting = deque([start])
    tried = 0
    while waiting:
        table = waiting.popleft()
        for move in legal_moves(table, rules):
            tried += 1
            if tried > LOST_CHECK_MOVES:
                return None
            after = table.copy()
            after.apply(move)
            if after.home > most_home or after.hidden != start.hidden:
                return False
            arrangement = _arrangement(after)
            if arrangement not in seen:
                seen.add(arrangement)
                waiting.append(after)
    return True


def _arrangement(table: Table) -> frozenset[str]:
    # With no stock left, the order of the columns makes no difference.
    return frozenset(map("".join, table.columns))
