"""A second opinion late in a game: how many guesses at the unseen cards the solver can win."""

import math
from collections.abc import Iterator, Sequence
from functools import cached_property, partial
from itertools import islice
from typing import NamedTuple

from easthaven.rules.cards import RANK, SUIT
from easthaven.rules.options import Rules
from easthaven.rules.seeds import deck_of
from easthaven.rules.table import COLUMNS, UNSEEN, Table
from easthaven.solver.search import glance_at

_GUESSES = 64
_HEATS = {8: 8, 16: 5, 32: 3, _GUESSES: 1}  # after so many guesses, so many ways stay in
_BUDGET = 300  # for one way under one guess
_POSITIONS_FOR_THE_HEATS = 20_000  # no further one starts once these are spent
_TRUST_IN_THE_GUESSES = 0.85  # they are few, so the network keeps a say
_DISCOUNT = 1.15  # a power of the share won, since the solver sees the guessed cards too soon
_SETTLED = 0.01  # a chance that is this near to 0 or 1 is left as it is
_CHARGE_FOR_A_MOVE = 0.0005  # keeps idle moves out of a hint


class Way(NamedTuple):
    line: Sequence[str]  # to a new card
    chance: float  # of a win


def is_late(seen: Table) -> bool:
    """Says whether to guess. With more than the last deal to come, guesses tell next to nothing."""
    return len(seen.stock) < COLUMNS


def is_worth_guessing(seen: Table, way: Way) -> bool:
    return is_late(seen) and _SETTLED < way.chance < 1 - _SETTLED


class Guesses:
    """Guesses at the unseen cards. They follow from what is seen, so advice never varies."""

    def __init__(self, seen: Table, rules: Rules) -> None:
        self._seen, self._rules = seen, rules
        self._results: dict[tuple[str, ...], bool | None] = {}
        self._positions = 0

    def best_of(self, ways: Sequence[Way]) -> Way:
        def merit(guesses: int, way: Way) -> float:
            return self.chance_of(way, guesses) - _CHARGE_FOR_A_MOVE * len(way.line)

        for guesses, kept in _HEATS.items():
            if self._positions < _POSITIONS_FOR_THE_HEATS:
                ways = sorted(ways, key=partial(merit, guesses), reverse=True)[:kept]
        return Way(ways[0].line, self.chance_of(ways[0]))

    def chance_of(self, way: Way, guesses: int = _GUESSES) -> float:
        if not is_worth_guessing(self._seen, way):
            return way.chance
        results = [self._is_won(way.line, cards) for cards in self._orders[:guesses]]
        share = (results.count(True) + way.chance * results.count(None)) / len(results)
        return way.chance + _TRUST_IN_THE_GUESSES * (
            round(math.pow(share, _DISCOUNT), 9) - way.chance
        )

    @cached_property
    def _orders(self) -> list[tuple[str, ...]]:
        return list(islice(_orders_of_the_unseen(self._seen), _GUESSES))

    def _is_won(self, line: Sequence[str], cards: tuple[str, ...]) -> bool | None:
        if (key := (*line, *cards)) not in self._results:
            table = filled_in(self._seen, cards)
            for move in line:
                table.apply(move)
            self._results[key], positions = glance_at(table, self._rules, _BUDGET)
            self._positions += positions
        return self._results[key]


def _orders_of_the_unseen(seen: Table) -> Iterator[tuple[str, ...]]:
    """Shuffles the unseen cards, and rotates each shuffle to try every card everywhere."""
    for number in range(_GUESSES):
        cards = tuple(
            card
            for card in deck_of(f"guess-{number}")
            if card not in seen.column_of and RANK[card] > seen.foundations[SUIT[card]]
        )
        yield from (cards[turn:] + cards[:turn] for turn in range(len(cards)))


def filled_in(seen: Table, cards: Sequence[str]) -> Table:
    supply = iter(cards)
    columns = [[next(supply) if card == UNSEEN else card for card in each] for each in seen.columns]
    return Table(columns, seen.hidden, seen.foundations, list(supply))
