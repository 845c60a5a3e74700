"""A game, which is a table, the rules and the moves from there."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from easthaven.rules.errors import IllegalMove
from easthaven.rules.moves import legal_moves, refusal
from easthaven.rules.options import Rules
from easthaven.rules.table import Position, Table

STATUSES = ("in_progress", "won", "lost")
# Whether no line turns a card, or brings more cards home than the most that have been there.
StuckCheck = Callable[[Table, Rules, int], bool]


@dataclass(frozen=True)
class Replay:
    """How a list of moves fared. The table is described as it is after the `applied` ones."""

    valid: bool
    applied: int
    status: str
    rules: Rules
    error: IllegalMove | None
    position: Position
    legal_moves: list[str]

    def as_dict(self) -> dict[str, Any]:
        error = self.error.as_dict() if self.error else None
        return vars(self) | {"rules": self.rules.as_dict(), "error": error}


@dataclass(frozen=True)
class Game:
    start: Table  # never moved on: the methods play on copies
    rules: Rules
    moves: Sequence[str] = ()

    def table(self) -> Table:
        """The table after all the moves. Raises IllegalMove."""
        table = self.start.copy()
        _, error = play(table, self.rules, self.moves)
        if error:
            raise error
        return table

    def replay(self, is_stuck: StuckCheck) -> Replay:
        table = self.start.copy()
        most_home, error = play(table, self.rules, self.moves)
        return Replay(
            valid=error is None,
            applied=error.index if error else len(self.moves),
            status=status_of(table, self.rules, most_home, is_stuck),
            rules=self.rules,
            error=error,
            position=table.position(),
            legal_moves=legal_moves(table, self.rules),
        )


def play(table: Table, rules: Rules, moves: Sequence[str]) -> tuple[int, IllegalMove | None]:
    """Moves until one is illegal. Returns the most cards that were ever home, and that move."""
    most_home = table.home
    for index, move in enumerate(moves):
        if refused := refusal(table, rules, move):
            return most_home, IllegalMove(move, *refused, index)
        table.apply(move)
        if table.home > most_home:
            most_home = table.home
    return most_home, None


def status_of(table: Table, rules: Rules, most_home: int, is_stuck: StuckCheck) -> str:
    if table.won:
        return "won"
    return "lost" if not table.stock and is_stuck(table, rules, most_home) else "in_progress"


def wins(table: Table, rules: Rules, moves: Sequence[str]) -> bool:
    after = table.copy()
    _, error = play(after, rules, moves)
    return error is None and after.won
