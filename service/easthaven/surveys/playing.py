"""Playing a survey's deals. The library, the command line and the workers all play them here."""

from collections import defaultdict
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import NamedTuple, Protocol

from easthaven.analysis.batches import error_for, game_in
from easthaven.analysis.fair_play import Bot, play_out, play_out_by
from easthaven.analysis.proofs import prove
from easthaven.analysis.ratings import rate
from easthaven.analysis.reviews import outcome_of, review
from easthaven.parallel import in_chunks
from easthaven.reading.batches import as_written, game_as_sent
from easthaven.rules.errors import IllegalMove, InvalidInput
from easthaven.rules.game import GameRecord
from easthaven.rules.moves import legal_moves
from easthaven.rules.notation import DEAL, packed, unpacked
from easthaven.rules.options import Rules
from easthaven.rules.table import Table
from easthaven.solver.search import search
from easthaven.solver.verdict import SOLVER_VERSION, UNDECIDED, Verdict
from easthaven.surveys.figures import Figures, figures_of, totals_of
from easthaven.surveys.model import (
    FAIR,
    INVALID,
    LOST,
    PROVE,
    REVIEW,
    SOLVE,
    SOLVER,
    WON,
    Row,
    SurveyedDeal,
    SurveyRequest,
)

# A chunk of the costlier questions must be short, or one core would be left to finish it alone.
_LARGEST_CHUNK_OF_SOLVES, _LARGEST_CHUNK_OF_OTHERS = 50, 4


class StoredVerdicts(Protocol):
    def get_many(self, tables: Sequence[Table], rules: Rules) -> list[Verdict | None]: ...

    def put_many(self, found: Sequence[tuple[Table, Verdict]], rules: Rules) -> None: ...


class Game(NamedTuple):
    record: GameRecord
    table: Table  # after its moves


class Played(NamedTuple):
    game: Game | None  # unless it is invalid
    deal: SurveyedDeal

    @property
    def row(self) -> Row:
        if self.game is None:
            return Row(INVALID)
        opening = _opening(self.game.record.start, self.game.record.rules)
        return Row(self.deal.outcome, *opening, self.deal.moves, self.deal.positions)


def play_deals(
    request: SurveyRequest,
    indexes: range,
    verdicts: StoredVerdicts | None = None,
    checkpoint: Callable[[], None] = lambda: None,
    bot: Bot | None = None,
) -> Iterator[Played]:
    """Plays these deals in order. It reads stored verdicts, and leaves storing to its caller."""
    unplayed: Iterable[Played] = map(partial(_read, request), indexes)
    stored: dict[int, Verdict | None] = {}
    if verdicts and (request.question, request.player) == (SOLVE, SOLVER):
        unplayed = list(unplayed)
        stored = _stored_for(dict(zip(indexes, unplayed, strict=True)), verdicts)
    for index, (game, deal) in zip(indexes, unplayed, strict=True):
        try:
            if game and request.player == FAIR:
                deal = _played_out(deal, game, bot)
            elif game:
                deal = _answered(deal, game, request, stored.get(index), checkpoint)
        except Exception as fault:
            fault.add_note(f"in seed {deal.seed}" if deal.seed else f"in game {index + 1}")
            raise
        yield Played(game, deal)


def _read(request: SurveyRequest, index: int) -> Played:
    """Gives a deal that is invalid until it is played."""
    if request.games is None:
        start = request.start_at(index)
        game = Game(GameRecord(start, request.rules), start)
        return Played(game, request.deal_at(index, Row(INVALID)))
    seed = label = None
    try:
        entry = game_as_sent(as_written(request.games[index]))
        label = entry.id
        asked = game_in(entry, request.rules)
        seed, record = asked.seed, asked.game()
        return Played(Game(record, record.table()), SurveyedDeal(seed, INVALID, id=label))
    except (InvalidInput, IllegalMove) as fault:
        return Played(None, SurveyedDeal(seed, INVALID, id=label, error=error_for(fault)))


def _played_out(deal: SurveyedDeal, game: Game, bot: Bot | None) -> SurveyedDeal:
    table, rules = game.table, game.record.rules
    won, line = play_out_by(bot, table, rules) if bot else play_out(table, rules)
    return replace(deal, outcome=WON if won else LOST, moves=len(line), line=line)


def _answered(
    deal: SurveyedDeal,
    game: Game,
    request: SurveyRequest,
    stored: Verdict | None,
    checkpoint: Callable[[], None],
) -> SurveyedDeal:
    rules, budget = game.record.rules, request.budget

    def judge(table: Table) -> Verdict:
        return search(table, rules, budget, checkpoint)

    if request.question == SOLVE:
        verdict = _as_if_searched(stored, budget) or judge(game.table)
        outcome, line = verdict.verdict, verdict.solution
        effort = verdict.positions, None if line is None else len(line)
        return SurveyedDeal(deal.seed, outcome, *effort, deal.deck, line, deal.id, verdict)
    if request.question == REVIEW:
        reviewed = review(game.record, judge, checkpoint, request.fair)
        return replace(deal, outcome=outcome_of(reviewed, game.record), result=reviewed)
    result = (prove if request.question == PROVE else rate)(game.table, rules, budget, checkpoint)
    return replace(deal, outcome=result.verdict, result=result)


def _stored_for(unplayed: dict[int, Played], verdicts: StoredVerdicts) -> dict[int, Verdict | None]:
    tables: defaultdict[Rules, dict[int, Table]] = defaultdict(dict)
    for index, (game, _) in unplayed.items():
        if game:
            tables[game.record.rules][index] = game.table
    stored: dict[int, Verdict | None] = {}
    for rules, by_index in tables.items():
        stored |= zip(by_index, verdicts.get_many([*by_index.values()], rules), strict=True)
    return stored


def new_verdicts(played: Iterable[Played]) -> dict[Rules, list[tuple[Table, Verdict]]]:
    found = defaultdict(list)
    for game, deal in played:
        if game and isinstance(deal.result, Verdict) and not deal.result.cached:
            found[game.record.rules].append((game.table, deal.result))
    return found


def _as_if_searched(stored: Verdict | None, budget: int) -> Verdict | None:
    """Gives what a search would find, if that follows: a small search starts a larger one."""
    if stored is None or stored.solver != SOLVER_VERSION:
        return None
    if stored.positions > budget:
        return Verdict(UNDECIDED, None, budget, 0, cached=True)
    return stored if stored.answers(budget) else None


def _opening(start: Table, rules: Rules) -> tuple[bool, int]:
    """Says whether the only first move is the deal, and how many Aces are face down."""
    columns = zip(start.columns, start.hidden, strict=True)
    hidden_aces = sum(card[0] == "A" for column, hidden in columns for card in column[:hidden])
    return legal_moves(start, rules) == [DEAL], hidden_aces


class Noted(NamedTuple):
    """As little as will do, since a million may be kept."""

    row: Row
    line: str | None  # in packed moves, if lines were asked for
    details: SurveyedDeal | None


@dataclass(frozen=True)
class LocalSurvey:
    """A survey that is played on this machine, with no service."""

    request: SurveyRequest
    with_lines: bool = False
    bot: Bot | None = None
    open_verdicts: Callable[[], StoredVerdicts] | None = None  # is called in each process

    def chunks(self, processes: int) -> Generator[list[Noted], None, None]:
        """Plays every deal, and gives them in order."""
        solves = self.request.question == SOLVE
        largest = _LARGEST_CHUNK_OF_SOLVES if solves else _LARGEST_CHUNK_OF_OTHERS
        return in_chunks(self.play, self.request.count, processes, largest)

    def play(self, indexes: range) -> list[Noted]:
        played = list(play_deals(self.request, indexes, self._verdicts, bot=self.bot))
        if self._verdicts:
            for rules, found in new_verdicts(played).items():
                self._verdicts.put_many(found, rules)
        return list(map(self._noted, played))

    def figures_of(self, noted: Sequence[Noted]) -> Figures:
        rows, version = [each.row for each in noted], "" if self.bot else self.request.version
        return figures_of(totals_of(rows, version), self.request)

    def deals_in(self, noted: Iterable[Noted]) -> Iterator[SurveyedDeal]:
        for index, (row, line, details) in enumerate(noted):
            deal = details or self.request.deal_at(index, row)
            yield deal if line is None else replace(deal, line=unpacked(line))

    def _noted(self, played: Played) -> Noted:
        line = played.deal.line if self.with_lines else None
        details = replace(played.deal, line=None) if self.request.has_details else None
        return Noted(played.row, None if line is None else packed(line), details)

    @cached_property
    def _verdicts(self) -> StoredVerdicts | None:
        return self.open_verdicts() if self.open_verdicts else None
