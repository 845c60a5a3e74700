"""Held games. One is changed only if it is still as it was read, so no two changes cross."""

import secrets
from collections.abc import Iterator
from hashlib import sha1
from itertools import chain
from typing import NamedTuple

from redis import Redis

from easthaven.analysis.held_games import HeldGame
from easthaven.store import game_records
from easthaven.store.game_lists import ID_LENGTH, RELIST, Bookmark, entries_after, entries_of, id_in
from easthaven.store.game_records import Custody
from easthaven.store.keys import GAMES, LATER_TOKENS

_READ = """
local time = redis.call('TIME')
return {time[1] * 1000 + math.floor(time[2] / 1000), redis.call('GET', KEYS[1])}
"""

# An attempt is its game's start time and id. A game with no name is given its own key for one.
_ADD = f"""{RELIST}
local game, attempt = KEYS[1], KEYS[2]
local record, kept, made = ARGV[1], ARGV[2], ARGV[3]
if attempt ~= game and not redis.call('SET', attempt, made, 'NX') then return 0 end
redis.call('SET', game, record, 'PX', kept)
relist(3, {{unpack(ARGV, 4)}}, kept)
return 1
"""

_CHANGE = f"""{RELIST}
local game, record, kept, read = KEYS[1], ARGV[1], ARGV[2], ARGV[3]
if redis.sha1hex(redis.call('GET', game) or '') ~= read then return 0 end
redis.call('SET', game, record, 'PX', kept)
redis.call('PEXPIRE', game .. '{LATER_TOKENS}', kept)
relist(2, {{unpack(ARGV, 4)}}, kept)
return 1
"""

_ADD_TOKEN = f"""
local tokens = KEYS[1] .. '{LATER_TOKENS}'
redis.call('HSET', tokens, ARGV[1], '')
redis.call('PEXPIRE', tokens, redis.call('PTTL', KEYS[1]))
"""

_REINSTATE = f"""{RELIST}
relist(2, ARGV, redis.call('PTTL', KEYS[1]))
"""


class Stored(NamedTuple):
    game: HeldGame
    custody: Custody
    record: bytes
    time: int  # when it was read, by Redis's clock, which every machine shares


def new_id() -> str:
    return secrets.token_hex(ID_LENGTH // 2)


def started_in(record_or_attempt: bytes) -> int:
    return int(record_or_attempt.lstrip(b"[").partition(b",")[0])


class Games:
    def __init__(self, redis: Redis) -> None:
        self._redis = redis
        self._read = redis.register_script(_READ)
        self._add = redis.register_script(_ADD)
        self._change = redis.register_script(_CHANGE)

    def time(self) -> int:
        seconds, microseconds = self._redis.time()
        return 1000 * seconds + microseconds // 1000

    def get(self, game_id: str) -> Stored | None:
        time, record = self._read([GAMES + game_id])
        return Stored(*game_records.read(game_id, record), record, time) if record else None

    def add(self, game: HeldGame, custody: Custody, attempt: str | None, kept: int) -> bool:
        """False if the attempt has been made already. `kept` is in milliseconds."""
        key, entries = GAMES + game.id, entries_of(game, custody.name)
        arguments: list[bytes | str | int] = [game_records.written(game, custody), kept]
        arguments += [f"{game.started},{game.id}", *_as_new(entries)]
        return bool(self._add([key, attempt or key, *entries], arguments))

    def change(self, stored: Stored, game: HeldGame, kept: int) -> bool:
        """False if it has changed or expired since it was read."""
        old, new = (entries_of(each, stored.custody.name) for each in (stored.game, game))
        arguments: list[bytes | str | int] = [game_records.written(game, stored.custody), kept]
        arguments += [sha1(stored.record).hexdigest()]
        arguments += chain(*zip(old.values(), new.values(), strict=True))
        return bool(self._change([GAMES + game.id, *new], arguments))

    def id_of_attempt(self, attempt: str) -> str | None:
        made = self._redis.get(attempt)
        return made.decode().partition(",")[2] if isinstance(made, bytes) else None

    def add_token(self, game_id: str, digest: str) -> None:
        self._redis.eval(_ADD_TOKEN, 1, GAMES + game_id, digest)

    def has_token(self, stored: Stored, digest: str) -> bool:
        later = GAMES + stored.game.id + LATER_TOKENS
        return digest == stored.custody.token or bool(self._redis.hexists(later, digest))

    def listed(self, bookmark: Bookmark) -> Iterator[tuple[HeldGame, Bookmark]]:
        """Each with the bookmark for those after it."""
        for entries in entries_after(self._redis, bookmark):
            records = self._redis.mget(GAMES + id_in(entry) for entry in entries)
            for entry, record in zip(entries, records, strict=True):
                if isinstance(record, bytes):
                    game, custody = game_records.read(id_in(entry), record)
                    if bookmark.name in (None, custody.name):
                        yield game, bookmark._replace(after=entry)

    def reinstate(self, game_id: str) -> None:
        """Lists a game that a backup has brought."""
        if stored := self.get(game_id):
            entries = entries_of(stored.game, stored.custody.name)
            keys = [GAMES + game_id, *entries]
            self._redis.eval(_REINSTATE, len(keys), *keys, *_as_new(entries))


def _as_new(entries: dict[str, bytes]) -> list[bytes]:
    return [part for entry in entries.values() for part in (b"", entry)]
