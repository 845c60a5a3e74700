"""Held games in Redis. A game is changed only if it is still as it was read."""

import secrets
from collections.abc import Iterator, Sequence
from hashlib import sha1
from itertools import islice
from typing import NamedTuple

from redis import Redis
from redis.client import Pipeline

from easthaven.analysis.deals import DealRequest
from easthaven.contests.attempts import SCRIPTS, Attempts, Entry, written_attempt, written_terms
from easthaven.contests.encoding import Ownership, from_parts, ownership_in, parts_of, written_game
from easthaven.contests.lists import ID_LENGTH, Bookmark, closing_of, id_in, places, players_entries
from easthaven.contests.referee import HeldGame
from easthaven.store import Store
from easthaven.store.connection import read_whole, require_whole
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
    closed: int | None = None  # the steady time at which its contest closed

    @classmethod
    def of(cls, game: HeldGame, ownership: Ownership) -> "Stored":
        return cls(game, ownership, written_game(game, ownership))

    @classmethod
    def read(cls, game_id: str, record: bytes, closed: int | None = None) -> "Stored":
        return cls(*from_parts(game_id, *parts_of(record)), record, closed)

    @property
    def shown(self) -> HeldGame:
        return self.game.after_the_close(self.closed)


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

    `kept` is in milliseconds. With 0, the game expires when it would have, and no list changes.
    """
    either = new or old
    assert either is not None
    # The close stops neither a new token, nor an erasure, nor moves that were accepted before it.
    may_be_too_late = kept and not (old and old.game.accepted)
    closing = closing_of(either.ownership.name, either.game.terms.closes) if may_be_too_late else ""
    arguments: list[Argument] = [sha1(old.record if old else b"").hexdigest()]
    arguments += [new.record if new else b"", kept, allowance, closing, *receipt]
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
        self.redis, self.clock, self.app = store.redis, store.clock, app
        self.attempts, self._capacity = Attempts(store, app), store.capacity

    def get(self, game_id: str) -> tuple[Stored, int] | None:
        """Gives a game, and the steady time at which it was read."""
        [stored], time = self._read([game_id])
        return (stored, time) if stored else None

    def get_all(self, game_ids: Sequence[str]) -> list[Stored | None]:
        return self._read(game_ids)[0]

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
        """Adds a game to a contest. False if it has closed, or the entry is not as it was read."""
        keys, arguments = self._starting(game, token, entry.name, kept, receipt)
        arguments[:0] = (
            written_attempt(game),
            entry.stored_terms or b"",
            written_terms(game, request),
        )
        keys[:0] = entry.attempt_key, entry.terms_key
        return bool(SCRIPTS.call(self.redis, "enter_contest", keys, arguments))

    def change(self, stored: Stored, game: HeldGame, kept: int) -> Stored | None:
        """Stores a change. Gives None if the game has changed, closed or gone since it was read."""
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

    def erase(self, bookmark: Bookmark) -> int:
        """Erases a player's games, and gives how many there were."""
        count = 0
        # A game that changes meanwhile is passed over, and met again in the next step.
        while found := list(islice(self.of_a_player(bookmark), _ERASED_IN_A_STEP)):
            with self.redis.pipeline(transaction=False) as pipeline:
                for stored, _ in found:
                    SCRIPTS.call(pipeline, "write_game", *writing(stored, None))
                count += sum(pipeline.execute())
        return count

    def of_a_player(self, bookmark: Bookmark) -> Iterator[tuple[Stored, bytes]]:
        """Gives the games with their entries, the newest first."""
        require_whole(self.redis)
        for entries in players_entries(self.redis, self.app, bookmark):
            for entry, stored in zip(entries, self.get_all(list(map(id_in, entries))), strict=True):
                if stored and bookmark.name in (None, stored.ownership.name):
                    yield stored, entry

    def if_own(self, game_id: str, record: bytes | None, closed: int | None) -> Stored | None:
        """Takes what `read_game` gives."""
        stored = Stored.read(game_id, record, closed) if record else None
        return stored if stored and stored.ownership.app == self.app else None

    def _read(self, game_ids: Sequence[str]) -> tuple[list[Stored | None], int]:
        keys = [GAMES + game_id for game_id in game_ids]
        clock, found = SCRIPTS.call(self.redis, "read_games", keys, self.clock.expected())
        time = self.clock.take(clock).steady
        return [self.if_own(each, *read) for each, read in zip(game_ids, found, strict=True)], time

    def _write(self, keys: list[str], arguments: list[Argument]) -> bool:
        return bool(SCRIPTS.call(self.redis, "write_game", keys, arguments))

    def _starting(
        self, game: HeldGame, token: str, name: str | None, kept: int, receipt: Sequence[Argument]
    ) -> Writing:
        new = Stored.of(game, Ownership(self.app, name, [short_digest(token)], []))
        return writing(None, new, kept, receipt, self._capacity.allowance(self.app))
