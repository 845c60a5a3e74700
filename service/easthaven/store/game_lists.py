"""Held games by name and by player. An entry sorts as its game should, and ends in its id."""

import struct
from collections.abc import Iterator
from typing import NamedTuple, cast

from redis import Redis

from easthaven.analysis.held_games import HeldGame
from easthaven.rules.game import WON
from easthaven.store.game_records import Custody
from easthaven.store.keys import GAMES, app_key, short_digest

ID_LENGTH = 24
_LATEST = 2**64 - 1
_MOVES_OF_NO_WIN = 2**16 - 1
_STEP = 256

# The game's entry in a list goes from `old` to `new`, either of which may be empty.
RELIST = f"""
local function relist(list, old, new, kept)
  if old == '' then
    for _, entry in ipairs(redis.call('ZRANDMEMBER', list, 2)) do
      local game = '{GAMES}' .. string.sub(entry, -{ID_LENGTH})
      if redis.call('EXISTS', game) == 0 then redis.call('ZREM', list, entry) end
    end
  elseif old ~= new then
    redis.call('ZREM', list, old)
  end
  if new == '' then return end
  redis.call('ZADD', list, 0, new)
  if kept ~= '0' and redis.call('PTTL', list) < tonumber(kept) then
    redis.call('PEXPIRE', list, kept)
  end
end
"""


class Bookmark(NamedTuple):
    """Says which list, and where in it. It holds the digests of a name and of a player."""

    name: str | None
    player: str | None
    after: bytes = b""

    @classmethod
    def at_the_top(cls, name: str | None, player: str | None) -> "Bookmark":
        return cls(name and short_digest(name), player and short_digest(player))


def entries_of(game: HeldGame, custody: Custody) -> dict[str, bytes]:
    """By the key of each list that it is in."""
    entries = {}
    if custody.name:
        is_won = game.state == WON
        milliseconds = (game.ended or 0) - game.started if is_won else game.started
        rank = struct.pack(">HQ", game.move_count if is_won else _MOVES_OF_NO_WIN, milliseconds)
        entries[app_key(custody.app, "standings", custody.name)] = rank + game.id.encode()
    if game.terms.player:
        rank = struct.pack(">Q", _LATEST - game.started)
        key = app_key(custody.app, "player", short_digest(game.terms.player))
        entries[key] = rank + game.id.encode()
    return entries


def entries_after(redis: Redis, app: str, bookmark: Bookmark) -> Iterator[list[bytes]]:
    """Some may have expired. With a player, they are not only those of the name."""
    if bookmark.player:
        key = app_key(app, "player", bookmark.player)
    else:
        key = app_key(app, "standings", bookmark.name or "")
    after = bookmark.after
    while entries := cast(list[bytes], redis.zrangebylex(key, b"(" + after, "+", 0, _STEP)):
        yield entries
        after = entries[-1]


def id_in(entry: bytes) -> str:
    return entry[-ID_LENGTH:].decode()
