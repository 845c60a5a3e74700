"""Where a held game is listed. Lua keeps the lists, whose entries sort as bytes."""

import struct
from collections.abc import Iterator
from typing import NamedTuple, cast

from redis import Redis

from easthaven.contests.encoding import Ownership
from easthaven.contests.referee import PLAYING, HeldGame
from easthaven.rules.cards import CARDS
from easthaven.rules.game import WON
from easthaven.store.keys import app_key, short_digest

BY_MOVES, BY_TIME, BY_START = ORDERS = ("moves", "time", "started")
BY_CHANGE = "changed"  # is the order of the feed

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


def closing_of(name: str | None, closes: int | None) -> str:
    """Stands for a contest in closings.lua, or is empty if it never closes."""
    return "" if closes is None else f"{closes}.{name}"


def standing_of(game: HeldGame) -> bytes:
    """Gives all that places a game in any order. As it is, it sorts in the order by moves."""
    time_of_a_win = (game.ended or 0) - game.started if game.state == WON else 0
    facts = len(CARDS) - game.home, game.move_count, time_of_a_win, game.steady_start
    return struct.pack(">BHQQ", *facts) + game.id.encode()


def places(ownership: Ownership, old: HeldGame | None, new: HeldGame | None) -> list[str | bytes]:
    """Gives a game's app, and the lists that not every game is in.

    Its contest and its player's list each have its entries before and after. Its closing has its
    score after. Whatever it does not have is empty.
    """
    either = old or new
    assert either is not None
    app, name, player = ownership.app, ownership.name, either.terms.player
    return [
        app,
        contest_key(app, name) if name else "",
        *(standing_of(game) if game and name else "" for game in (old, new)),
        app_key(app, "player", short_digest(player)) if player else "",
        *(_entry_for_its_player(game) if game and player else "" for game in (old, new)),
        closing_of(name, either.terms.closes),
        _score_until_the_close(new) if new else "",
    ]


def _score_until_the_close(game: HeldGame) -> str:
    if game.accepted:
        return "0"
    return "1" if game.state == PLAYING else ""


def _entry_for_its_player(game: HeldGame) -> bytes:
    return struct.pack(">Q", _LATEST - game.steady_start) + game.id.encode()


def players_entries(redis: Redis, app: str, bookmark: Bookmark) -> Iterator[list[bytes]]:
    """Gives a player's entries in steps. Some games may have expired, or have another name."""
    key, after = app_key(app, "player", bookmark.player or ""), bookmark.after
    while entries := cast(list[bytes], redis.zrangebylex(key, b"(" + after, "+", 0, _STEP)):
        yield entries
        after = entries[-1]


def id_in(entry: bytes) -> str:
    return entry[-ID_LENGTH:].decode()
