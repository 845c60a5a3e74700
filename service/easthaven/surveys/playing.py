"""Playing a survey's deals. The library, the command line and the workers all play them here."""

from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, Protocol

from easthaven.analysis.fair_play import Bot, play_out, play_out_by
from easthaven.parallel import in_chunks
from easthaven.rules.moves import legal_moves
from easthaven.rules.notation import DEAL, packed, unpacked
from easthaven.rules.options import Rules
from easthaven.rules.table import Table
from easthaven.solver.search import search
from easthaven.solver.verdict import SOLVER_VERSION, UNDECIDED, Verdict
from easthaven.surveys.model import (
    LOST,
    SOLVER,
    WON,
    Figures,
    Row,
    SurveyedDeal,
    SurveyRequest,
    figures_of,
    totals_of,
)

_LARGEST_CHUNK = 50


class StoredVerdicts(Protocol):
    def get_many(self, tables: Sequence[Table], rules: Rules) -> list[Verdict | None]: ...

    def put_many(self, found: Sequence[tuple[Table, Verdict]], rules: Rules) -> None: ...


class Played(NamedTuple):
    start: Table
    row: Row
    line: list[str] | None  # the solution, or the player's game
    verdict: Verdict | None = None  # if the solver played


def play_deals(
    request: SurveyRequest,
    indexes: range,
    verdicts: StoredVerdicts | None = None,
    checkpoint: Callable[[], None] = lambda: None,
    bot: Bot | None = None,
) -> Iterator[Played]:
    """Plays these deals in order. It reads stored verdicts, and leaves storing to its caller."""
    rules, budget, starts = request.rules, request.budget, list(map(request.start_at, indexes))
    if request.player == SOLVER:
        stored = verdicts.get_many(starts, rules) if verdicts else [None] * len(starts)
        for start, known in zip(starts, stored, strict=True):
            verdict = _as_if_searched(known, budget) or search(start, rules, budget, checkpoint)
            moves = len(verdict.solution or ()) or None
            row = Row(verdict.verdict, *_opening(start, rules), moves, verdict.positions)
            yield Played(start, row, verdict.solution, verdict)
        return
    for index, start in zip(indexes, starts, strict=True):
        try:
            won, line = play_out_by(bot, start, rules) if bot else play_out(start, rules)
        except Exception as fault:
            deck, seed = f"the game of deck {index + 1}", f"seed {request.seed_at(index)}"
            fault.add_note(f"in {deck if request.decks else seed}")
            raise
        yield Played(
            start, Row(WON if won else LOST, *_opening(start, rules), len(line), None), line
        )


def new_verdicts(played: Iterable[Played]) -> list[tuple[Table, Verdict]]:
    return [
        (deal.start, deal.verdict) for deal in played if deal.verdict and not deal.verdict.cached
    ]


def _as_if_searched(stored: Verdict | None, budget: int) -> Verdict | None:
    """Gives what a search would find, if that follows: a small search starts a larger one."""
    if stored is None or stored.solver != SOLVER_VERSION:
        return None
    if stored.positions > budget:
        return Verdict(UNDECIDED, None, budget, 0, cached=True)
    return stored if stored.answers(budget) else None


def _opening(start: Table, rules: Rules) -> tuple[bool, int]:
    """Says whether the only first move is the deal, and how many Aces are face down."""
    hidden_aces = sum(card[0] == "A" for column in start.columns for card in column[:-1])
    return legal_moves(start, rules) == [DEAL], hidden_aces


# A deal's row, and its line in packed moves if lines were asked for.
Noted = tuple[Row, str | None]


@dataclass(frozen=True)
class LocalSurvey:
    """A survey that is played on this machine, with no service."""

    request: SurveyRequest
    with_lines: bool = False
    bot: Bot | None = None
    open_verdicts: Callable[[], StoredVerdicts] | None = None  # is called in each process

    def chunks(self, processes: int) -> Generator[list[Noted], None, None]:
        """Plays every deal, and gives them in order."""
        return in_chunks(self.play, self.request.count, processes, _LARGEST_CHUNK)

    def play(self, indexes: range) -> list[Noted]:
        played = list(play_deals(self.request, indexes, self._verdicts, bot=self.bot))
        if self._verdicts and (found := new_verdicts(played)):
            self._verdicts.put_many(found, self.request.rules)
        return [
            (deal.row, packed(deal.line) if self.with_lines and deal.line is not None else None)
            for deal in played
        ]

    def figures_of(self, noted: Sequence[Noted]) -> Figures:
        rows, version = [row for row, _ in noted], "" if self.bot else self.request.version
        return figures_of(totals_of(rows, version), self.request)

    def deals_in(self, noted: Iterable[Noted]) -> Iterator[SurveyedDeal]:
        for index, (row, line) in enumerate(noted):
            yield self.request.deal_at(index, row, None if line is None else unpacked(line))

    @cached_property
    def _verdicts(self) -> StoredVerdicts | None:
        return self.open_verdicts() if self.open_verdicts else None
