"""Puts records of any format where this release keeps them, and under their apps' present names.

Each record is moved in one step, and one that has been moved is left alone. So the work can be
killed and run again, and several machines can do it at once.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from datetime import datetime
from pathlib import Path
from typing import Any, NamedTuple

from redis.client import Pipeline

from easthaven import apps
from easthaven.contests.attempts import LUA_FILES, game_id_in, written_terms
from easthaven.contests.encoding import from_parts, parts_of
from easthaven.contests.records import LONGEST_LIFE, Stored, Writing, writing
from easthaven.contests.referee import HeldGame
from easthaven.jobs.records import reinstate_job
from easthaven.jobs.scheduling import Size
from easthaven.maintenance.records import Record, kind_of
from easthaven.rules.cards import CARDS
from easthaven.rules.game import WON
from easthaven.store.keys import ABSENT, SHARED_ATTEMPTS, app_key
from easthaven.store.scripts import Scripts

_KEPT_BY_APP = ("attempt", "name", "terms", "receipt")
SCRIPTS = Scripts(*LUA_FILES, Path(__file__).with_suffix(".lua"))
# Format 1 stored a game's rules as the first letter of each of its values.
_RULES_BY_LETTERS = {
    f"{move[0]}{space[0]}{deal[0]}{returns}": f"{move} {space} {deal} {returns}"
    for move in ("one_card", "runs", "face_up")
    for space in ("kings", "any")
    for deal in ("any_time", "kings_placed", "no_moves")
    for returns in "01"
}
MOVABLE = ("game", "job", "shared_attempt", *_KEPT_BY_APP)


class _Lasting(NamedTuple):
    """An attempt, a name, a receipt or a contest's terms. In a clash, the older stands."""

    value: bytes | str
    to_key: str
    from_key: bytes | str
    lifetime: int = 0


def header_in_format_2(header: list[Any], later_tokens: Iterable[bytes] = ()) -> list[Any]:
    """Gives the very same header if it is of format 2 already. A new one has no cards home yet."""
    if len(header) != 7:
        return header
    started, start, (letters, *terms), (caller, token, name), progress, *rest = header
    ownership = [_app_of(caller), name, [], [token, *map(bytes.decode, later_tokens)]]
    terms = [_RULES_BY_LETTERS[letters], *terms]
    return [started, start, terms, ownership, [*progress, 0], *rest, None]


def _app_of(caller: str) -> str:
    """Gives the app of a caller of format 1, which was a key's name or an address."""
    return caller if apps.NAME_OF_A_KEY.fullmatch(caller) else apps.DEFAULT


@dataclass
class Batch:
    """Some records, ready to be written."""

    games: list[Writing] = field(default_factory=list)
    lasting: list[_Lasting] = field(default_factory=list)
    shared_attempts: list[Any] = field(default_factory=list)
    jobs: list[Any] = field(default_factory=list)
    others: list[Record] = field(default_factory=list)


class Mover:
    """Takes records one at a time, and writes them in batches. It leaves what is there already."""

    def __init__(self, given_names: dict[str, str], are_stored: bool) -> None:
        """`given_names` has the app that each bare key now belongs to.

        `are_stored` says whether the records come from the store itself, and not from a backup.
        """
        self._given_names, self._are_stored = given_names, are_stored
        self._batch = Batch()
        self._later_tokens: dict[str, Any] = {}  # of the games that have yet to be met
        self._oldest: dict[str, HeldGame] = {}  # of each contest of format 1 in the batch
        self.app_of_game: dict[str, str] = {}  # of each game of format 1 that has an attempt

    def add(self, record: Record) -> Stored | None:
        """Gives the game, if the record is one."""
        kind, batch = kind_of(record.key), self._batch
        if kind == "game":
            return self._add_game(record)
        if kind == "later_tokens":
            self._later_tokens[record.id] = record.value
        elif kind == "shared_attempt":
            batch.shared_attempts.append(record)
        elif kind in _KEPT_BY_APP:
            self._add_lasting(record)
        elif kind == "job":
            self._add_job(record)
        elif not self._are_stored:
            batch.others.append(record)
        return None

    def take_batch(self) -> Batch:
        batch, self._batch = self._batch, Batch()
        while self._oldest:
            key, game = self._oldest.popitem()
            batch.lasting.append(_Lasting(written_terms(game, request=None), key, ABSENT))
        return batch

    def write(self, pipeline: Pipeline, batch: Batch, app_of_game: Mapping[str, str]) -> None:
        """Adds the batch to a transaction, whose last results say if each game was written."""
        lasting = batch.lasting.copy()
        # An attempt goes to its game's app. If its game has expired, it stays spent for all.
        for attempt in batch.shared_attempts:
            if app := app_of_game.get(game_id_in(attempt.value)):
                digest = attempt.key.decode().removeprefix(SHARED_ATTEMPTS)
                to_key = app_key(self._now_called(app), "attempt", digest)
                lasting.append(_Lasting(attempt.value, to_key, attempt.key))
            elif not self._are_stored:
                _write_as_it_is(pipeline, attempt)
        keys = [key for each in lasting for key in (each.to_key, each.from_key)]
        values = [part for each in lasting for part in (each.value, each.lifetime)]
        SCRIPTS.call(pipeline, "keep_the_older", keys, values)
        for record in batch.others:
            _write_as_it_is(pipeline, record)
        for job in batch.jobs:
            reinstate_job(pipeline, job.id, *self._owner_of(job))
        for game in batch.games:
            SCRIPTS.call(pipeline, "move_game", *game)

    def _now_called(self, app: str) -> str:
        return self._given_names.get(app, app)

    def _add_game(self, record: Any) -> Stored:
        game_id, (stored, moves) = record.id, parts_of(record.value)
        header = header_in_format_2(stored, self._later_tokens.pop(game_id, ()))
        game, ownership = from_parts(game_id, header, moves)
        if header is not stored:
            game = replace(game, home=len(CARDS) if game.state == WON else game.now().table.home)
        old = new = Stored(game, ownership, record.value)
        if (app := self._now_called(ownership.app)) != ownership.app or header is not stored:
            new = Stored.of(game, ownership._replace(app=app))
        if new is not old or not self._are_stored:
            lifetime = record.lifetime or LONGEST_LIFE
            self._batch.games.append(writing(old if self._are_stored else None, new, lifetime))
        if header is not stored and ownership.name:
            key = app_key(app, "terms", ownership.name)
            if game.started <= self._oldest.get(key, game).started:
                self._oldest[key] = game
            if not self._are_stored:
                self.app_of_game[game_id] = app
        return new

    def _add_lasting(self, record: Any) -> None:
        *_, app, kind, digest = record.key.decode().split(":")
        if app in self._given_names or not self._are_stored:
            to_key = app_key(self._now_called(app), kind, digest)
            self._batch.lasting.append(_Lasting(record.value, to_key, record.key, record.lifetime))

    def _add_job(self, record: Any) -> None:
        if not self._are_stored:
            self._batch.others.append(record)
        if not self._are_stored or record.value.get(b"app", b"").decode() in (
            "",
            *self._given_names,
        ):
            self._batch.jobs.append(record)

    def _owner_of(self, job: Any) -> tuple[str, dict[str, str]]:
        """Gives whose list the job may be in, and the fields that say whose it is now."""
        app, caller = (job.value.get(name, b"").decode() for name in (b"app", b"caller"))
        has_no_owner = caller in ("", apps.UNKNOWN)
        fields = {
            "app": self._now_called(app or (apps.UNKNOWN if has_no_owner else _app_of(caller))),
            "caller": self._now_called(caller or apps.UNKNOWN),
        }
        if not caller:
            created = datetime.fromisoformat(job.value[b"created"].decode()).timestamp()
            # Lists are paged by the microsecond, so the id keeps jobs of one millisecond apart.
            submitted = 1000 * round(1000 * created) + int(job.id, 16) % 1000
            fields |= {"size": Size.OPEN_ENDED.value, "submitted": str(submitted)}
        return app or caller, fields  # Format 1 listed a job under its caller.


def _write_as_it_is(pipeline: Pipeline, record: Record) -> None:
    key, lifetime, value = record
    if isinstance(value, bytes):
        pipeline.set(key, value, px=lifetime or None, nx=True)
        return
    for name, part in value.items():
        pipeline.hsetnx(key, name, part)
    if lifetime:
        pipeline.pexpire(key, lifetime)
