"""Surveys on the workers: many deals, played in chunks."""

import time
from collections.abc import Callable, Iterator
from typing import Any

from redis.client import Pipeline

from easthaven.app.fair_play import play_out
from easthaven.app.work import JobFailure, Work
from easthaven.player.hints import PLAYER_VERSION
from easthaven.rules.errors import InvalidInput
from easthaven.rules.moves import legal_moves
from easthaven.rules.notation import DEAL
from easthaven.rules.options import Rules
from easthaven.rules.seeds import deck_of, parse_seed
from easthaven.rules.table import Table
from easthaven.solver.search import search
from easthaven.solver.verdict import SOLVER_VERSION, UNDECIDED, Verdict
from easthaven.store import Store
from easthaven.store.jobs import Job
from easthaven.store.surveys import MixedVersions, Row, totals_of
from easthaven.store.tasks import SURVEYS

KIND = "survey"
MOST_DEALS = 1_000_000

_SECONDS_BETWEEN_REPORTS = 0.25

Outcomes = Iterator[tuple[str, int | None, int | None]]  # each with its moves and positions
# A player may add writes to the pipeline, which goes out with the rows.
Player = Callable[[Work, list[Table], Rules, Pipeline], Outcomes]


def seed_at(request: dict[str, Any], index: int) -> str:
    return f"{request['prefix']}{request['first_seed'] + index}"


def check_seeds(request: dict[str, Any]) -> None:
    """Seeds only grow, so all are valid if the first and the last are."""
    blamed_for = {
        "prefix": f"{request['prefix']}1",
        "first_seed": seed_at(request, 0),
        "count": seed_at(request, request["count"] - 1),
    }
    for field, seed in blamed_for.items():
        try:
            parse_seed(seed)
        except InvalidInput as fault:
            raise InvalidInput(f"makes a seed that is not valid: {fault}", field) from None


def submit(store: Store, request: dict[str, Any], most_waiting: int) -> Job:
    return store.jobs.submit(KIND, request, most_waiting, SURVEYS)


def run_chunk(work: Work, start: int, stop: int | None) -> None:
    """Each chunk first enqueues the next. So one is always waiting, for however many workers."""
    request = work.job.request
    count, rules = request["count"], Rules(**request["rules"])
    size = max(1, min(count // 64, 200))
    stop = stop or size
    play, version = PLAYERS[request["player"]]
    begun_under = totals_of(work.job).version
    if begun_under and int(begun_under) < int(version):
        work.store.surveys.start_again(work.id, begun_under, version, size)
        return
    if stop < count:
        work.store.surveys.enqueue_chunk(work.id, version, start, stop, min(stop + size, count))

    tables = [Table.from_deck(deck_of(seed_at(request, index))) for index in range(start, stop)]
    pipeline = work.store.redis.pipeline(transaction=False)
    rows: list[Row] = []
    reported = time.monotonic() if start else 0  # the very first deal is reported at once
    for table, (outcome, moves, positions) in zip(
        tables, play(work, tables, rules, pipeline), strict=True
    ):
        frozen = legal_moves(table, rules) == [DEAL]
        aces = sum(card[0] == "A" for column in table.columns for card in column[:-1])
        rows.append(Row(outcome, frozen, aces, moves, positions))
        if start + len(rows) == stop or time.monotonic() - reported > _SECONDS_BETWEEN_REPORTS:
            try:
                done = work.store.surveys.record(pipeline, work.id, start, rows, version)
            except MixedVersions:
                message = "the workers are of different versions: upgrade them all, and ask again"
                raise JobFailure("version_mismatch", message) from None
            if done == count:
                work.finish(None)  # the result is made from the totals
                return
            start, rows, reported = start + len(rows), [], time.monotonic()
        work.checkpoint()


def _solver(work: Work, tables: list[Table], rules: Rules, pipeline: Pipeline) -> Outcomes:
    budget = work.job.request["budget"]
    for table, stored in zip(tables, work.store.verdicts.get_many(tables, rules), strict=True):
        verdict = _as_if_searched(stored, budget)
        if verdict is None:
            verdict = search(table, rules, budget, work.checkpoint)
            work.store.verdicts.put(table, rules, verdict, pipeline)
        else:
            work.store.verdicts.count_hit(pipeline)
        yield verdict.verdict, len(verdict.solution or ()) or None, verdict.positions


def _as_if_searched(stored: Verdict | None, budget: int) -> Verdict | None:
    """What a search would find, if that follows: a small search is the start of a larger one."""
    if stored is None or stored.solver != SOLVER_VERSION:
        return None
    if stored.positions > budget:
        return Verdict(UNDECIDED, None, budget, 0)
    return stored if stored.answers(budget) else None


def _fair_player(work: Work, tables: list[Table], rules: Rules, pipeline: Pipeline) -> Outcomes:
    for table in tables:
        won, moves = play_out(table, rules)
        yield "won" if won else "lost", moves, None


PLAYERS: dict[str, tuple[Player, str]] = {
    "solver": (_solver, SOLVER_VERSION),
    "fair": (_fair_player, PLAYER_VERSION),
}
