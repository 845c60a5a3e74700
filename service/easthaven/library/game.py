"""A game that is played move by move."""

import copy
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from easthaven.library.drawing import as_text, draw_position, svg_of
from easthaven.library.inputs import (
    AnyDeck,
    AnyMove,
    AnyMoves,
    AnyRules,
    AnySeed,
    AnyTable,
    game_from,
)
from easthaven.reading.moves import parse_moves
from easthaven.rules.game import play, status_of
from easthaven.rules.moves import legal_moves
from easthaven.rules.notation import UNDO, Move
from easthaven.rules.options import DEFAULT_PRESET, Rules
from easthaven.rules.table import Position, Table
from easthaven.solver.stuck import is_stuck


@dataclass(frozen=True)
class _Moment:
    """A game after some move. It never changes, so copies of a game share it."""

    table: Table
    rules: Rules
    most_home: int

    @cached_property
    def status(self) -> str:
        return status_of(self.table, self.rules, self.most_home, is_stuck)


class Game:
    """A game from a seed, a deck or a table. Raises IllegalMove if a move is illegal."""

    def __init__(
        self,
        seed: AnySeed | None = None,
        moves: AnyMoves = (),
        *,
        rules: AnyRules = DEFAULT_PRESET,
        deck: AnyDeck | None = None,
        table: AnyTable | None = None,
    ) -> None:
        record = game_from(seed, deck, table, rules, moves)
        self._moments = [_Moment(record.start, record.rules, record.start.home)]
        self._moves: list[str] = []
        self._play_all(list(record.moves))

    @property
    def rules(self) -> Rules:
        return self._moments[0].rules

    @property
    def moves(self) -> list[str]:
        """The moves that have been played and not undone, each naming its card."""
        return list(self._moves)

    @property
    def legal_moves(self) -> list[str]:
        return legal_moves(self._moments[-1].table, self.rules)

    @property
    def position(self) -> Position:
        """The table as a player sees it."""
        return self._moments[-1].table.position()

    @property
    def table(self) -> str:
        """The table with every card, hidden ones too, as text that any `table=` takes."""
        return as_text(self._moments[-1].table)

    @property
    def status(self) -> str:
        """`in_progress`, `won` or `lost`."""
        return self._moments[-1].status

    def play(self, moves: AnyMove | AnyMoves) -> None:
        """Plays a move, or several. If one is illegal, raises IllegalMove and plays none."""
        self._play_all(parse_moves([moves] if isinstance(moves, Mapping) else moves))

    def undo(self) -> str:
        """Takes back the last move, and gives it. Raises IndexError if there is none."""
        if not self._moves:
            raise IndexError("there is no move to undo")
        self._moments.pop()
        return self._moves.pop()

    def copy(self) -> "Game":
        return copy.copy(self)

    def __copy__(self) -> "Game":
        twin = object.__new__(type(self))
        vars(twin).update(vars(self), _moments=list(self._moments), _moves=self.moves)
        return twin

    def __str__(self) -> str:
        return draw_position(self.position)

    def __repr__(self) -> str:
        return f"<Game under {self.rules}, after {len(self._moves)} move(s)>"

    def _repr_svg_(self) -> str:
        """Draws the game in a notebook."""
        return svg_of(self.position)

    def _play_all(self, moves: list[Move]) -> None:
        moments, standing = list(self._moments), self.moves
        for index, move in enumerate(moves, start=len(standing)):
            last = moments[-1]
            if move == UNDO and standing and not last.table.won:
                del moments[-1], standing[-1]
                continue
            table = last.table.copy()
            played = play(table, last.rules, [move], index)
            if played.error:
                raise played.error
            standing += played.moves
            moments.append(_Moment(table, last.rules, max(last.most_home, table.home)))
        self._moments, self._moves = moments, standing
