"""Held games. One is changed only if it is still as it was read, so no two changes cross."""

import secrets
from collections.abc import Iterator
from hashlib import sha1
from itertools import islice
from typing import NamedTuple

from redis import Redis

from easthaven.analysis.choosing import DealRequest
from easthaven.analysis.held_games import HeldGame
from easthaven.store import game_records, gate
from easthaven.store.connection import time_on
from easthaven.store.contests import Entry, written_attempt, written_terms
from easthaven.store.game_lists import ID_LENGTH, RELIST, Bookmark, entries_after, entries_of, id_in
from easthaven.store.game_records import Custody, custody_in, parts_of
from easthaven.store.keys import APPS, GAMES, short_digest

LONGEST_LIFE = 36_500 * 86_400_000  # in milliseconds
_ERASED_IN_A_STEP = 200

_READ = """
local time = redis.call('TIME')
return {time[1] * 1000 + math.floor(time[2] / 1000), redis.call('MGET', unpack(KEYS))}
"""

# Takes what `writing` gives. An empty record erases the game, and a `kept` of 0 leaves its expiry.
WRITE = f"""{RELIST}
local function write(keys, arguments)
  local game, read, record, app, kept = keys[1], unpack(arguments, 1, 4)
  if redis.sha1hex(redis.call('GET', game) or '') ~= read then return 0 end
  if record == '' then redis.call('DEL', game)
  elseif kept == '0' then redis.call('SET', game, record, 'KEEPTTL')
  else redis.call('SET', game, record, 'PX', kept) end
  redis.call('SADD', '{APPS}', app)
  for at = 2, #keys do relist(keys[at], arguments[2 * at + 1], arguments[2 * at + 2], kept) end
  return 1
end
"""

_ENTER = f"""{WRITE}
local attempt_key, terms_key = KEYS[1], KEYS[2]
local attempt, terms_as_read, terms = ARGV[1], ARGV[2], ARGV[3]
if redis.call('EXISTS', attempt_key) == 1 then return 0 end
if (redis.call('GET', terms_key) or '') ~= terms_as_read then return 0 end
redis.call('SET', attempt_key, attempt)
redis.call('SET', terms_key, terms, 'NX')
return write({{unpack(KEYS, 3)}}, {{unpack(ARGV, 4)}})
"""

Writing = tuple[list[str], list[bytes | str | int]]


class Stored(NamedTuple):
    game: HeldGame
    custody: Custody
    record: bytes

    @classmethod
    def of(cls, game: HeldGame, custody: Custody) -> "Stored":
        return cls(game, custody, game_records.written(game, custody))

    @classmethod
    def read(cls, game_id: str, record: bytes) -> "Stored":
        return cls(*game_records.read(game_id, record), record)


def new_id() -> str:
    return secrets.token_hex(ID_LENGTH // 2)


def writing(old: Stored | None, new: Stored | None, kept: int = 0) -> Writing:
    """Gives the keys and arguments with which `WRITE` makes, changes or erases a game.

    `kept` is in milliseconds. With 0, the game expires when it would have.
    """
    either = new or old
    assert either is not None
    left, joined = (entries_of(each.game, each.custody) if each else {} for each in (old, new))
    lists = list(left | joined)
    arguments: list[bytes | str | int] = [sha1(old.record if old else b"").hexdigest()]
    arguments += [new.record if new else b"", either.custody.app, kept]
    arguments += [entries.get(key, b"") for key in lists for entries in (left, joined)]
    return [GAMES + either.game.id, *lists], arguments


def app_opened_by(redis: Redis, game_id: str, token: str) -> str | None:
    """Gives the app whose game this is, if the token opens it."""
    [record] = gate.read(redis, GAMES + game_id)
    custody = custody_in(parts_of(record)[0]) if record else None
    return custody.app if custody and custody.has(short_digest(token)) else None


class Games:
    """Those of one app."""

    def __init__(self, redis: Redis, app: str) -> None:
        self._redis, self._app = redis, app
        self._read = redis.register_script(_READ)
        self._write = redis.register_script(f"{WRITE} return write(KEYS, ARGV)")
        self._enter = redis.register_script(_ENTER)

    def time(self) -> int:
        return time_on(self._redis)

    def get(self, game_id: str) -> tuple[Stored, int] | None:
        """Also gives when it was read, by Redis's clock, which every machine shares."""
        time, found = self._read([*gate.KEYS, GAMES + game_id])
        stored = self._if_own(game_id, *gate.passed(found))
        return (stored, time) if stored else None

    def add(self, game: HeldGame, token: str, kept: int) -> None:
        self._write(*writing(None, self._new(game, token, name=None), kept))

    def enter(
        self, game: HeldGame, token: str, kept: int, entry: Entry, request: DealRequest
    ) -> bool:
        """Adds a game to a contest. False if the entry has changed since it was read."""
        keys, arguments = writing(None, self._new(game, token, entry.name), kept)
        arguments[:0] = (
            written_attempt(game),
            entry.stored_terms or b"",
            written_terms(game, request),
        )
        return bool(self._enter([entry.attempt_key, entry.terms_key, *keys], arguments))

    def change(self, stored: Stored, game: HeldGame, kept: int) -> Stored | None:
        """None if it has changed or gone since it was read."""
        changed = Stored.of(game, stored.custody)
        return changed if self._write(*writing(stored, changed, kept)) else None

    def add_token(self, stored: Stored, token: str) -> bool:
        """False if the game has changed or gone since it was read."""
        changed = Stored.of(stored.game, stored.custody.with_token(short_digest(token)))
        return bool(self._write(*writing(stored, changed)))

    def listed(self, bookmark: Bookmark) -> Iterator[tuple[Stored, Bookmark]]:
        """Each comes with the bookmark for those after it."""
        gate.check(self._redis)
        for entries in entries_after(self._redis, self._app, bookmark):
            records = gate.read(self._redis, *(GAMES + id_in(entry) for entry in entries))
            for entry, record in zip(entries, records, strict=True):
                stored = self._if_own(id_in(entry), record)
                if stored and bookmark.name in (None, stored.custody.name):
                    yield stored, bookmark._replace(after=entry)

    def erase(self, bookmark: Bookmark) -> int:
        """Erases every game in a list, and gives how many there were."""
        count = 0
        # A game that changes meanwhile is passed over, and met again in the next step.
        while found := list(islice(self.listed(bookmark), _ERASED_IN_A_STEP)):
            with self._redis.pipeline(transaction=False) as pipeline:
                for stored, _ in found:
                    self._write(*writing(stored, None), pipeline)
                count += sum(pipeline.execute())
        return count

    def _new(self, game: HeldGame, token: str, name: str | None) -> Stored:
        return Stored.of(game, Custody(self._app, name, [short_digest(token)], []))

    def _if_own(self, game_id: str, record: bytes | None) -> Stored | None:
        stored = Stored.read(game_id, record) if record else None
        return stored if stored and stored.custody.app == self._app else None
