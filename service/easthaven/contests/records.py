"""Held games in Redis. A game is changed only if it is still as it was read."""

import secrets
from collections.abc import Iterator, Sequence
from hashlib import sha1
from itertools import islice
from typing import Any, NamedTuple

from redis import Redis
from redis.client import Pipeline

from easthaven.analysis.deals import DealRequest
from easthaven.contests.attempts import SCRIPTS, Attempts, Entry, written_attempt, written_terms
from easthaven.contests.encoding import Ownership, from_parts, ownership_in, parts_of, written_game
from easthaven.contests.lists import (
    ID_LENGTH,
    Bookmark,
    contest_key,
    id_in,
    places,
    players_entries,
    standing_of,
)
from easthaven.contests.referee import HeldGame
from easthaven.store import Store
from easthaven.store.connection import (
    SIGNS_OF_A_WHOLE_STORE,
    after_the_signs,
    read_whole,
    require_whole,
    time_on,
)
from easthaven.store.keys import GAMES, short_digest
from easthaven.store.receipts import NO_RECEIPT
from easthaven.store.scripts import Argument

_ERASED_IN_A_STEP = 200
_NO_RECEIPT = NO_RECEIPT.naming("")

Writing = tuple[list[str], list[Argument]]


class Stored(NamedTuple):
    game: HeldGame
    ownership: Ownership
    record: bytes

    @classmethod
    def of(cls, game: HeldGame, ownership: Ownership) -> "Stored":
        return cls(game, ownership, written_game(game, ownership))

    @classmethod
    def read(cls, game_id: str, record: bytes) -> "Stored":
        return cls(*from_parts(game_id, *parts_of(record)), record)


class Row(NamedTuple):
    game: HeldGame
    rank: int | None  # its place in its contest, if the list is by name


class Page(NamedTuple):
    rows: list[Row]
    total: int | None  # the games in the contest, if the list is by name
    rest: Bookmark | None


def new_id() -> str:
    return secrets.token_hex(ID_LENGTH // 2)


def writing(
    old: Stored | None,
    new: Stored | None,
    kept: int = 0,
    receipt: Sequence[Argument] = _NO_RECEIPT,
    allowance: str = "",
) -> Writing:
    """Gives the keys and arguments with which `write_game` makes, changes or erases a game.

    `kept` is in milliseconds. With 0, the game expires when it would have.
    """
    either = new or old
    assert either is not None
    arguments: list[Argument] = [sha1(old.record if old else b"").hexdigest()]
    arguments += [new.record if new else b"", either.ownership.app, kept, allowance, *receipt]
    arguments += places(either.ownership, *(each.game if each else None for each in (old, new)))
    return [GAMES + either.game.id], arguments


def reinstate_games(pipeline: Pipeline, games: Sequence[Stored]) -> None:
    """Lists games after a restore or a migration."""
    arguments = [part for each in games for part in places(each.ownership, None, each.game)]
    SCRIPTS.call(pipeline, "reinstate_games", [GAMES + each.game.id for each in games], arguments)


def app_opened_by(redis: Redis, game_id: str, token: str) -> str | None:
    """Gives the app whose game this is, if the token opens it."""
    [record] = read_whole(redis, GAMES + game_id)
    ownership = ownership_in(parts_of(record)[0]) if record else None
    return ownership.app if ownership and ownership.has(short_digest(token)) else None


class Games:
    """The stored games of one app."""

    def __init__(self, store: Store, app: str) -> None:
        self._redis, self._capacity, self._app = store.redis, store.capacity, app
        self.attempts = Attempts(store, app)

    def time(self) -> int:
        return time_on(self._redis)

    def get(self, game_id: str) -> tuple[Stored, int] | None:
        """Gives a game and when it was read, by Redis's clock, which all machines share."""
        keys = [*SIGNS_OF_A_WHOLE_STORE, GAMES + game_id]
        time, found = SCRIPTS.call(self._redis, "read_with_the_time", keys)
        stored = self._if_own(game_id, *after_the_signs(found))
        return (stored, int(time)) if stored else None

    def add(self, game: HeldGame, token: str, kept: int, receipt: Sequence[Argument]) -> None:
        self._write(*self._starting(game, token, None, kept, receipt))

    def enter(
        self,
        game: HeldGame,
        token: str,
        kept: int,
        receipt: Sequence[Argument],
        entry: Entry,
        request: DealRequest,
    ) -> bool:
        """Adds a game to a contest. False if the entry has changed since it was read."""
        keys, arguments = self._starting(game, token, entry.name, kept, receipt)
        arguments[:0] = (
            written_attempt(game),
            entry.stored_terms or b"",
            written_terms(game, request),
        )
        keys[:0] = entry.attempt_key, entry.terms_key
        return bool(SCRIPTS.call(self._redis, "enter_contest", keys, arguments))

    def change(self, stored: Stored, game: HeldGame, kept: int) -> Stored | None:
        """Stores a change. Gives None if the game has changed or gone since it was read."""
        changed = Stored.of(game, stored.ownership)
        return changed if self._write(*writing(stored, changed, kept)) else None

    def add_token(
        self, stored: Stored, token: str, receipt: Sequence[Argument] = _NO_RECEIPT
    ) -> bool:
        """Stores a token. Gives False if the game has changed or gone since it was read."""
        if stored.ownership.has(digest := short_digest(token)):
            return True
        changed = Stored.of(stored.game, stored.ownership.with_token(digest))
        return self._write(*writing(stored, changed, receipt=receipt))

    def page(self, bookmark: Bookmark, limit: int) -> Page:
        require_whole(self._redis)
        if not bookmark.player:
            return self._standings(bookmark, limit)
        found = list(islice(self._of_a_player(bookmark), limit + 1))
        games = [stored.game for stored, _ in found[:limit]]
        rest = bookmark._replace(after=found[limit - 1][1]) if found[limit:] else None
        if not bookmark.name:
            return Page([Row(game, None) for game in games], None, rest)
        total, ranks = self._in_the_contest("rank_standings", bookmark, *map(standing_of, games))
        return Page(list(map(Row, games, ranks)), total, rest)

    def erase(self, bookmark: Bookmark) -> int:
        """Erases a player's games, and gives how many there were."""
        require_whole(self._redis)
        count = 0
        # A game that changes meanwhile is passed over, and met again in the next step.
        while found := list(islice(self._of_a_player(bookmark), _ERASED_IN_A_STEP)):
            with self._redis.pipeline(transaction=False) as pipeline:
                for stored, _ in found:
                    SCRIPTS.call(pipeline, "write_game", *writing(stored, None))
                count += sum(pipeline.execute())
        return count

    def _standings(self, bookmark: Bookmark, limit: int) -> Page:
        """Reads the places and the games in one step, so that they agree."""
        total, ahead, found = self._in_the_contest(
            "read_standings", bookmark, bookmark.after, limit
        )
        rows = [
            Row(stored.game, rank)
            for rank, (entry, record) in enumerate(found, start=ahead + 1)
            if (stored := self._if_own(id_in(entry), record))
        ]
        has_more = ahead + len(found) < total
        return Page(rows, total, bookmark._replace(after=found[-1][0]) if has_more else None)

    def _in_the_contest(self, script: str, bookmark: Bookmark, *more: Argument) -> Any:
        arguments = [contest_key(self._app, bookmark.name or ""), bookmark.order, *more]
        while not (reply := SCRIPTS.call(self._redis, script, [], arguments)):
            pass
        return reply

    def _of_a_player(self, bookmark: Bookmark) -> Iterator[tuple[Stored, bytes]]:
        """Gives the games with their entries, the newest first."""
        for entries in players_entries(self._redis, self._app, bookmark):
            records = read_whole(self._redis, *(GAMES + id_in(entry) for entry in entries))
            for entry, record in zip(entries, records, strict=True):
                stored = self._if_own(id_in(entry), record)
                if stored and bookmark.name in (None, stored.ownership.name):
                    yield stored, entry

    def _write(self, keys: list[str], arguments: list[Argument]) -> bool:
        return bool(SCRIPTS.call(self._redis, "write_game", keys, arguments))

    def _starting(
        self, game: HeldGame, token: str, name: str | None, kept: int, receipt: Sequence[Argument]
    ) -> Writing:
        new = Stored.of(game, Ownership(self._app, name, [short_digest(token)], []))
        return writing(None, new, kept, receipt, self._capacity.allowance())

    def _if_own(self, game_id: str, record: bytes | None) -> Stored | None:
        stored = Stored.read(game_id, record) if record else None
        return stored if stored and stored.ownership.app == self._app else None
