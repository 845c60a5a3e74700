"""Looks for a choice of cards under which the easier game is lost, and then for a better one."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from operator import and_

from easthaven.checker import MOST_POSITIONS
from easthaven.prover.choices import (
    BROAD_WIDENINGS,
    REAL_GAME,
    WIDENINGS,
    Choice,
    Ladder,
    is_as_easy,
    rounds_for,
    widened,
)
from easthaven.prover.search import EasierSearch
from easthaven.rules.options import Rules
from easthaven.rules.table import Table
from easthaven.solver.encoding import layout_of, move_names
from easthaven.solver.weights import weights_for

_SHORTEST_TURN, _LONGEST_TURN = 300, 10_000  # in positions
_SMALL_ENOUGH = 20
# Shrinking may spend so many positions on any proof, and so many more for each that it has.
_SHRINKING_ALLOWANCE, _SHRINKING_EFFORT = 8000, 2


@dataclass(frozen=True)
class Loss:
    choice: Choice
    positions: int  # that the checker will visit
    passed_over: Sequence[int]  # To add none of these cards to the choice would change nothing.


@dataclass
class _Attempt:
    choice: Choice
    search: EasierSearch
    lower_rungs: Iterator[Choice]
    widenings: Sequence[Ladder]  # to try if the search outgrows the checker

    def share_waiting(self) -> float:
        """Gives a share that falls as the search nears its end. A new search is run at once."""
        waiting, positions = self.search.waiting, self.search.positions
        return 0 if positions < _SHORTEST_TURN else waiting / positions


class Finder:
    def __init__(
        self, table: Table, rules: Rules, budget: int, checkpoint: Callable[[], None]
    ) -> None:
        """`checkpoint` is called every few milliseconds, and may raise to stop the work."""
        self.positions = 0  # in all its searches
        self._rules, self._layout = rules, layout_of(table, rules)
        self._budget, self._checkpoint = budget, checkpoint
        self._tried: set[Choice] = set()  # in this round
        self._won: list[Choice] = []

    def find(self) -> Loss | list[str] | None:
        """Gives a loss, a win of the real game, or None if the budget runs out."""
        for ladders, positions in rounds_for(self._rules):
            if (found := self._go_down(ladders, self.positions + positions)) is not None:
                return found
        return None

    def shrunk(self, loss: Loss) -> Loss:
        """Sets more cards aside for as long as the game stays lost."""
        allowed = _SHRINKING_ALLOWANCE + _SHRINKING_EFFORT * loss.positions
        stop = min(self._budget, self.positions + allowed)
        for ladder in WIDENINGS:
            if self.positions >= stop or loss.positions <= _SMALL_ENOUGH:
                break
            loss = self._widest_on(ladder, loss)
        return loss

    def _widest_on(self, ladder: Ladder, loss: Loss) -> Loss:
        """Gives the loss with the first rung that is not won, if that makes it no larger."""
        wider = (c for c in widened(loss.choice, ladder) if any(map(and_, c, loss.passed_over)))
        for choice in self._worth_a_search(wider):
            search = self._start(choice)
            self._run(search, loss.positions)
            if not search.won:
                is_better = not search.waiting and search.positions <= loss.positions
                return Loss(choice, search.positions, search.passed_over) if is_better else loss
            self._won.append(choice)
        return loss

    def _go_down(self, ladders: list[Ladder], stop: int) -> Loss | list[str] | None:
        """Searches a rung of each at once. The search that looks nearest its end goes next."""
        self._tried.clear()
        attempts = [each for ladder in ladders for each in self._next_on(ladder, BROAD_WIDENINGS)]
        while attempts and self.positions < stop:
            attempt = min(attempts, key=_Attempt.share_waiting)
            search = attempt.search
            self._run(search, search.positions + max(_SHORTEST_TURN, search.positions // 8))
            if self.positions > self._budget:
                return None
            if search.won and attempt.choice == REAL_GAME:
                return move_names(search.solution())
            if search.won:
                self._won.append(attempt.choice)
                attempts.remove(attempt)
                attempts += self._next_on(attempt.lower_rungs, attempt.widenings)
            elif search.positions > MOST_POSITIONS:
                attempts.remove(attempt)
                for used, ladder in enumerate(attempt.widenings, start=1):
                    wider = widened(attempt.choice, ladder)
                    attempts += self._next_on(wider, attempt.widenings[used:])
            elif not search.waiting:
                return Loss(attempt.choice, search.positions, search.passed_over)
        return None

    def _next_on(self, ladder: Iterable[Choice], widenings: Sequence[Ladder]) -> list[_Attempt]:
        """Gives the ladder's next choice that is worth a search, if it has one."""
        rungs = iter(ladder)
        for choice in self._worth_a_search(rungs):
            return [_Attempt(choice, self._start(choice), rungs, widenings)]
        return []

    def _worth_a_search(self, choices: Iterable[Choice]) -> Iterator[Choice]:
        for choice in choices:
            if choice not in self._tried and not any(is_as_easy(choice, w) for w in self._won):
                yield choice

    def _start(self, choice: Choice) -> EasierSearch:
        self._tried.add(choice)
        self.positions += 1
        return EasierSearch(self._layout, choice, weights_for(self._rules))

    def _run(self, search: EasierSearch, up_to: int) -> None:
        """Searches until it ends, has over `up_to` positions, or has spent the budget."""
        elsewhere = self.positions - search.positions
        up_to = min(up_to, self._budget - elsewhere)
        while search.waiting and not search.won and search.positions <= up_to:
            self._checkpoint()
            search.run(min(up_to, search.positions + _LONGEST_TURN))
        self.positions = elsewhere + search.positions
