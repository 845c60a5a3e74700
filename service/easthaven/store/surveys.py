"""A survey's rows and running totals. Each deal has a slot of its own, so it counts only once."""

import struct
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from redis import Redis

from easthaven.analysis.figures import Totals
from easthaven.analysis.surveys import Row, SurveyRequest
from easthaven.rules.options import Rules
from easthaven.rules.table import Table
from easthaven.solver.verdict import Verdict
from easthaven.store.jobs import Job
from easthaven.store.keys import job_key
from easthaven.store.lanes import Task
from easthaven.store.totals import add_to_total
from easthaven.store.verdicts import Verdicts

# The store's format: outcome (from 1; an empty slot has 0), frozen, hidden Aces, moves, positions.
_SLOT = struct.Struct("<BBBHI")
_OUTCOMES = ("winnable", "unwinnable", "undecided", "won", "lost")
_TOTAL_OF = {name: f"outcome{code}" for code, name in enumerate(_OUTCOMES, start=1)}
_ROWS_IN_A_PAGE = 2048
_LARGEST_CHUNK = 100

_PRELUDE = """
local job, rows = unpack(KEYS)
local version = ARGV[1]
local state, begun_under = unpack(redis.call('HMGET', job, 'state', 'version'))
if state ~= 'queued' and state ~= 'running' then return end
"""

# The field `chunk:STRAND` has the bounds of a strand's chunk, and `next` where the next begins.
# Chunks are large at first, since each costs two syncs, and small at the end, so all end together.
_CLAIM = f"""{_PRELUDE}
local held, workers, count = 'chunk:' .. ARGV[2], tonumber(ARGV[3]), tonumber(ARGV[4])
if begun_under and tonumber(begun_under) > tonumber(version) then return -1 end
if begun_under and begun_under ~= version then
  redis.call('DEL', rows)
  redis.call('HDEL', job, 'next', 'done', 'frozen', 'aces', '{"', '".join(_TOTAL_OF.values())}')
end
if begun_under ~= version then redis.call('HSET', job, 'version', version) end

local function without_rows(start, stop)
  local slots = redis.call('GETRANGE', rows, start * {_SLOT.size}, stop * {_SLOT.size} - 1)
  local first = start
  while first < stop and (slots:byte((first - start) * {_SLOT.size} + 1) or 0) ~= 0 do
    first = first + 1
  end
  return first, stop
end

local bounds, next_start, done = unpack(redis.call('HMGET', job, held, 'next', 'done'))
local start, stop = string.match(bounds or '', '(%d+) (%d+)')
local first, stop = without_rows(tonumber(start) or count, tonumber(stop) or count)
next_start = tonumber(next_start) or 0
if first == stop and next_start < count then
  local size = math.min({_LARGEST_CHUNK}, math.ceil((count - next_start) / (4 * workers)))
  first, stop = without_rows(next_start, next_start + size)
  redis.call('HSET', job, held, next_start .. ' ' .. stop, 'next', stop)
  next_start = stop
end
return {{first, stop, count - next_start, tonumber(done) or 0}}
"""

_RECORD = f"""{_PRELUDE}
local offset, slots = tonumber(ARGV[2]), ARGV[3]
if begun_under ~= version then return -1 end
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
if #ARGV > 3 then redis.call('HSET', job, unpack(ARGV, 4)) end
"""


class Played(NamedTuple):
    start: Table
    row: Row
    verdict: Verdict | None = None  # if the solver played
    line: list[str] | None = None  # if it is to be kept with the job


class Chunk(NamedTuple):
    deals: range  # those of it that have no row yet
    unclaimed: int  # how many deals no strand has had
    done: int  # how many of the survey's deals have a row


class MixedVersions(Exception):
    pass


def stored_totals(survey: Job[SurveyRequest, None]) -> Totals:
    def total(name: str) -> int:
        return int(survey.notes.get(name, 0))

    outcomes = {name: total(field) for name, field in _TOTAL_OF.items()}
    version = survey.notes.get("version", "")
    return Totals(total("done"), outcomes, total("frozen"), total("aces"), version)


def stored_line(survey: Job[SurveyRequest, None], index: int) -> list[str] | None:
    line = survey.notes.get(f"line:{index}")
    return None if line is None else line.split()


def are_rows(stored: bytes) -> bool:
    outcomes = stored[:: _SLOT.size]
    return len(stored) % _SLOT.size == 0 and max(outcomes, default=0) <= len(_OUTCOMES)


class Surveys:
    def __init__(self, redis: Redis, verdicts: Verdicts) -> None:
        self._redis = redis
        self._verdicts = verdicts
        self._claim = redis.register_script(_CLAIM)

    def claim(self, task: Task, request: SurveyRequest, workers: int) -> Chunk:
        """The strand's chunk, or the next if that is finished. Drops an older version's rows."""
        arguments: list[str | int] = [request.version, task.strand, workers, request.count]
        claimed = self._claim(_keys(task.job_id), arguments)
        if claimed == -1:
            raise MixedVersions
        first, stop, unclaimed, done = claimed or (0, 0, 0, 0)
        return Chunk(range(first, stop), unclaimed, done)

    def record(
        self, job_id: str, version: str, rules: Rules, start: int, played: Sequence[Played]
    ) -> None:
        """Stores these deals' rows, new verdicts and any lines."""
        slots = b"".join(_slot_of(deal.row) for deal in played)
        lines: list[str] = []
        for index, deal in enumerate(played, start):
            lines += [] if deal.line is None else [f"line:{index}", " ".join(deal.line)]
        with self._redis.pipeline(transaction=False) as pipeline:
            searched = [(d.start, d.verdict) for d in played if d.verdict and not d.verdict.cached]
            self._verdicts.put_many(searched, rules, pipeline)
            if hits := sum(deal.verdict.cached for deal in played if deal.verdict):
                add_to_total(pipeline, "hits", hits)
            pipeline.eval(_RECORD, 2, *_keys(job_id), version, start * _SLOT.size, slots, *lines)
            if pipeline.execute()[-1] == -1:
                raise MixedVersions

    def pages(self, job_id: str) -> Iterator[list[tuple[int, Row]]]:
        """The finished deals' rows with their indexes, in order."""
        (_, key), first = _keys(job_id), 0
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


def _keys(job_id: str) -> list[str]:
    return [job_key(job_id), f"{job_key(job_id)}:rows"]
