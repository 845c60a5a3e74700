"""Reading the lists of an app's games: a contest's standings, a player's games, and the feed."""

import secrets
from collections.abc import Callable
from contextlib import suppress
from itertools import islice
from typing import Any, NamedTuple

from easthaven.contests.attempts import SCRIPTS
from easthaven.contests.lists import Bookmark, contest_key, id_in, standing_of
from easthaven.contests.records import Games, Stored
from easthaven.contests.referee import GameRefusal, HeldGame
from easthaven.store.scripts import Argument

_EDITIONS = 10**12


class FeedPlace(NamedTuple):
    """How far a reader of the feed has got. feed.lua explains the parts."""

    edition: str = "0"
    run: str = "0"
    number: str = "0"
    game_id: str = "0"


class Row(NamedTuple):
    game: HeldGame
    rank: int | None = None  # its place in its contest
    total: int | None = None  # the games in its contest


class Page(NamedTuple):
    rows: list[Row]
    rest: Bookmark | FeedPlace | None
    # Only a list by name has these.
    total: int | None = None
    final: bool | None = None


class Pages:
    def __init__(self, games: Games, settle: Callable[[str], object]) -> None:
        """`settle` plays the moves that a game has accepted, and may raise GameRefusal."""
        self._games, self._redis, self._app, self._settle = games, games.redis, games.app, settle

    def read(self, place: Bookmark | FeedPlace, limit: int) -> Page:
        if isinstance(place, FeedPlace):
            return self._feed(place, limit)
        if not place.name:
            return self._of_a_player(place, limit)
        final = self._is_final(place.name)
        if not place.player:
            return self._standings(place.name, place, limit)._replace(final=final)
        page = self._of_a_player(place, limit)
        total = page.rows[0].total if page.rows else self._standings(place.name, place, 0).total
        return page._replace(total=total, final=final)

    def _is_final(self, name: str) -> bool:
        """Plays the moves that were accepted before the close, after which nothing can change."""
        attempts = self._games.attempts
        waiting = attempts.left_to_play(name, attempts.closes_of(name))
        self._settle_all(waiting or [])
        return waiting is not None

    def _standings(self, name: str, bookmark: Bookmark, limit: int) -> Page:
        """Reads the places and the games in one step, so that they agree."""
        contest = contest_key(self._app, name)
        total, ahead, found = self._run(
            "read_standings", contest, bookmark.order, bookmark.after, limit
        )
        rows = [
            Row(stored.shown, rank, total)
            for rank, (entry, read) in enumerate(found, start=ahead + 1)
            if (stored := self._games.if_own(id_in(entry), *read))
        ]
        has_more = found and ahead + len(found) < total
        return Page(rows, bookmark._replace(after=found[-1][0]) if has_more else None, total)

    def _of_a_player(self, bookmark: Bookmark, limit: int) -> Page:
        found = list(islice(self._games.of_a_player(bookmark), limit + 1))
        rest = bookmark._replace(after=found[limit - 1][1]) if found[limit:] else None
        games = self._settled([stored for stored, _ in found[:limit]])
        return Page([self._ranked(stored, bookmark.order) for stored in games], rest)

    def _ranked(self, stored: Stored, order: str) -> Row:
        if not (name := stored.ownership.name):
            return Row(stored.shown)
        contest = contest_key(self._app, name)
        return Row(stored.shown, *self._run("rank", contest, order, standing_of(stored.game)))

    def _feed(self, place: FeedPlace, limit: int) -> Page:
        new_edition = 1 + secrets.randbelow(_EDITIONS)
        reached, found = self._run("read_feed", self._app, limit, new_edition, *place)
        games = [self._games.if_own(game_id.decode(), *read) for game_id, read in found]
        rows = [Row(stored.shown) for stored in self._settled(list(filter(None, games)))]
        return Page(rows, FeedPlace(*map(bytes.decode, reached)))

    def _settled(self, games: list[Stored]) -> list[Stored]:
        """Moves whose process has died would otherwise wait for a request that may never come."""
        waiting = [stored.game.id for stored in games if stored.game.accepted]
        if not waiting:
            return games
        self._settle_all(waiting)
        return list(filter(None, self._games.get_all([stored.game.id for stored in games])))

    def _settle_all(self, game_ids: list[str]) -> None:
        for game_id in game_ids:
            with suppress(GameRefusal):
                self._settle(game_id)

    def _run(self, script: str, *arguments: Argument) -> Any:
        """Each of these scripts gives nothing while it has more of what has expired to clear."""
        while not (reply := SCRIPTS.call(self._redis, script, [], arguments)):
            pass
        return reply
