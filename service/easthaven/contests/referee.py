"""A game that the service holds, and how it may change.

Times are in milliseconds. A game's own times go by Redis's clock as it stood when the game started.
The referee's are steady, as store/clock.py explains.
"""

import json
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from hashlib import sha256
from typing import NamedTuple

from easthaven.analysis.deals import DealRequest
from easthaven.analysis.games import Hint, Start
from easthaven.jobs.records import timestamp
from easthaven.rules.errors import IllegalMove, InvalidInput
from easthaven.rules.game import IN_PROGRESS, LOST, WON, StuckCheck, play, status_of
from easthaven.rules.notation import MAX_MOVES, Move
from easthaven.rules.options import Rules
from easthaven.rules.position import table_seen_in
from easthaven.rules.table import UNSEEN, Table

PLAYING, RESIGNED, UNFINISHED = "playing", "resigned", "unfinished"
STORED_STATES = (PLAYING, WON, LOST, RESIGNED)
GAME_STATES = (*STORED_STATES, UNFINISHED)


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
    tag: str | None = None
    closes: int | None = None


class ContestTerms(NamedTuple):
    """What a name's first game fixes for all the others. Each is named as it is in a request."""

    rules: Rules
    winnable: bool
    difficulty: str | None
    undo: bool
    hints: bool
    closes: int | None = None

    @classmethod
    def of(cls, deal: DealRequest, terms: Terms) -> "ContestTerms":
        choice = deal.winnable, deal.difficulty
        return cls(terms.rules, *choice, terms.may_undo, terms.may_hint, terms.closes)

    def require(self, asked: "ContestTerms") -> None:
        shown = self._asdict() | {"closes": self.closes and timestamp(self.closes)}
        if others := [
            f"{name} {json.dumps(shown[name], default=str)}"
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
    time: int  # steady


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
    set_back: int = 0  # that of the clock when the game started
    # What is left of the last hint, while the player follows it. So hints never lead in a circle.
    hinted: Hint | None = None
    is_closed: bool = False  # is not stored

    @property
    def steady_start(self) -> int:
        return self.started + self.set_back

    @property
    def move_count(self) -> int:
        """Counts the moves, including those that were undone."""
        return len(self.moves) + self.undos

    @property
    def is_final(self) -> bool:
        return self.is_closed or self.state in (WON, RESIGNED)

    def end_at(self, steady: int) -> int:
        return self.ended or max(self.started, steady - self.set_back)

    def after_the_close(self, closed: int | None) -> "HeldGame":
        """Takes the steady time at which its contest closed, if it has."""
        if closed is None or self.accepted:
            return self
        state = UNFINISHED if self.state == PLAYING else self.state
        return replace(self, state=state, ended=self.end_at(closed), is_closed=True)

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
    closed: int | None = None  # when the game's contest closed

    def begin(self, game_id: str, start: Start, terms: Terms, set_back: int = 0) -> HeldGame:
        started = self.time - set_back
        return self._judged(HeldGame(game_id, start, terms, started, set_back=set_back))

    def move(self, game: HeldGame, version: int, moves: Sequence[Move]) -> Outcome:
        """Moves that show a card are only accepted. Store that, and then call `play_accepted`."""
        request = _digest(version, moves)
        if game.last_change and game.last_change.request == request:
            return Outcome(game, game.last_change.error)
        _require_open(game.after_the_close(self.closed), version)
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

    def undo(self, game: HeldGame, version: int, to: int | None = None) -> Outcome:
        """Keeps the first `to` moves, or else all but the last."""
        if not game.terms.may_undo:
            raise GameRefusal("not_allowed", "this game was started without undo")
        request = _digest(version, "undo" if to is None else to)
        if game.last_change and game.last_change.request == request:
            return Outcome(game)
        _require_open(game.after_the_close(self.closed), version)
        played, kept = len(game.moves), game.moves[: -1 if to is None else to]
        if to is not None and to > played:
            raise InvalidInput(
                f"is more than the game's number of moves, which is {played:,}", "to"
            )
        if len(kept) == played:
            cause = "`to` keeps every move" if played else "no move has been played"
            raise GameRefusal("nothing_to_undo", cause)
        undone = replace(
            game,
            version=version + 1,
            moves=kept,
            undos=game.undos + played - len(kept),
            last_change=LastChange(request, None),
            known_now=None,
            hinted=None,
        )
        return Outcome(self._judged(undone))

    def count_hint(self, game: HeldGame, version: int, hint: Hint) -> Outcome:
        require_a_right_to_a_hint(game.after_the_close(self.closed), version)
        return Outcome(replace(game, hints=game.hints + 1, hinted=_rest_of(hint, [])))

    def resign(self, game: HeldGame) -> Outcome:
        if game.is_final:
            return Outcome(game)
        _require_open(game.after_the_close(self.closed), game.version)
        ended = game.end_at(self.time)
        return Outcome(replace(game, state=RESIGNED, ended=ended, last_change=None))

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
            hinted=game.hinted and _rest_of(game.hinted, played.moves),
        )
        return Outcome(moved if game.state == LOST else self._judged(moved), played.error)

    def _judged(self, game: HeldGame) -> HeldGame:
        now = game.now()
        status = status_of(now.table, game.terms.rules, now.most_home, self.is_stuck)
        state = PLAYING if status == IN_PROGRESS else status
        ended = None if state == PLAYING else game.end_at(self.time)
        if state == game.state and game.known_now:
            return game
        return replace(game, state=state, ended=ended, home=now.table.home, known_now=now)


def _rest_of(hint: Hint, played: list[str]) -> Hint | None:
    """Gives None if these moves leave the hint's line, or come to its end."""
    followed, rest = hint.moves[: len(played)], hint.moves[len(played) :]
    return replace(hint, moves=rest) if rest and followed == played else None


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
    if game.is_closed:
        raise GameRefusal("game_over", f"the contest has closed, and the game is {game.state}")
    if version != game.version:
        message = f"the game is at version {game.version}, not {version}: read it again"
        raise GameRefusal("stale_version", message)
    if game.is_final:
        raise GameRefusal("game_over", f"the game is {game.state}")


def _digest(version: int, request: object) -> str:
    return sha256(repr((version, request)).encode()).hexdigest()[:12]
