"""A game as a caller names it, and the questions about it that need no long search."""

from collections.abc import Sequence
from contextlib import nullcontext
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

from easthaven.player import hints
from easthaven.rules.game import GameRecord, Replay
from easthaven.rules.notation import Move
from easthaven.rules.options import Rules
from easthaven.rules.seeds import deck_of, start_of
from easthaven.rules.table import Position, Table
from easthaven.solver.cost import TakeSlot
from easthaven.solver.stuck import is_stuck

ONE_START = "give exactly one of seed, deck and table"


@dataclass(frozen=True)
class Start:
    """A game's start, which is exactly one of a seed, a deck and a table."""

    seed: str | None = None
    deck: Sequence[str] | None = None
    table: Table | None = field(default=None, kw_only=True)

    def first_table(self) -> Table:
        if self.seed is not None:
            return start_of(self.seed)
        return Table.from_deck(self.deck or ()) if self.table is None else self.table


@dataclass(frozen=True)
class GameRequest(Start):
    rules: Rules = field(kw_only=True)
    moves: Sequence[Move] = field(default=(), kw_only=True)

    def game(self) -> GameRecord:
        return GameRecord(self.first_table(), self.rules, self.moves)


@dataclass(frozen=True)
class SearchInput:
    game: GameRecord
    budget: int
    fair: bool = True


@dataclass(frozen=True)
class SearchRequest(GameRequest):
    budget: int = field(kw_only=True)
    held_game: str | None = field(default=None, kw_only=True)  # in place of a start that is secret
    fair: bool = field(default=True, kw_only=True)  # whether a review has that part

    def played_out(self) -> tuple[Table, "SearchRequest"]:
        """Gives the table after the moves, and this request with the moves in our notation."""
        table, played = self.game().played_out()
        return table, replace(self, moves=played.moves) if played.moves else self

    def input(self) -> SearchInput:
        return SearchInput(self.game(), self.budget, self.fair)


@dataclass(frozen=True)
class Deal:
    seed: str
    deck: list[str]
    position: Position

    def as_dict(self) -> dict[str, Any]:
        return dict(vars(self))


@dataclass(frozen=True)
class Hint:
    moves: list[str]
    odds: float
    player_version: str = hints.PLAYER_VERSION


def deal(seed: str) -> Deal:
    return Deal(seed, list(deck_of(seed)), start_of(seed).position())


def replay(game: GameRecord, take_slot: TakeSlot = nullcontext) -> Replay:
    return game.replay(partial(is_stuck, take_slot=take_slot))


def hint(position: Position, rules: Rules, take_slot: TakeSlot | None = None) -> Hint:
    return Hint(*hints.advise(position, rules, take_slot=take_slot))
