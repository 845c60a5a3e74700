"""Stored verdicts, by the rules and the whole table."""

from collections.abc import Sequence

from redis import Redis
from redis.client import Pipeline

from easthaven.rules.options import Rules
from easthaven.rules.table import Table
from easthaven.solver.verdict import UNDECIDED, UNWINNABLE, WINNABLE, WITHDRAWN_VERSIONS, Verdict
from easthaven.store import gate
from easthaven.store.keys import TOTALS, VERDICTS, verdict_key
from easthaven.store.packed_moves import packed, unpacked

MID_GAME_SECONDS = 8 * 24 * 3600
_KEYS_IN_A_STEP = 500

# A value is "LETTER SOLVER POSITIONS MICROSECONDS MOVES" in UTF-8. This is the store's format.
_LETTERS = {WINNABLE: "w", UNWINNABLE: "l", UNDECIDED: "?"}
_KINDS = {letter: kind for kind, letter in _LETTERS.items()}

# A replayed win outranks a loss, and a loss outranks any undecided search.
_PUT = """
local withdrawn_versions, mid_game_seconds = ARGV[1], ARGV[2]
local names = {w = 'winnable', l = 'unwinnable', ['?'] = 'undecided'}
local added = {positions = 0}

local function put(key, value, is_a_start)
  local kind, solver, positions = string.match(value, '^(.) (%S+) (%d+)')
  added[names[kind]] = (added[names[kind]] or 0) + 1
  added.positions = added.positions + positions
  local old = redis.call('GET', key)
  if old then
    local old_kind, old_solver, old_positions = string.match(old, '^(.) (%S+) (%d+)')
    local withdrawn = string.find(withdrawn_versions, ' ' .. old_solver .. ' ', 1, true)
    if old_kind == 'w' and kind ~= 'w' or old_kind == 'l' and kind == '?' and not withdrawn then
      return
    end
    if old_kind == kind and old_solver == solver
      and tonumber(old_positions) >= tonumber(positions) then return end
  end
  redis.call('SET', key, value)
  if not is_a_start then redis.call('EXPIRE', key, mid_game_seconds) end
end

for index = 2, #KEYS do put(KEYS[index], ARGV[2 * index - 1], ARGV[2 * index] == '1') end
for name, count in pairs(added) do redis.call('HINCRBY', KEYS[1], name, count) end
"""

# The win keeps the loss's figures, so a survey finds it under just the budgets that gave the loss.
_OVERTURN = """
local solver, figures = string.match(redis.call('GET', KEYS[1]) or '', '^l (%S+) (%d+ %d+)')
if not solver then return end
redis.call('SET', KEYS[1], 'w ' .. solver .. ' ' .. figures .. ' ' .. ARGV[1], 'KEEPTTL')
redis.call('HINCRBY', KEYS[2], 'overturned', 1)
return solver
"""

# A removal comes first: a full Redis lets a script go on once it has written.
_SHED = f"""
local cursor, keys =
  unpack(redis.call('SCAN', ARGV[1], 'MATCH', '{VERDICTS}*', 'COUNT', {_KEYS_IN_A_STEP}))
if #keys > 0 then redis.call('HINCRBY', KEYS[1], 'shed', redis.call('DEL', unpack(keys))) end
return {{cursor, #keys}}
"""


class Verdicts:
    def __init__(self, redis: Redis) -> None:
        self._redis = redis
        self._put = redis.register_script(_PUT)
        self._shed = redis.register_script(_SHED)

    def get(self, table: Table, rules: Rules) -> Verdict | None:
        return self.get_many([table], rules)[0]

    def get_many(self, tables: Sequence[Table], rules: Rules) -> list[Verdict | None]:
        keys = [verdict_key(table, rules) for table in tables]
        return list(map(read_verdict, gate.read(self._redis, *keys)))

    def put(self, table: Table, rules: Rules, verdict: Verdict) -> None:
        self.put_many([(table, verdict)], rules)

    def put_many(
        self, found: Sequence[tuple[Table, Verdict]], rules: Rules, pipeline: Pipeline | None = None
    ) -> None:
        arguments: list[str | int] = [f" {' '.join(WITHDRAWN_VERSIONS)} ", MID_GAME_SECONDS]
        for table, verdict in found:
            figures = f"{verdict.solver} {verdict.positions} {round(verdict.seconds * 1e6)}"
            value = f"{_LETTERS[verdict.verdict]} {figures} {packed(verdict.solution or ())}"
            arguments += [value, int(table.is_start)]
        self._put([TOTALS, *(verdict_key(table, rules) for table, _ in found)], arguments, pipeline)

    def overturn_loss(self, table: Table, rules: Rules, solution: Sequence[str]) -> str | None:
        """If a loss is stored, puts this win in its place and gives the version that stored it."""
        solver = self._redis.eval(_OVERTURN, 2, verdict_key(table, rules), TOTALS, packed(solution))
        return solver.decode() if isinstance(solver, bytes) else None

    def shed(self, cursor: int) -> tuple[int, int]:
        """Drops some. Gives where to go on, which is 0 after the last, and how many went."""
        following, dropped = self._shed([TOTALS], [cursor])
        return int(following), dropped


def read_verdict(value: bytes | None) -> Verdict | None:
    if value is None:
        return None
    letter, solver, positions, microseconds, moves = value.decode().split(" ", 4)
    kind = _KINDS[letter]
    if kind == UNWINNABLE and solver in WITHDRAWN_VERSIONS:
        return None
    solution = unpacked(moves) if kind == WINNABLE else None
    return Verdict(kind, solution, int(positions), int(microseconds) / 1e6, True, solver)
