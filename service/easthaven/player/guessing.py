"""A second opinion late in a game: how many guesses at the unseen cards the solver can win."""

import math
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property, partial
from itertools import islice, permutations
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
_GUESSES_AT_A_SURE_WIN = 4  # unless one of so many is lost
_CHARGE_FOR_A_MOVE = 0.0005  # keeps idle moves out of a hint
_FEW_ENOUGH_TO_TRY_EVERY_ORDER = 6
_POSITIONS_FOR_EVERY_ORDER = 300_000  # shared out evenly

Order = tuple[str, ...]  # of the unseen cards, in the columns from the left and then in the stock


class Way(NamedTuple):
    line: Sequence[str]  # to a new card
    chance: float  # of a win


def is_late(seen: Table) -> bool:
    """Says whether to guess. With more than the last deal to come, guesses tell next to nothing."""
    return len(seen.stock) < COLUMNS


class Guesses:
    """Guesses at the unseen cards. They follow from what is seen, so advice never varies.

    One object serves every position that can be reached before a new card is seen.
    """

    def __init__(self, seen: Table, rules: Rules, spend: Callable[[int], None]) -> None:
        """`spend` is told the positions of each search."""
        self._first, self._rules, self._spend = seen, rules, spend
        # By the table after a line and then by the guess, its result and its positions.
        self._results: dict[str, dict[Order, tuple[bool | None, int]]] = {}

    def are_of_use(self, seen: Table, way: Way) -> bool:
        if not is_late(seen) or way.chance <= _SETTLED:
            return False
        seems_sure = way.chance >= 1 - _SETTLED
        return not seems_sure or False in self._guessed(seen, way, _GUESSES_AT_A_SURE_WIN)[0]

    def best_of(self, seen: Table, ways: Sequence[Way]) -> Way:
        positions: dict[tuple[str, ...], int] = {}

        def merit(guesses: int, way: Way) -> float:
            chance, positions[*way.line] = self._tried(seen, way, guesses)
            return chance - _CHARGE_FOR_A_MOVE * len(way.line)

        for guesses, kept in _HEATS.items():
            if sum(positions.values()) < _POSITIONS_FOR_THE_HEATS:
                ways = sorted(ways, key=partial(merit, guesses), reverse=True)[:kept]
        return Way(ways[0].line, self.chance_of(seen, ways[0]))

    def chance_of(self, seen: Table, way: Way) -> float:
        return self._tried(seen, way, _GUESSES)[0]

    def at_most_the_share_won(self, seen: Table, way: Way) -> float:
        """With few cards unseen, cuts a chance to the share of their orders that the solver wins.

        The network can be far out in a position that is new to it, and a guess that the solver
        cannot decide leaves the network's word standing. Here such an order counts as lost.
        """
        if seen.unseen > _FEW_ENOUGH_TO_TRY_EVERY_ORDER:
            return way.chance
        orders, wins = list(permutations(self._orders[0])), 0
        budget = _POSITIONS_FOR_EVERY_ORDER // len(orders)
        for order in orders:
            if wins >= way.chance * len(orders):
                break
            wins += bool(self._glance(seen, way.line, order, budget, may_return=True)[0])
        return min(way.chance, wins / len(orders))

    def _tried(self, seen: Table, way: Way, guesses: int) -> tuple[float, int]:
        """Gives the chance after so many guesses, and the positions that they take."""
        if not self.are_of_use(seen, way):
            return way.chance, 0
        results, positions = self._guessed(seen, way, guesses)
        share = (results.count(True) + way.chance * results.count(None)) / guesses
        guessed = round(math.pow(share, _DISCOUNT), 9)
        return way.chance + _TRUST_IN_THE_GUESSES * (guessed - way.chance), positions

    def _guessed(self, seen: Table, way: Way, guesses: int) -> tuple[list[bool | None], int]:
        """Says which of the first so many are won, and how many positions they take."""
        known = self._results.setdefault(str(seen.after(way.line)), {})
        for order in (orders := self._orders[:guesses]):
            if order not in known:
                known[order] = self._glance(seen, way.line, order, _BUDGET)
        return [known[order][0] for order in orders], sum(known[order][1] for order in orders)

    @cached_property
    def _orders(self) -> list[Order]:
        return list(islice(_orders_of_the_unseen(self._first), _GUESSES))

    def _glance(
        self, seen: Table, line: Sequence[str], order: Order, budget: int, may_return: bool = False
    ) -> tuple[bool | None, int]:
        table = filled_in(seen, order)
        for move in line:
            table.apply(move)
        is_won, positions = glance_at(table, self._rules, budget, may_return)
        self._spend(positions)
        return is_won, positions


def _orders_of_the_unseen(seen: Table) -> Iterator[Order]:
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
