"""A survey's rows and running totals in Redis. Each deal's row has a fixed offset."""

import struct
from collections.abc import Iterator, Sequence
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple

from easthaven.jobs.kind import JobFailure
from easthaven.jobs.records import Job
from easthaven.jobs.scheduling import Task
from easthaven.rules.options import Rules
from easthaven.store import Store
from easthaven.store.keys import JOBS, ROWS, TOTALS
from easthaven.store.scripts import Argument, Scripts
from easthaven.surveys.model import Row, SurveyRequest, Totals
from easthaven.surveys.playing import Played, new_verdicts

# This is the store's format: the outcome (from 1, or 0 for no row yet), whether the opening is
# frozen, the hidden Aces, the moves and the positions.
_ROW = struct.Struct("<BBBHI")
_OUTCOMES = ("winnable", "unwinnable", "undecided", "won", "lost")
_TOTAL_OF = {name: f"outcome{code}" for code, name in enumerate(_OUTCOMES, start=1)}
_ROWS_IN_A_PAGE = 2048
_MIXED_VERSIONS = -1
_SCRIPTS = Scripts(Path(__file__).with_suffix(".lua"))


class Chunk(NamedTuple):
    deals: range  # those of it that have no row yet
    unclaimed: int  # how many deals no shard has had
    done: int  # how many of the survey's deals have a row


def stored_totals(survey: Job[SurveyRequest, None]) -> Totals:
    def total(name: str) -> int:
        return int(survey.notes.get(name, 0))

    outcomes = {name: total(field) for name, field in _TOTAL_OF.items()}
    version = survey.notes.get("version", "")
    return Totals(total("done"), outcomes, total("frozen"), total("aces"), version)


def written_totals(totals: Totals) -> dict[str, str]:
    """Gives the fields from which `stored_totals` would read these."""
    counts = {"done": totals.done, "frozen": totals.frozen, "aces": totals.hidden_aces}
    counts |= {_TOTAL_OF[name]: count for name, count in totals.outcomes.items()}
    return {name: str(count) for name, count in counts.items()} | {"version": totals.version}


def stored_line(survey: Job[SurveyRequest, None], index: int) -> list[str] | None:
    line = survey.notes.get(f"line:{index}")
    return None if line is None else line.split()


def claim_chunk(store: Store, task: Task, request: SurveyRequest, workers: int) -> Chunk:
    """Gives the shard's chunk, or the next if that is finished. Drops an older version's rows."""
    arguments: list[Argument] = [request.version, task.shard, workers, request.count]
    claimed = _SCRIPTS.call(
        store.redis, "claim", [JOBS + task.job_id], [*arguments, *_TOTAL_OF.values()]
    )
    _require_one_version(claimed)
    first, stop, unclaimed, done = claimed or (0, 0, 0, 0)
    return Chunk(range(first, stop), unclaimed, done)


def record_deals(
    store: Store, job_id: str, version: str, rules: Rules, first: int, played: Sequence[Played]
) -> None:
    """Stores these deals' rows, their new verdicts and any lines."""
    arguments: list[Argument] = [version, first, b"".join(_written(deal.row) for deal in played)]
    for index, deal in enumerate(played, first):
        arguments += [] if deal.line is None else [f"line:{index}", " ".join(deal.line)]
    with store.redis.pipeline(transaction=False) as pipeline:
        store.verdicts.put_many(new_verdicts(played), rules, job_id, pipeline)
        if hits := sum(deal.verdict.cached for deal in played if deal.verdict):
            pipeline.hincrby(TOTALS, "hits", hits)
        _SCRIPTS.call(pipeline, "record", [JOBS + job_id], arguments)
        _require_one_version(pipeline.execute()[-1])


def pages_of_rows(store: Store, job_id: str) -> Iterator[list[tuple[int, Row]]]:
    """Gives the finished deals' rows with their indexes, in order."""
    for first in count(0, _ROWS_IN_A_PAGE):
        start, stop = first * _ROW.size, (first + _ROWS_IN_A_PAGE) * _ROW.size
        page: Any = store.redis.getrange(JOBS + job_id + ROWS, start, stop - 1)
        if not page:
            return
        yield [
            (index, Row(_OUTCOMES[code - 1], bool(frozen), aces, moves or None, searched or None))
            for index, (code, frozen, aces, moves, searched) in enumerate(
                _ROW.iter_unpack(page), start=first
            )
            if code
        ]


def are_rows(stored: bytes) -> bool:
    return len(stored) % _ROW.size == 0 and max(stored[:: _ROW.size], default=0) <= len(_OUTCOMES)


def _written(row: Row) -> bytes:
    code = _OUTCOMES.index(row.outcome) + 1
    return _ROW.pack(code, row.frozen, row.hidden_aces, row.moves or 0, row.positions or 0)


def _require_one_version(reply: object) -> None:
    if reply == _MIXED_VERSIONS:
        message = "the workers are of different versions: upgrade them all, and ask again"
        raise JobFailure("version_mismatch", message)
