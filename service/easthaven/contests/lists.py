"""Held games by name and by player. lists.lua keeps the lists, whose entries sort as bytes."""

import struct
from collections.abc import Iterator
from typing import NamedTuple, cast

from redis import Redis

from easthaven.contests.encoding import Ownership
from easthaven.contests.referee import HeldGame
from easthaven.rules.cards import CARDS
from easthaven.rules.game import WON
from easthaven.store.keys import app_key, short_digest

BY_MOVES, BY_TIME, BY_START = ORDERS = ("moves", "time", "started")

ID_LENGTH = 24
_LATEST = 2**64 - 1
_STEP = 256


class Bookmark(NamedTuple):
    """A list, and a point in it. It holds the digests of a name and of a player."""

    name: str | None
    player: str | None
    order: str = BY_MOVES
    after: bytes = b""

    @classmethod
    def at_the_top(cls, name: str | None, player: str | None, order: str = BY_MOVES) -> "Bookmark":
        return cls(name and short_digest(name), player and short_digest(player), order)


def contest_key(app: str, name: str) -> str:
    """Gives what the keys of a contest's lists start with. It takes the name's digest."""
    return app_key(app, "standings", f"{name}:")


def standing_of(game: HeldGame) -> bytes:
    """Gives all that places a game in any order. As it is, it sorts in the order by moves."""
    time_of_a_win = (game.ended or 0) - game.started if game.state == WON else 0
    facts = len(CARDS) - game.home, game.move_count, time_of_a_win, game.started
    return struct.pack(">BHQQ", *facts) + game.id.encode()


def places(ownership: Ownership, old: HeldGame | None, new: HeldGame | None) -> list[str | bytes]:
    """Gives a game's contest and its player's list, each with its entries before and after.

    Whatever it does not have is empty.
    """
    either = old or new
    assert either is not None
    app, name, player = ownership.app, ownership.name, either.terms.player
    return [
        contest_key(app, name) if name else "",
        *(standing_of(game) if game and name else "" for game in (old, new)),
        app_key(app, "player", short_digest(player)) if player else "",
        *(_entry_for_its_player(game) if game and player else "" for game in (old, new)),
    ]


def _entry_for_its_player(game: HeldGame) -> bytes:
    return struct.pack(">Q", _LATEST - game.started) + game.id.encode()


def players_entries(redis: Redis, app: str, bookmark: Bookmark) -> Iterator[list[bytes]]:
    """Gives a player's entries in steps. Some games may have expired, or have another name."""
    key, after = app_key(app, "player", bookmark.player or ""), bookmark.after
    while entries := cast(list[bytes], redis.zrangebylex(key, b"(" + after, "+", 0, _STEP)):
        yield entries
        after = entries[-1]


def id_in(entry: bytes) -> str:
    return entry[-ID_LENGTH:].decode()
