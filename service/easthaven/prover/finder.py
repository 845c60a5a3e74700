"""Looks for a choice of cards under which the easier game is lost, and then for a better one."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from easthaven.checker import MOST_POSITIONS
from easthaven.prover.choices import REAL_GAME, Choice, Ladder, is_as_easy, rounds_for
from easthaven.prover.easier_game import EasierSearch
from easthaven.rules.options import Rules
from easthaven.rules.table import Table
from easthaven.solver.encoding import CARDS_BY_NUMBER, card_set, layout_of, move_names
from easthaven.solver.weights import weights_for

_SHORTEST_TURN, _LONGEST_TURN = 300, 10_000  # in positions
_SMALL_ENOUGH = 20
# Positions spent on shrinking a proof, for each that it has. The checker is slower still.
_SHRINKING_EFFORT = 50


@dataclass(frozen=True)
class Loss:
    choice: Choice
    positions: int  # that the checker will visit


@dataclass
class _Attempt:
    choice: Choice
    search: EasierSearch
    lower_rungs: Iterator[Choice]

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
        """Sets more cards aside for as long as the game stays lost, halving any that fail."""
        stop = min(self._budget, self.positions + _SHRINKING_EFFORT * loss.positions)
        trials = [(stage, CARDS_BY_NUMBER) for stage in range(len(loss.choice))]
        for stage, cards in trials:
            if self.positions >= stop or loss.positions <= _SMALL_ENOUGH:
                break
            widened = loss.choice[stage] | card_set(cards)
            choice = (*loss.choice[:stage], widened, *loss.choice[stage + 1 :])
            if choice == loss.choice:
                continue
            search = self._start(choice)
            self._run(search, loss.positions)
            if not search.waiting and not search.won and search.positions <= loss.positions:
                loss = Loss(choice, search.positions)
            elif half := len(cards) // 2:
                trials += [(stage, cards[:half]), (stage, cards[half:])]
        return loss

    def _go_down(self, ladders: list[Ladder], stop: int) -> Loss | list[str] | None:
        """Searches a rung of each at once. The search that looks nearest its end goes next."""
        self._tried.clear()
        attempts = [attempt for ladder in ladders for attempt in self._next_on(iter(ladder))]
        while attempts and self.positions < stop:
            attempt = min(attempts, key=_Attempt.share_waiting)
            search = attempt.search
            self._run(search, search.positions + max(_SHORTEST_TURN, search.positions // 8))
            if self.positions > self._budget:
                return None
            if search.positions > MOST_POSITIONS:
                attempts.remove(attempt)
            elif search.won and attempt.choice == REAL_GAME:
                return move_names(search.solution())
            elif search.won:
                self._won.append(attempt.choice)
                attempts.remove(attempt)
                attempts += self._next_on(attempt.lower_rungs)
            elif not search.waiting:
                return Loss(attempt.choice, search.positions)
        return None

    def _next_on(self, ladder: Iterator[Choice]) -> list[_Attempt]:
        """Gives the ladder's next choice that is worth a search, if it has one."""
        for choice in ladder:
            if choice not in self._tried and not any(is_as_easy(choice, w) for w in self._won):
                self._tried.add(choice)
                return [_Attempt(choice, self._start(choice), ladder)]
        return []

    def _start(self, choice: Choice) -> EasierSearch:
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
