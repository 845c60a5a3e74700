"""A survey's rows and running totals. Each deal has a slot of its own, so it counts only once."""

import struct
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from redis import Redis
from redis.client import Pipeline

from easthaven.store.jobs import KEPT_SECONDS, Job, job_key
from easthaven.store.tasks import SURVEYS, Tasks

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


class Row(NamedTuple):
    outcome: str
    frozen: bool
    hidden_aces: int
    moves: int | None
    positions: int | None


class Totals(NamedTuple):
    done: int
    outcomes: dict[str, int]
    frozen: int
    hidden_aces: int
    version: str


class MixedVersions(Exception):
    pass


def totals_of(survey: Job) -> Totals:
    def total(name: str) -> int:
        return int(survey.notes.get(name, 0))

    outcomes = {name: total(field) for name, field in _TOTAL_OF.items()}
    version = survey.notes.get("version", "")
    return Totals(total("done"), outcomes, total("frozen"), total("aces"), version)


class Surveys:
    def __init__(self, redis: Redis, tasks: Tasks) -> None:
        self._redis = redis
        self._tasks = tasks

    def enqueue_chunk(self, job_id: str, version: str, after: int, start: int, stop: int) -> None:
        """Does nothing unless the chunk that starts at `after` is the latest to be enqueued."""
        with self._redis.pipeline() as pipeline:
            pipeline.watch(_latest_chunk_key(job_id))
            if int(self._redis.get(_latest_chunk_key(job_id)) or after) == after:
                pipeline.multi()
                self._enqueue(pipeline, job_id, version, start, stop)
                pipeline.execute()

    def start_again(self, job_id: str, old_version: str, version: str, stop: int) -> None:
        """Drops the rows and totals of `old_version`, unless that is done or the job has ended."""
        job = job_key(job_id)
        with self._redis.pipeline() as pipeline:
            pipeline.watch(job)
            if self._redis.hmget(job, "state", "version") == [b"running", old_version.encode()]:
                pipeline.multi()
                pipeline.delete(f"{job}:rows")
                pipeline.hdel(job, "done", "frozen", "aces", *_TOTAL_OF.values())
                pipeline.hset(job, "version", version)
                self._enqueue(pipeline, job_id, version, 0, stop)
                pipeline.execute()

    def _enqueue(
        self, pipeline: Pipeline, job_id: str, version: str, start: int, stop: int
    ) -> None:
        pipeline.set(_latest_chunk_key(job_id), start, ex=KEPT_SECONDS)
        # An earlier version's task for the same deals may still be there.
        task_id = f"{job_id}-{version}-{start}"
        self._tasks.enqueue(pipeline, SURVEYS, task_id, "survey", job_id, start, stop)

    def record(
        self, pipeline: Pipeline, job_id: str, start: int, rows: Sequence[Row], version: str
    ) -> int:
        """Adds these rows to the pipeline's work, runs it, and says how many deals are done."""
        slots = b"".join(
            _SLOT.pack(
                _OUTCOMES.index(row.outcome) + 1,
                row.frozen,
                row.hidden_aces,
                row.moves or 0,
                row.positions or 0,
            )
            for row in rows
        )
        keys = [job_key(job_id), f"{job_key(job_id)}:rows"]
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


def _latest_chunk_key(job_id: str) -> str:
    return f"{job_key(job_id)}:chunks"
