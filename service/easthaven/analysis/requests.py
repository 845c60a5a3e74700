"""Games as a caller names them, and as a search is handed them."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from easthaven.rules.game import GameRecord
from easthaven.rules.notation import Move
from easthaven.rules.options import Rules
from easthaven.rules.seeds import start_of
from easthaven.rules.table import Table

ONE_START = "give exactly one of seed, deck and table"


@dataclass(frozen=True)
class Start:
    """It has exactly one of these."""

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


@dataclass(frozen=True)
class SearchRequest(GameRequest):
    budget: int = field(kw_only=True)
    held_game: str | None = field(default=None, kw_only=True)  # in place of a start that is secret

    def input(self) -> SearchInput:
        return SearchInput(self.game(), self.budget)
