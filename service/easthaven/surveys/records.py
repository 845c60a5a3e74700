"""A survey's rows, details and running totals in Redis. Each deal's row has a fixed offset."""

import json
import struct
import zlib
from collections.abc import Iterator, Sequence
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple

from easthaven.jobs.kind import JobFailure
from easthaven.jobs.records import Job
from easthaven.jobs.scheduling import Task
from easthaven.reading.batches import as_written
from easthaven.reading.verbatim import as_json
from easthaven.solver.verdict import Verdict
from easthaven.store import Store
from easthaven.store.keys import DETAILS, JOBS, ROWS, TOTALS
from easthaven.store.scripts import Argument, Scripts
from easthaven.surveys.figures import Totals
from easthaven.surveys.model import Row, SurveyedDeal, SurveyRequest
from easthaven.surveys.playing import Played, new_verdicts
from easthaven.surveys.writing import Shown

# This is the store's format: the outcome (from 1, or 0 for no row yet), whether the opening is
# frozen, the hidden Aces, the moves and the positions.
_ROW = struct.Struct("<BBBHI")
_OUTCOMES: tuple[str, ...] = ("winnable", "unwinnable", "undecided", "won", "lost")
_OUTCOMES += ("still_winnable", "lost_by_a_move", "lost_from_the_start", "invalid")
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
    store: Store, job_id: str, version: str, first: int, played: Sequence[Played], in_detail: bool
) -> None:
    """Stores these deals' rows and their new verdicts."""
    arguments: list[Argument] = [version, first, b"".join(_written(each.row) for each in played)]
    arguments += [_written_in_detail(deal) for _, deal in played if in_detail]
    results = [deal.result for _, deal in played]
    with store.redis.pipeline(transaction=False) as pipeline:
        for rules, found in new_verdicts(played).items():
            store.verdicts.put_many(found, rules, job_id, pipeline)
        if hits := sum(result.cached for result in results if isinstance(result, Verdict)):
            pipeline.hincrby(TOTALS, "hits", hits)
        _SCRIPTS.call(pipeline, "record", [JOBS + job_id], arguments)
        _require_one_version(pipeline.execute()[-1])


def details_of(store: Store, job_id: str, indexes: Sequence[int]) -> list[Shown]:
    """Leaves out any that are gone."""
    stored: Any = store.redis.hmget(JOBS + job_id + DETAILS, list(map(str, indexes)))
    return list(map(_read_in_detail, filter(None, stored)))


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


def are_details(stored: dict[bytes, bytes]) -> bool:
    """May also raise what reading a damaged one does."""
    details = (value for name, value in stored.items() if name != b"weight")
    return stored[b"weight"].isdigit() and all("outcome" in _read_in_detail(d) for d in details)


def _written_in_detail(deal: SurveyedDeal) -> bytes:
    """This is the store's format. The id has a line of its own, since it is read back verbatim."""
    rest = json.dumps(deal.as_dict() | {"id": None})
    return zlib.compress(f"{as_json(deal.id)}\n{rest}".encode())


def _read_in_detail(stored: bytes) -> Shown:
    label, rest = zlib.decompress(stored).decode().split("\n")
    return dict(json.loads(rest), id=as_written(label))


def _written(row: Row) -> bytes:
    code = _OUTCOMES.index(row.outcome) + 1
    return _ROW.pack(code, row.frozen, row.hidden_aces, row.moves or 0, row.positions or 0)


def _require_one_version(reply: object) -> None:
    if reply == _MIXED_VERSIONS:
        message = "the workers are of different versions: upgrade them all, and ask again"
        raise JobFailure("version_mismatch", message)
