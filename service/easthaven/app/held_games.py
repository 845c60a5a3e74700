"""Starting, changing and listing the games that the service holds."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import islice
from typing import NamedTuple

from easthaven.analysis.choosing import DealRequest
from easthaven.analysis.held_games import GameRefusal, HeldGame, Outcome, Referee, Terms
from easthaven.analysis.requests import SearchRequest, Start
from easthaven.analysis.reviews import Review
from easthaven.app.kinds import REVIEW
from easthaven.app.tokens import new_token
from easthaven.rules.game import StuckCheck
from easthaven.store import Store
from easthaven.store.game_lists import Bookmark
from easthaven.store.game_records import Custody
from easthaven.store.games import Stored, new_id
from easthaven.store.jobs import Caller, Job
from easthaven.store.keys import attempt_key, short_digest

_MILLISECONDS_IN_A_DAY = 86_400_000
_ID = re.compile("[0-9a-f]+")


class NewGame(NamedTuple):
    cards: Start | DealRequest
    terms: Terms


class Opened(NamedTuple):
    game: HeldGame
    token: str
    is_new: bool


class ReviewOfAGame(NamedTuple):
    game_id: str
    budget: int


@dataclass(frozen=True)
class HeldGames:
    """Its methods raise GameRefusal."""

    store: Store
    days_kept: int
    is_stuck: StuckCheck

    def start(self, asked: NewGame, caller: str, seed_for: Callable[[DealRequest], str]) -> Opened:
        cards, terms = asked
        name = attempt = None
        if isinstance(cards, DealRequest) and cards.name and terms.player:
            name, attempt = short_digest(cards.name), attempt_key(cards, terms.player)
            if resumed := self._resume(attempt):
                return resumed
        self.store.room.require()
        start = Start(seed_for(cards)) if isinstance(cards, DealRequest) else cards
        game = Referee(self.store.games.time(), self.is_stuck).begin(new_id(), start, terms)
        token = new_token(game.id)
        custody = Custody(caller, short_digest(token), name)
        if self.store.games.add(game, custody, attempt, self._kept):
            return Opened(game, token, is_new=True)
        return self.start(asked, caller, seed_for)  # a racing request has made it

    def find(self, game_id: str) -> Stored:
        if _ID.fullmatch(game_id) and (stored := self.store.games.get(game_id)):
            return stored
        kept = f"games are kept for {self.days_kept} days after their last change"
        raise GameRefusal("not_found", f"there is no such game; {kept}")

    def change(self, stored: Stored, ruling: Callable[[Referee, HeldGame], Outcome]) -> Outcome:
        """If another request gets in first, the ruling is made again on what that has left."""
        while True:
            outcome = ruling(Referee(stored.time, self.is_stuck), stored.game)
            if outcome.game is stored.game:
                return outcome
            if self.store.games.change(stored, outcome.game, self._kept):
                return outcome
            stored = self.find(stored.game.id)

    def page(self, bookmark: Bookmark, limit: int) -> tuple[list[HeldGame], Bookmark | None]:
        found = list(islice(self.store.games.listed(bookmark), limit + 1))
        return [game for game, _ in found[:limit]], found[limit - 1][1] if found[limit:] else None

    def review(self, asked: ReviewOfAGame, caller: Caller) -> Job[SearchRequest, Review]:
        """The job shows the game's id, and not its cards."""
        game = self.find(asked.game_id).game
        shown = SearchRequest(
            rules=game.terms.rules, moves=game.moves, budget=asked.budget, held_game=game.id
        )
        return self.store.jobs.submit(
            REVIEW, shown, replace(shown, **vars(game.start)).input(), caller
        )

    @property
    def _kept(self) -> int:
        return self.days_kept * _MILLISECONDS_IN_A_DAY

    def _resume(self, attempt: str) -> Opened | None:
        if not (game_id := self.store.games.id_of_attempt(attempt)):
            return None
        if not (stored := self.store.games.get(game_id)):
            message = "this player has had their one attempt at this deal, and its game has expired"
            raise GameRefusal("already_played", message)
        token = new_token(game_id)
        self.store.games.add_token(game_id, short_digest(token))
        return Opened(stored.game, token, is_new=False)
