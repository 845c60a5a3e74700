"""A game, which is a table, the rules and the moves from there."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from easthaven.rules.column_moves import meant_by
from easthaven.rules.errors import IllegalMove
from easthaven.rules.moves import (
    StandingMove,
    can_strand_the_stock,
    legal_moves,
    make_while_legal,
    refusal,
)
from easthaven.rules.notation import DEAL, UNDO, Move
from easthaven.rules.options import Rules
from easthaven.rules.table import Position, Table

IN_PROGRESS, WON, LOST = STATUSES = ("in_progress", "won", "lost")
# Whether no line deals, turns a card, or brings more cards home than have ever been there.
StuckCheck = Callable[[Table, Rules, int], bool]


@dataclass(frozen=True)
class Replay:
    """How a list of moves fared. The table is described as it is after the `applied` ones."""

    valid: bool
    applied: int
    undos: int
    status: str
    rules: Rules
    error: IllegalMove | None
    position: Position
    legal_moves: list[str]

    def as_dict(self) -> dict[str, Any]:
        error = self.error.as_dict() if self.error else None
        return vars(self) | {"rules": self.rules.as_dict(), "error": error}


class Played(NamedTuple):
    """The moves that were played, up to any illegal one."""

    moves: list[str]  # those that were made, in our notation, with any undos
    standing_moves: list[StandingMove]
    most_home: int  # the most cards that were home after any move that stands
    error: IllegalMove | None

    @property
    def standing(self) -> list[int]:
        """The indexes of the moves that were not undone, and are no undos."""
        return [index for index, _, _ in self.standing_moves]


@dataclass(frozen=True)
class GameRecord:
    start: Table  # never moved on: the methods play on copies
    rules: Rules
    moves: Sequence[Move] = ()

    def table(self) -> Table:
        """Gives the table after all the moves. Raises IllegalMove."""
        return self.played_out()[0]

    def played_out(self) -> tuple[Table, Played]:
        """Gives the table after the moves, and how they were played. Raises IllegalMove."""
        table = self.start.copy()
        played = play(table, self.rules, self.moves)
        if played.error:
            raise played.error
        return table, played

    def replay(self, is_stuck: StuckCheck) -> Replay:
        table = self.start.copy()
        played = play(table, self.rules, self.moves)
        return Replay(
            valid=played.error is None,
            applied=len(played.moves),
            undos=played.moves.count(UNDO),
            status=status_of(table, self.rules, played.most_home, is_stuck),
            rules=self.rules,
            error=played.error,
            position=table.position(),
            legal_moves=legal_moves(table, self.rules),
        )


def play(table: Table, rules: Rules, moves: Sequence[Move], first_index: int = 0) -> Played:
    named: list[Move] = list(moves)
    made: list[str] = []
    standing: list[StandingMove] = []
    most_home = make_while_legal(table, rules, named, made, standing, table.home)
    try:
        while (index := len(made)) < len(named):
            move = named[index]
            if not isinstance(move, str):
                named[index] = meant_by(move, table, rules, first_index + index)
            elif refused := refusal(table, rules, move):
                raise IllegalMove(move, *refused, first_index + index)
            most_home = make_while_legal(table, rules, named, made, standing, most_home)
    except IllegalMove as error:
        return Played(made, standing, most_home, error)
    return Played(made, standing, most_home, None)


def status_of(table: Table, rules: Rules, most_home: int, is_stuck: StuckCheck) -> str:
    if table.won:
        return WON
    if table.stock and not (can_strand_the_stock(rules) and refusal(table, rules, DEAL)):
        return IN_PROGRESS
    return LOST if is_stuck(table, rules, most_home) else IN_PROGRESS


def wins(table: Table, rules: Rules, moves: Sequence[str]) -> bool:
    after = table.copy()
    return UNDO not in moves and play(after, rules, moves).error is None and after.won
