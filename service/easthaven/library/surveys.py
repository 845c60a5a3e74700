"""Surveys in this process and its children."""

import multiprocessing
import sys
from collections.abc import Iterable, Iterator
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, field
from os import PathLike
from pathlib import Path

from easthaven.analysis import surveys
from easthaven.analysis.fair_play import Bot, play_out, play_out_by
from easthaven.analysis.figures import Figures, figures_of, totals_of
from easthaven.analysis.row_formats import as_csv, columns_for
from easthaven.analysis.surveys import FAIR, PLAYERS, SOLVER, Row, SurveyedDeal, SurveyRequest
from easthaven.library.chart import plot_decided
from easthaven.library.inputs import AnyDeck, AnyRules, AnySeed, budget_from, exact
from easthaven.machine import cores
from easthaven.rules.errors import InvalidInput, parse_whole, quoted
from easthaven.rules.options import DEFAULT_PRESET, parse_rules
from easthaven.rules.seeds import MAX_JSON_INTEGER
from easthaven.solver.search import search
from easthaven.solver.verdict import DEFAULT_BUDGET, UNDECIDED

_LARGEST_CHUNK = 50
_CHUNKS_FOR_A_WORKER = 16

_Outcome = tuple[Row, list[str] | None]


@dataclass(frozen=True)
class Survey(Figures):
    """`as_dict()` has the figures, as the service gives them. `rows` has one for each deal."""

    rows: list[SurveyedDeal] = field(repr=False)
    _request: SurveyRequest = field(repr=False)

    def write_csv(self, file: str | PathLike[str]) -> None:
        columns = columns_for(self._request, any(row.line for row in self.rows))
        Path(file).write_text("".join(as_csv([self.rows], columns)), "utf-8", newline="")

    def plot(self, file: str | PathLike[str]) -> None:
        """Charts the share that the solver decided against the budget, as PNG, SVG or PDF."""
        request = self._request
        if request.player != SOLVER:
            raise InvalidInput("only a survey by the solver has a budget to chart")
        efforts = [row.positions or 0 for row in self.rows if row.outcome != UNDECIDED]
        plot_decided(Path(file), {str(request.rules): (efforts, request.budget)}, self.deals)


def survey(
    count: int | None = None,
    *,
    first_seed: int | None = None,
    prefix: str | None = None,
    seeds: Iterable[AnySeed] | None = None,
    decks: Iterable[AnyDeck] | None = None,
    rules: AnyRules = DEFAULT_PRESET,
    budget: int = DEFAULT_BUDGET,
    player: str | Bot = SOLVER,
    lines: bool = False,
    workers: int | None = None,
) -> Survey:
    """Plays many deals, on every core unless `workers` says otherwise.

    `player` is `solver`, `fair`, or a function of a position and its legal moves that gives a
    move, or None to give up. With `lines`, each row has its solution or its game.
    """
    if not callable(player) and str(player).lower() not in PLAYERS:
        raise InvalidInput(f"{quoted(player)} is not solver, fair or a function", "player")
    bot, name = (player, FAIR) if callable(player) else (None, player.lower())
    request = surveys.survey_of(
        parse_rules(rules),
        budget_from(budget),
        name,
        count=None if count is None else parse_whole(count, 1, surveys.MOST_DEALS, "count"),
        first_seed=first_seed and parse_whole(first_seed, 0, MAX_JSON_INTEGER, "first_seed"),
        prefix=prefix,
        seeds=None if seeds is None else surveys.parse_seed_list(_listed(seeds)),
        decks=None if decks is None else surveys.parse_deck_list(_listed(decks)),
    )
    task = _Task(request, bot, lines)
    processes = cores() if workers is None else parse_whole(workers, 1, 1024, "workers")
    outcomes = list(_played(task, min(processes, request.count)))
    totals = totals_of([row for row, _ in outcomes], "" if bot else request.version)
    rows = [request.deal_at(index, *outcome) for index, outcome in enumerate(outcomes)]
    return Survey(**vars(figures_of(totals, request)), rows=rows, _request=request)


def _listed(items: object) -> object:
    if isinstance(items, Iterable) and not isinstance(items, str | bytes):
        return [item if isinstance(item, Iterable) else exact(item) for item in items]
    return items


@dataclass(frozen=True)
class _Task:
    request: SurveyRequest
    bot: Bot | None
    lines: bool

    def play(self, index: int) -> _Outcome:
        start, rules = self.request.start_at(index), self.request.rules
        if self.request.player == SOLVER:
            verdict = search(start, rules, self.request.budget)
            row = surveys.solver_row(start, rules, verdict)
            return row, verdict.solution if self.lines else None
        try:
            won, moves = play_out_by(self.bot, start, rules) if self.bot else play_out(start, rules)
        except Exception as fault:
            decks, seed = self.request.decks, self.request.seed_at(index)
            fault.add_note(f"in the game of deck {index + 1}" if decks else f"in seed {seed}")
            raise
        return surveys.fair_row(start, rules, won, moves), moves if self.lines else None


def _played(task: _Task, processes: int) -> Iterator[_Outcome]:
    indexes = range(task.request.count)
    if processes == 1:
        yield from map(task.play, indexes)
        return
    # A forked process has the bot already, though it be a lambda or from a notebook.
    context = multiprocessing.get_context("fork" if sys.platform == "linux" else None)
    chunk = max(1, min(_LARGEST_CHUNK, len(indexes) // (processes * _CHUNKS_FOR_A_WORKER)))
    with ProcessPoolExecutor(processes, context, _take_on, (task,)) as pool:
        yield from pool.map(_play_in_a_child, indexes, chunksize=chunk)


_task_of_this_child: _Task


def _take_on(task: _Task) -> None:
    global _task_of_this_child
    _task_of_this_child = task


def _play_in_a_child(index: int) -> _Outcome:
    return _task_of_this_child.play(index)
