"""What the store holds that cannot be worked out, key by key. Backups and migrations read it."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from redis import Redis

from easthaven import apps
from easthaven.store.game_lists import ID_LENGTH
from easthaven.store.keys import (
    GAMES,
    JOBS,
    OF_AN_APP,
    PARTS_OF_A_JOB,
    SHARED_ATTEMPTS,
    SHARED_NAMES,
    TOTALS,
    VERDICTS,
)

LATER_TOKENS = ":tokens"  # In format 1, this followed a game's key.
_APP = f"{OF_AN_APP}{apps.NAME.pattern}"
_KEY_OF_KIND = {
    "verdict": f"{VERDICTS}.*",
    "game": f"{GAMES}[0-9a-f]{{{ID_LENGTH}}}",
    "attempt": f"{_APP}:attempt:.+",
    "name": f"{_APP}:name:.+",
    "terms": f"{_APP}:terms:.+",
    "job": f"{JOBS}[0-9a-f]{{32}}",
    "rows": f"{JOBS}[0-9a-f]{{32}}:rows",
    "totals": TOTALS,
    "shared_name": f"{SHARED_NAMES}.+",
    "shared_attempt": f"{SHARED_ATTEMPTS}.+",
    "later_tokens": f"{GAMES}[0-9a-f]{{{ID_LENGTH}}}{LATER_TOKENS}",
}
_KINDS = re.compile(
    "|".join(f"(?P<{kind}>{key})" for kind, key in _KEY_OF_KIND.items()).encode(), re.DOTALL
)
PARTS = ("rows", "later_tokens")  # These are read with their job or game.
BYTES_IN_A_STEP = 4_000_000

# Gives how many of the keys it has read, and the key, lifetime and value of each that it found.
_READ = f"""
local found, size = {{}}, 0
local function read(key)
  local kind, value = redis.call('TYPE', key).ok
  if kind == 'string' then value = redis.call('GET', key); size = size + #value
  elseif kind == 'hash' then value = redis.call('HGETALL', key); size = size + #table.concat(value)
  else return end
  table.insert(found, {{key, math.max(0, redis.call('PTTL', key)), value}})
end
for index, key in ipairs(KEYS) do
  if string.find(key, '^{GAMES}') then read(key .. '{LATER_TOKENS}') end
  if string.find(key, '^{JOBS}') then
    for _, part in ipairs(ARGV) do read(key .. part) end
  end
  read(key)
  if index == #KEYS or size > {BYTES_IN_A_STEP} then return {{index, found}} end
end
"""


class Record(NamedTuple):
    key: bytes
    lifetime: int  # in milliseconds, or 0 if it does not expire
    value: bytes | dict[bytes, bytes]

    @property
    def id(self) -> str:
        """Is that of its job or game."""
        return self.key.split(b":")[2].decode()


def kind_of(key: bytes) -> str | None:
    """None for a list, a queue or anything else that a restore makes anew."""
    match = _KINDS.fullmatch(key)
    return match and match.lastgroup


def started_in(value: bytes) -> int:
    """Takes the value of a game, or of an attempt, name or terms."""
    return int(value.lstrip(b"[").partition(b",")[0])


def records_at(redis: Redis, keys: Sequence[bytes]) -> Iterator[Record]:
    """A job or a game is read in one step with its parts, and comes after them."""
    read = redis.register_script(_READ)
    while keys:
        count, found = read(keys, PARTS_OF_A_JOB)
        keys = keys[count:]
        for key, lifetime, value in found:
            is_text = isinstance(value, bytes)
            yield Record(
                key, lifetime, value if is_text else dict(zip(value[::2], value[1::2], strict=True))
            )
