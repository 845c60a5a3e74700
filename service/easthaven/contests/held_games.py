"""Starting, playing and listing an app's held games, and the tokens that open them."""

import re
import secrets
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

from easthaven.analysis.deals import DealRequest
from easthaven.analysis.games import Start
from easthaven.contests.attempts import Entry
from easthaven.contests.lists import ID_LENGTH, Bookmark
from easthaven.contests.pages import FeedPlace, Page, Pages
from easthaven.contests.records import Games, Stored, new_id
from easthaven.contests.referee import ContestTerms, GameRefusal, HeldGame, Outcome, Referee, Terms
from easthaven.jobs.records import timestamp
from easthaven.rules.errors import InvalidInput
from easthaven.rules.game import StuckCheck
from easthaven.rules.seeds import parse_seed
from easthaven.store.receipts import NO_RECEIPT, Receipt

_MILLISECONDS_IN_A_DAY = 86_400_000
_ID = re.compile("[0-9a-f]+")

_TOKEN = re.compile(f"game-([0-9a-f]{{{ID_LENGTH}}})-[0-9a-f]{{32}}")
_RESUMED = "-resumed"  # follows the id in a receipt, if the request did not make the game
_ATTEMPT_IS_GONE = "this player has had their one attempt, and its game has expired or was erased"

SeedFor = Callable[[DealRequest], str]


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

    def start(self, asked: NewGame, seed_for: SeedFor, receipt: Receipt) -> Opened:
        if contest := _contest_of(asked):
            return self._enter(*contest, asked.terms, seed_for, receipt)
        game = self._begin(asked, seed_for)
        token = _token_for(game.id, receipt)
        self.games.add(game, token, self._kept, receipt.naming(game.id))
        return Opened(game, token, is_new=True)

    def open_again(self, asked: NewGame, receipt: Receipt) -> Opened:
        """Answers a request that has been sent before, with the game as it is now."""
        game_id = receipt.made.removesuffix(_RESUMED)
        token = _token_for(game_id, receipt)
        if game := self._with_token(game_id, token, NO_RECEIPT):
            return Opened(game, token, is_new=game_id == receipt.made)
        if _contest_of(asked):
            raise GameRefusal("already_played", _ATTEMPT_IS_GONE)
        raise GameRefusal("not_found", "this request's game has expired or was erased")

    def another_token(self, game_id: str) -> Opened:
        token = _token_for(game_id, NO_RECEIPT)
        if game := self._with_token(game_id, token, NO_RECEIPT):
            return Opened(game, token, is_new=False)
        raise self._no_such_game()

    def find(self, game_id: str) -> HeldGame:
        return self._read(game_id)[0].shown

    def page(self, place: Bookmark | FeedPlace, limit: int) -> Page:
        return Pages(self.games, self._read).read(place, limit)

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
                return self._finish(changed, referee) if outcome.game.accepted else outcome

    @property
    def _kept(self) -> int:
        return self.days_kept * _MILLISECONDS_IN_A_DAY

    def _begin(self, asked: NewGame, seed_for: SeedFor) -> HeldGame:
        cards, terms = asked
        start = Start(seed_for(cards)) if isinstance(cards, DealRequest) else cards
        if terms.tag and start.seed and _spells(terms.tag, start.seed):
            raise InvalidInput("is shown to everyone, so it must not be the game's seed", "tag")
        clock = self.games.clock.read()
        return Referee(clock.steady, self.is_stuck).begin(new_id(), start, terms, clock.set_back)

    def _enter(
        self, deal: DealRequest, player: str, terms: Terms, seed_for: SeedFor, receipt: Receipt
    ) -> Opened:
        """Starts again if a racing request has made the attempt or the terms, or at the close."""
        while not (entry := self.games.attempts.entry_of(deal, player)).game_id:
            self._admit(entry, deal, ContestTerms.of(deal, terms))
            game = self._begin(NewGame(deal, terms), seed_for)
            token = _token_for(game.id, receipt)
            if self.games.enter(game, token, self._kept, receipt.naming(game.id), entry, deal):
                return Opened(game, token, is_new=True)
        token = _token_for(entry.game_id, receipt)
        if resumed := self._with_token(entry.game_id, token, receipt):
            return Opened(resumed, token, is_new=False)
        raise GameRefusal("already_played", _ATTEMPT_IS_GONE)

    def _admit(self, entry: Entry, deal: DealRequest, asked: ContestTerms) -> None:
        terms = self.games.attempts.terms_of(entry, deal) or asked
        if self.games.attempts.left_to_play(entry.name, terms.closes) is not None:
            raise GameRefusal("contest_closed", f"the contest closed at {timestamp(terms.closes)}")
        terms.require(asked)

    def _with_token(self, game_id: str, token: str, receipt: Receipt) -> HeldGame | None:
        """Sees that the token opens the game. Gives None if the game is gone."""
        with suppress(GameRefusal):
            while True:
                stored = self._read(game_id)[0]
                if self.games.add_token(stored, token, receipt.naming(game_id + _RESUMED)):
                    return stored.shown
        return None

    def _read(self, game_id: str) -> tuple[Stored, Referee]:
        """Gives a game that has no moves waiting, and a referee whose clock was read with it."""
        while found := _ID.fullmatch(game_id) and self.games.get(game_id):
            stored, time = found
            referee = Referee(time, self.is_stuck, stored.closed)
            if not stored.game.accepted:
                return stored, referee
            self.games.change(stored, referee.play_accepted(stored.game).game, self._kept)
        raise self._no_such_game()

    def _finish(self, stored: Stored, referee: Referee) -> Outcome:
        """Plays the moves that this request has had accepted, as any other that finds them does.

        Only some of those may have had the time to see that the game is lost. So the one that is
        stored first answers for all.
        """
        outcome = referee.play_accepted(stored.game)
        if self.games.change(stored, outcome.game, self._kept):
            return outcome
        first = self._read(stored.game.id)[0].game
        has_gone_on = first.version != outcome.game.version or not first.last_change
        return outcome if has_gone_on else outcome._replace(game=first)

    def _no_such_game(self) -> GameRefusal:
        kept = f"games are kept for {self.days_kept} days after their last change"
        return GameRefusal("not_found", f"there is no such game; {kept}")


def _spells(text: str, seed: str) -> bool:
    with suppress(InvalidInput):
        return parse_seed(text) == seed
    return False


def _contest_of(asked: NewGame) -> tuple[DealRequest, str] | None:
    """Gives the named deal and the player, if the game is an attempt."""
    cards, terms = asked
    if isinstance(cards, DealRequest) and cards.name and terms.player:
        return cards, terms.player
    return None


def _token_for(game_id: str, receipt: Receipt) -> str:
    """Gives each repeat of a request the same token, so that repeats push none out of the game."""
    return f"game-{game_id}-{receipt.secret[:32] or secrets.token_hex(16)}"


def game_id_in_token(token: str) -> str | None:
    """Gives the id that a token holds, or None if the text is not shaped like a token."""
    match = _TOKEN.fullmatch(token)
    return match[1] if match else None
