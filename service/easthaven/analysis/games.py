"""What can be said of one game at once."""

from contextlib import nullcontext
from dataclasses import dataclass
from functools import partial
from typing import Any

from easthaven.player import hints
from easthaven.rules.game import GameRecord, Replay
from easthaven.rules.options import Rules
from easthaven.rules.seeds import deck_of, start_of
from easthaven.rules.table import Position
from easthaven.solver.cost import Room
from easthaven.solver.stuck import is_stuck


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


def replay(game: GameRecord, room: Room = nullcontext) -> Replay:
    return game.replay(partial(is_stuck, room=room))


def hint(position: Position, rules: Rules, room: Room | None = None) -> Hint:
    return Hint(*hints.advise(position, rules, room=room))
