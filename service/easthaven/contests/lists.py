"""Held games by name and by player. An entry sorts as its game should, and ends in its id."""

import struct
from collections.abc import Iterator
from typing import NamedTuple, cast

from redis import Redis

from easthaven.contests.encoding import Ownership
from easthaven.contests.referee import HeldGame
from easthaven.rules.game import WON
from easthaven.store.keys import app_key, short_digest

ID_LENGTH = 24
_LATEST = 2**64 - 1
_MOVES_OF_NO_WIN = 2**16 - 1
_STEP = 256


class Bookmark(NamedTuple):
    """A list, and a point in it. It holds the digests of a name and of a player."""

    name: str | None
    player: str | None
    after: bytes = b""

    @classmethod
    def at_the_top(cls, name: str | None, player: str | None) -> "Bookmark":
        return cls(name and short_digest(name), player and short_digest(player))


def entries_of(game: HeldGame, ownership: Ownership) -> dict[str, bytes]:
    """Gives a game's entry in each list that it is in, by the list's key."""
    entries = {}
    if ownership.name:
        is_won = game.state == WON
        milliseconds = (game.ended or 0) - game.started if is_won else game.started
        rank = struct.pack(">HQ", game.move_count if is_won else _MOVES_OF_NO_WIN, milliseconds)
        entries[app_key(ownership.app, "standings", ownership.name)] = rank + game.id.encode()
    if game.terms.player:
        rank = struct.pack(">Q", _LATEST - game.started)
        key = app_key(ownership.app, "player", short_digest(game.terms.player))
        entries[key] = rank + game.id.encode()
    return entries


def entries_after(redis: Redis, app: str, bookmark: Bookmark) -> Iterator[list[bytes]]:
    """Gives a list's entries in steps. Some games may have expired, or have another name."""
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
