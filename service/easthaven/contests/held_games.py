"""Starting, playing and listing an app's held games, and the tokens that open them."""

import re
import secrets
from collections.abc import Callable
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

from easthaven.analysis.deals import DealRequest
from easthaven.analysis.games import Start
from easthaven.contests.lists import ID_LENGTH, Bookmark
from easthaven.contests.records import Games, Stored, new_id
from easthaven.contests.referee import ContestTerms, GameRefusal, HeldGame, Outcome, Referee, Terms
from easthaven.rules.game import StuckCheck

_MILLISECONDS_IN_A_DAY = 86_400_000
_ID = re.compile("[0-9a-f]+")

_TOKEN = re.compile(f"game-([0-9a-f]{{{ID_LENGTH}}})-[0-9a-f]{{32}}")


class NewGame(NamedTuple):
    cards: Start | DealRequest
    terms: Terms


class Opened(NamedTuple):
    game: HeldGame
    token: str
    is_new: bool


@dataclass(frozen=True)
class HeldGames:
    """What an app can do with its games. The methods raise GameRefusal."""

    games: Games
    days_kept: int
    is_stuck: StuckCheck

    def start(self, asked: NewGame, seed_for: Callable[[DealRequest], str]) -> Opened:
        cards, terms = asked
        if isinstance(cards, DealRequest) and cards.name and terms.player:
            return self._enter(cards, terms, terms.player, seed_for)
        opened = self._begin(asked, seed_for)
        self.games.add(opened.game, opened.token, self._kept)
        return opened

    def find(self, game_id: str) -> HeldGame:
        return self._read(game_id)[0].game

    def change(self, game_id: str, ruling: Callable[[Referee, HeldGame], Outcome]) -> Outcome:
        """Reads the game and the clock now, so it is to be called once a request is whole.

        If another request gets in first, the ruling is made again on what that has left.
        """
        while True:
            stored, referee = self._read(game_id)
            outcome = ruling(referee, stored.game)
            if outcome.game is stored.game:
                return outcome
            if changed := self.games.change(stored, outcome.game, self._kept):
                return self._play_accepted(changed, referee) if outcome.game.accepted else outcome

    def page(self, bookmark: Bookmark, limit: int) -> tuple[list[HeldGame], Bookmark | None]:
        found = list(islice(self.games.listed(bookmark), limit + 1))
        games = [stored.game for stored, _ in found[:limit]]
        return games, found[limit - 1][1] if found[limit:] else None

    @property
    def _kept(self) -> int:
        return self.days_kept * _MILLISECONDS_IN_A_DAY

    def _begin(self, asked: NewGame, seed_for: Callable[[DealRequest], str]) -> Opened:
        cards, terms = asked
        self.games.require_capacity()
        start = Start(seed_for(cards)) if isinstance(cards, DealRequest) else cards
        game = Referee(self.games.time(), self.is_stuck).begin(new_id(), start, terms)
        return Opened(game, new_token(game.id), is_new=True)

    def _enter(
        self, deal: DealRequest, terms: Terms, player: str, seed_for: Callable[[DealRequest], str]
    ) -> Opened:
        """Starts again if a racing request has made the attempt, or has fixed the terms."""
        while True:
            entry = self.games.attempts.entry_of(deal, player)
            if entry.game_id:
                return self._resume(entry.game_id)
            if fixed := self.games.attempts.terms_of(entry, deal):
                fixed.require(ContestTerms.of(deal, terms))
            opened = self._begin(NewGame(deal, terms), seed_for)
            if self.games.enter(opened.game, opened.token, self._kept, entry, deal):
                return opened

    def _resume(self, game_id: str) -> Opened:
        token = new_token(game_id)
        try:
            while not self.games.add_token(stored := self._read(game_id)[0], token):
                pass
        except GameRefusal:
            message = (
                "this player has had their one attempt, and its game has expired or was erased"
            )
            raise GameRefusal("already_played", message) from None
        return Opened(stored.game, token, is_new=False)

    def _read(self, game_id: str) -> tuple[Stored, Referee]:
        """Gives a game that has no moves waiting, and a referee whose clock was read with it."""
        while found := _ID.fullmatch(game_id) and self.games.get(game_id):
            stored, time = found
            referee = Referee(time, self.is_stuck)
            if not stored.game.accepted:
                return stored, referee
            self._play_accepted(stored, referee)
        kept = f"games are kept for {self.days_kept} days after their last change"
        raise GameRefusal("not_found", f"there is no such game; {kept}")

    def _play_accepted(self, stored: Stored, referee: Referee) -> Outcome:
        """Plays accepted moves. Any request that finds them does so, with the same result."""
        outcome = referee.play_accepted(stored.game)
        self.games.change(stored, outcome.game, self._kept)
        return outcome


def new_token(game_id: str) -> str:
    return f"game-{game_id}-{secrets.token_hex(16)}"


def game_id_in_token(token: str) -> str | None:
    """Gives the id that a token holds, or None if the text is not shaped like a token."""
    match = _TOKEN.fullmatch(token)
    return match[1] if match else None
