"""What an app's contests remember for good: named deals, their terms, and each attempt.

Each value starts with the time at which it was made, and a comma. When two apps become one, that
time decides which of two values stands.
"""

import json
from dataclasses import replace
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from easthaven.analysis.deals import DealRequest
from easthaven.analysis.ease import DIFFICULTIES
from easthaven.contests.lists import closing_of
from easthaven.contests.referee import ContestTerms, HeldGame
from easthaven.rules.options import Rules
from easthaven.store import Store
from easthaven.store.clock import CLOCK_LUA
from easthaven.store.codecs import compact_json
from easthaven.store.connection import read_claimed, read_whole
from easthaven.store.keys import EVERYTHING, app_key, short_digest
from easthaven.store.receipts import RECEIPTS_LUA
from easthaven.store.scripts import Scripts

_FILES = ("lists.lua", "closings.lua", "standings.lua", "feed.lua", "records.lua")
SCRIPTS = Scripts(CLOCK_LUA, RECEIPTS_LUA, *map(Path(__file__).with_name, _FILES))
_WAYS_TO_CHOOSE = [(False, None), (True, None), *((True, grade) for grade in DIFFICULTIES)]


def deal_digest(request: DealRequest) -> str:
    """Stands for a named deal in the store, since its name may hold a contest's secret."""
    grade = request.difficulty or "any"
    text = f"{request.name} {request.rules.stored_form()} {request.winnable:d} {grade}"
    return sha256(text.encode()).hexdigest()


def attempt_digest(request: DealRequest, player: str) -> str:
    return short_digest(f"{EVERYTHING}name:{deal_digest(request)} {player}")


class Names:
    """The seeds that an app's named deals stand for."""

    def __init__(self, store: Store, app: str) -> None:
        self._redis, self._capacity, self._app = store.redis, store.capacity, app

    def seed_of(self, request: DealRequest) -> str | None:
        [stored] = read_claimed(self._redis, self._key(request))
        return _seed_in(stored) if stored else None

    def claim(self, request: DealRequest, seed: str) -> str:
        """Gives the name's seed: this one, unless another request was first."""
        arguments = [seed, self._capacity.allowance(self._app)]
        return _seed_in(SCRIPTS.call(self._redis, "claim_name", [self._key(request)], arguments))

    def _key(self, request: DealRequest) -> str:
        return app_key(self._app, "name", deal_digest(request))


def _seed_in(value: bytes) -> str:
    return value.decode().partition(",")[2]


class Entry(NamedTuple):
    """A player's place in a contest, as it was when it was read."""

    name: str  # its digest
    attempt_key: str
    game_id: str | None  # None if the player has had no attempt
    terms_key: str
    stored_terms: bytes | None  # None if the contest has had no game


class Attempts:
    def __init__(self, store: Store, app: str) -> None:
        self._redis, self._names, self._app = store.redis, Names(store, app), app

    def entry_of(self, request: DealRequest, player: str) -> Entry:
        name, digest = short_digest(request.name or ""), attempt_digest(request, player)
        attempt_key = app_key(self._app, "attempt", digest)
        terms_key = app_key(self._app, "terms", name)
        attempt, terms = read_claimed(self._redis, attempt_key, terms_key)
        return Entry(name, attempt_key, game_id_in(attempt) if attempt else None, terms_key, terms)

    def terms_of(self, entry: Entry, request: DealRequest) -> ContestTerms | None:
        if entry.stored_terms is None:
            return None
        terms, seed = read_terms(entry.stored_terms)
        if seed is None:
            return terms
        # Only with the name in hand can we find out which fields chose that seed.
        for winnable, difficulty in _WAYS_TO_CHOOSE:
            deal = replace(request, rules=terms.rules, winnable=winnable, difficulty=difficulty)
            if self._names.seed_of(deal) == seed:
                return terms._replace(winnable=winnable, difficulty=difficulty)
        return terms._replace(winnable=request.winnable, difficulty=request.difficulty)

    def closes_of(self, name: str) -> int | None:
        """Takes the digest of a contest's name."""
        [stored] = read_whole(self._redis, app_key(self._app, "terms", name))
        return read_terms(stored)[0].closes if stored else None

    def left_to_play(self, name: str, closes: int | None) -> list[str] | None:
        """Gives None while a contest is open, and then the games whose accepted moves wait."""
        if closes is None:
            return None
        arguments = [self._app, closing_of(name, closes)]
        found = SCRIPTS.call(self._redis, "look_for_the_close", [], arguments)
        return found and [game_id.decode() for game_id in found]


def written_attempt(game: HeldGame) -> str:
    return f"{game.started},{game.id}"


def game_id_in(attempt: bytes) -> str:
    return attempt.decode().partition(",")[2]


def written_terms(first: HeldGame, request: DealRequest) -> str:
    terms, deal = first.terms, [request.winnable, request.difficulty]
    stored = [terms.rules.stored_form(), terms.may_undo, terms.may_hint, deal]
    stored += [terms.closes] if terms.closes else []
    return f"{first.started},{compact_json(stored)}"


def read_terms(stored: bytes) -> tuple[ContestTerms, str | None]:
    """Gives the terms. They have a seed if the fields that chose the deal are not known."""
    rules, undo, hints, deal, *closes = json.loads(stored.partition(b",")[2])
    seed = deal if isinstance(deal, str) else None
    winnable, difficulty = (False, None) if seed else deal
    terms = ContestTerms(Rules.from_stored_form(rules), winnable, difficulty, undo, hints, *closes)
    return terms, seed
