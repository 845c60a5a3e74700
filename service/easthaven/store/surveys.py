"""A survey's rows and running totals. Each deal has a slot of its own, so it counts only once."""

import struct
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from redis import Redis
from redis.client import Pipeline

from easthaven.analysis.surveys import Row, SurveyRequest, Totals
from easthaven.rules.options import Rules
from easthaven.rules.table import Table
from easthaven.solver.verdict import Verdict
from easthaven.store.jobs import RUNNING, Job, job_key
from easthaven.store.kinds import KEPT_SECONDS, SURVEY
from easthaven.store.tasks import Tasks
from easthaven.store.verdicts import Verdicts

# The store's format: outcome (from 1; an empty slot has 0), frozen, hidden Aces, moves, positions.
_SLOT = struct.Struct("<BBBHI")
_OUTCOMES = ("winnable", "unwinnable", "undecided", "won", "lost")
_TOTAL_OF = {name: f"outcome{code}" for code, name in enumerate(_OUTCOMES, start=1)}
_ROWS_IN_A_PAGE = 2048

_RECORD = f"""
local job, rows = unpack(KEYS)
local offset, slots, version = tonumber(ARGV[1]), ARGV[2], ARGV[3]
if redis.call('HGET', job, 'state') ~= 'running' then return 0 end
redis.call('HSETNX', job, 'version', version)
if redis.call('HGET', job, 'version') ~= version then return -1 end
local before = redis.call('GETRANGE', rows, offset, offset + #slots - 1)
local added = {{done = 0, frozen = 0, aces = 0}}
for at = 1, #slots, {_SLOT.size} do
  if (string.byte(before, at) or 0) == 0 then
    local outcome, frozen, aces = string.byte(slots, at, at + 2)
    added['outcome' .. outcome] = (added['outcome' .. outcome] or 0) + 1
    added.done, added.frozen, added.aces = added.done + 1, added.frozen + frozen, added.aces + aces
  end
end
redis.call('SETRANGE', rows, offset, slots)
for name, count in pairs(added) do redis.call('HINCRBY', job, name, count) end
return tonumber(redis.call('HGET', job, 'done'))
"""


class Played(NamedTuple):
    start: Table
    row: Row
    verdict: Verdict | None = None  # if the solver played


class MixedVersions(Exception):
    pass


def stored_totals(survey: Job[SurveyRequest, None]) -> Totals:
    def total(name: str) -> int:
        return int(survey.notes.get(name, 0))

    outcomes = {name: total(field) for name, field in _TOTAL_OF.items()}
    version = survey.notes.get("version", "")
    return Totals(total("done"), outcomes, total("frozen"), total("aces"), version)


class Surveys:
    def __init__(self, redis: Redis, tasks: Tasks, verdicts: Verdicts) -> None:
        self._redis = redis
        self._tasks = tasks
        self._verdicts = verdicts

    def enqueue_chunk(self, job_id: str, version: str, after: int, start: int, stop: int) -> None:
        """Does nothing unless the chunk that starts at `after` is the latest to be enqueued."""
        with self._redis.pipeline() as pipeline:
            pipeline.watch(_latest_chunk_key(job_id))
            if int(self._redis.get(_latest_chunk_key(job_id)) or after) == after:
                pipeline.multi()
                self._enqueue(pipeline, job_id, version, start, stop)
                pipeline.execute()

    def start_again_if_older(self, job_id: str, version: str, stop: int) -> bool:
        """If an older version began the survey, drops its rows and enqueues a new first chunk."""
        job = job_key(job_id)
        begun_under = self._redis.hget(job, "version")
        if begun_under is None or int(begun_under) >= int(version):
            return False
        with self._redis.pipeline() as pipeline:
            pipeline.watch(job)
            # Another worker may have been first.
            if self._redis.hmget(job, "state", "version") == [RUNNING.encode(), begun_under]:
                pipeline.multi()
                pipeline.delete(f"{job}:rows")
                pipeline.hdel(job, "done", "frozen", "aces", *_TOTAL_OF.values())
                pipeline.hset(job, "version", version)
                self._enqueue(pipeline, job_id, version, 0, stop)
                pipeline.execute()
        return True

    def _enqueue(
        self, pipeline: Pipeline, job_id: str, version: str, start: int, stop: int
    ) -> None:
        pipeline.set(_latest_chunk_key(job_id), start, ex=KEPT_SECONDS)
        # An earlier version's task for the same deals may still be there.
        task_id = f"{job_id}-{version}-{start}"
        self._tasks.enqueue(pipeline, SURVEY.queue, task_id, SURVEY.name, job_id, start, stop)

    def record(
        self, job_id: str, version: str, rules: Rules, start: int, played: Sequence[Played]
    ) -> int:
        """Stores these deals' rows and new verdicts, and says how many deals are done."""
        slots = b"".join(_slot_of(deal.row) for deal in played)
        keys = [job_key(job_id), f"{job_key(job_id)}:rows"]
        with self._redis.pipeline(transaction=False) as pipeline:
            for table, _, verdict in played:
                if verdict and not verdict.cached:
                    self._verdicts.put(table, rules, verdict, pipeline)
            if hits := sum(deal.verdict.cached for deal in played if deal.verdict):
                self._verdicts.count_hits(hits, pipeline)
            pipeline.eval(_RECORD, len(keys), *keys, start * _SLOT.size, slots, version)
            done: int = pipeline.execute()[-1]
        if done < 0:
            raise MixedVersions
        return done

    def pages(self, job_id: str) -> Iterator[list[tuple[int, Row]]]:
        """The finished deals' rows with their indexes, in order."""
        key, first = f"{job_key(job_id)}:rows", 0
        size = _ROWS_IN_A_PAGE * _SLOT.size
        while page := self._redis.getrange(key, first * _SLOT.size, first * _SLOT.size + size - 1):
            assert isinstance(page, bytes)
            yield [
                (
                    index,
                    Row(_OUTCOMES[code - 1], bool(frozen), aces, moves or None, searched or None),
                )
                for index, (code, frozen, aces, moves, searched) in enumerate(
                    _SLOT.iter_unpack(page), start=first
                )
                if code
            ]
            first += _ROWS_IN_A_PAGE


def _slot_of(row: Row) -> bytes:
    code = _OUTCOMES.index(row.outcome) + 1
    return _SLOT.pack(code, row.frozen, row.hidden_aces, row.moves or 0, row.positions or 0)


def _latest_chunk_key(job_id: str) -> str:
    return f"{job_key(job_id)}:chunks"
