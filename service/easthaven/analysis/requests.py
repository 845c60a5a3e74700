"""Games as a caller names them, and as a search is handed them."""

from collections.abc import Sequence
from dataclasses import dataclass

from easthaven.rules.game import Game
from easthaven.rules.options import Rules
from easthaven.rules.seeds import start_of
from easthaven.rules.table import Table


@dataclass(frozen=True)
class GameRequest:
    """It has exactly one of `seed` and `deck`."""

    seed: str | None
    deck: Sequence[str] | None
    rules: Rules
    moves: Sequence[str]

    def game(self) -> Game:
        start = Table.from_deck(self.deck or ()) if self.seed is None else start_of(self.seed)
        return Game(start, self.rules, self.moves)


@dataclass(frozen=True)
class SearchInput:
    game: Game
    budget: int


@dataclass(frozen=True)
class SearchRequest(GameRequest):
    budget: int

    def input(self) -> SearchInput:
        return SearchInput(self.game(), self.budget)
