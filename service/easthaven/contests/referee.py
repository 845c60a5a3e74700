"""A game that the service holds, and how it may change. Times are in milliseconds."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from hashlib import sha256
from typing import NamedTuple

from easthaven.analysis.deals import DealRequest
from easthaven.analysis.games import Start
from easthaven.rules.errors import IllegalMove, InvalidInput
from easthaven.rules.game import IN_PROGRESS, LOST, WON, StuckCheck, play, status_of
from easthaven.rules.notation import MAX_MOVES, Move
from easthaven.rules.options import Rules
from easthaven.rules.position import table_seen_in
from easthaven.rules.table import UNSEEN, Table

PLAYING, RESIGNED = "playing", "resigned"
GAME_STATES = (PLAYING, WON, LOST, RESIGNED)


class GameRefusal(Exception):
    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.code = code


class Terms(NamedTuple):
    """What a game's maker chooses, beside its cards."""

    rules: Rules
    player: str | None
    may_undo: bool
    may_hint: bool


class ContestTerms(NamedTuple):
    """What a name's first game fixes for all the others. Each is named as it is in a request."""

    rules: Rules
    winnable: bool
    difficulty: str | None
    undo: bool
    hints: bool

    @classmethod
    def of(cls, deal: DealRequest, terms: Terms) -> "ContestTerms":
        return cls(terms.rules, deal.winnable, deal.difficulty, terms.may_undo, terms.may_hint)

    def require(self, asked: "ContestTerms") -> None:
        if others := [
            f"{name} {json.dumps(fixed, default=str)}"
            for name, fixed, given in zip(self._fields, self, asked, strict=True)
            if fixed != given
        ]:
            message = f"this name's first game has fixed its terms: it has {', '.join(others)}"
            raise GameRefusal("other_terms", message)


class Now(NamedTuple):
    """Where the moves have led."""

    table: Table
    most_home: int


class LastChange(NamedTuple):
    request: str  # a digest
    error: IllegalMove | None


class Accepted(NamedTuple):
    """Moves that will stand, and have yet to be played."""

    request: str  # a digest
    moves: Sequence[Move]
    time: int


@dataclass(frozen=True)
class HeldGame:
    id: str
    start: Start
    terms: Terms
    started: int
    state: str = PLAYING
    ended: int | None = None
    version: int = 0
    moves: Sequence[str] = ()
    undos: int = 0
    hints: int = 0
    home: int = 0
    last_change: LastChange | None = None
    accepted: Accepted | None = None
    known_now: Now | None = field(default=None, compare=False)  # spares playing the moves again

    @property
    def move_count(self) -> int:
        """Counts the moves, including those that were undone."""
        return len(self.moves) + self.undos

    @property
    def is_final(self) -> bool:
        return self.state in (WON, RESIGNED)

    def now(self) -> Now:
        if self.known_now:
            return self.known_now
        table = self.start.first_table().copy()
        return Now(table, play(table, self.terms.rules, self.moves).most_home)


class Outcome(NamedTuple):
    """What a request has led to. If it changed nothing, `game` is the very one that it found."""

    game: HeldGame
    error: IllegalMove | None = None


class Referee(NamedTuple):
    """Rules on requests. It turns no card for one that may yet be refused, or may lose a race.

    Even the time that it took would tell a player something of that card.
    """

    time: int
    is_stuck: StuckCheck  # must not raise

    def begin(self, game_id: str, start: Start, terms: Terms) -> HeldGame:
        return self._judged(HeldGame(game_id, start, terms, self.time))

    def move(self, game: HeldGame, version: int, moves: Sequence[Move]) -> Outcome:
        """Moves that show a card are only accepted. Store that, and then call `play_accepted`."""
        request = _digest(version, moves)
        if game.last_change and game.last_change.request == request:
            return Outcome(game, game.last_change.error)
        _require_open(game, version)
        if len(moves) > (left := MAX_MOVES - game.move_count):
            limit = f"a game has at most {MAX_MOVES:,}, undone ones included"
            raise InvalidInput(f"{limit}, and this one has room for {left:,} more", "moves")
        accepted = Accepted(request, moves, self.time)
        if _show_a_card(moves, game.now().table, game.terms.rules):
            return Outcome(replace(game, accepted=accepted))
        return self._played(game, accepted)

    def play_accepted(self, game: HeldGame) -> Outcome:
        """Plays the moves that were accepted, and times them by when they arrived."""
        assert game.accepted is not None
        return self._replace(time=game.accepted.time)._played(game, game.accepted)

    def undo(self, game: HeldGame, version: int) -> Outcome:
        if not game.terms.may_undo:
            raise GameRefusal("not_allowed", "this game was started without undo")
        request = _digest(version, "undo")
        if game.last_change and game.last_change.request == request:
            return Outcome(game)
        _require_open(game, version)
        if not game.moves:
            raise GameRefusal("nothing_to_undo", "no move has been played")
        undone = replace(
            game,
            version=version + 1,
            moves=game.moves[:-1],
            undos=game.undos + 1,
            last_change=LastChange(request, None),
            known_now=None,
        )
        return Outcome(self._judged(undone))

    def count_hint(self, game: HeldGame, version: int) -> Outcome:
        require_a_right_to_a_hint(game, version)
        return Outcome(replace(game, hints=game.hints + 1))

    def resign(self, game: HeldGame) -> Outcome:
        if game.is_final:
            return Outcome(game)
        return Outcome(replace(game, state=RESIGNED, ended=self._end_of(game), last_change=None))

    def _played(self, game: HeldGame, accepted: Accepted) -> Outcome:
        table, most_home = game.now()
        played = play(table := table.copy(), game.terms.rules, accepted.moves)
        if not played.moves:
            return Outcome(replace(game, accepted=None) if game.accepted else game, played.error)
        moved = replace(
            game,
            version=game.version + 1,
            moves=[*game.moves, *played.moves],
            last_change=LastChange(accepted.request, played.error),
            home=table.home,
            accepted=None,
            known_now=Now(table, max(most_home, played.most_home)),
        )
        return Outcome(moved if game.state == LOST else self._judged(moved), played.error)

    def _judged(self, game: HeldGame) -> HeldGame:
        now = game.now()
        status = status_of(now.table, game.terms.rules, now.most_home, self.is_stuck)
        state, ended = (PLAYING, None) if status == IN_PROGRESS else (status, self._end_of(game))
        if state == game.state and game.known_now:
            return game
        return replace(game, state=state, ended=ended, home=now.table.home, known_now=now)

    def _end_of(self, game: HeldGame) -> int:
        return game.ended or max(game.started, self.time)


def _show_a_card(moves: Sequence[Move], table: Table, rules: Rules) -> bool:
    """Finds that out on the table as the player sees it."""
    seen = table_seen_in(table.position())
    for move in moves:
        if play(seen, rules, [move]).error:
            return False
        if UNSEEN in seen.column_of:
            return True
    return False


def require_a_right_to_a_hint(game: HeldGame, version: int) -> None:
    if not game.terms.may_hint:
        raise GameRefusal("not_allowed", "this game was started without hints")
    _require_open(game, version)


def _require_open(game: HeldGame, version: int) -> None:
    if version != game.version:
        message = f"the game is at version {game.version}, not {version}: read it again"
        raise GameRefusal("stale_version", message)
    if game.is_final:
        raise GameRefusal("game_over", f"the game is {game.state}")


def _digest(version: int, request: object) -> str:
    return sha256(repr((version, request)).encode()).hexdigest()[:12]
