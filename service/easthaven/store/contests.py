"""What an app's contests remember for good: each one's terms, and each player's attempt.

A value is the time at which its game started, a comma, and then the terms or the game's id.
"""

import json
from dataclasses import replace
from typing import NamedTuple

from redis import Redis

from easthaven.analysis.choosing import DealRequest
from easthaven.analysis.grades import DIFFICULTIES
from easthaven.analysis.held_games import ContestTerms, HeldGame
from easthaven.store import gate
from easthaven.store.game_records import CODE_OF, COMPACT, RULES_BY_CODE
from easthaven.store.keys import SHARED_ATTEMPTS, app_key, attempt_digest, short_digest
from easthaven.store.names import Names

_WAYS_TO_CHOOSE = [(False, None), (True, None), *((True, grade) for grade in DIFFICULTIES)]


class Entry(NamedTuple):
    """A player's place in a contest, as it was when it was read."""

    name: str  # its digest
    attempt_key: str
    game_id: str | None  # None if the player has had no attempt
    terms_key: str
    stored_terms: bytes | None  # None if the contest has had no game


class Contests:
    def __init__(self, redis: Redis, names: Names, app: str) -> None:
        self._redis, self._names, self._app = redis, names, app

    def entry_of(self, request: DealRequest, player: str) -> Entry:
        name, digest = short_digest(request.name or ""), attempt_digest(request, player)
        attempt_key = app_key(self._app, "attempt", digest)
        terms_key = app_key(self._app, "terms", name)
        own, shared, terms = gate.read(
            self._redis, attempt_key, SHARED_ATTEMPTS + digest, terms_key
        )
        attempt = own or shared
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


def written_attempt(game: HeldGame) -> str:
    return f"{game.started},{game.id}"


def game_id_in(attempt: bytes) -> str:
    return attempt.decode().partition(",")[2]


def written_terms(first: HeldGame, request: DealRequest | None) -> str:
    """A game of format 1 has no `request`, so its seed stands for the fields that chose it."""
    terms = first.terms
    deal = [request.winnable, request.difficulty] if request else first.start.seed
    stored = [CODE_OF[terms.rules], terms.may_undo, terms.may_hint, deal]
    return f"{first.started},{COMPACT.encode(stored)}"


def read_terms(stored: bytes) -> tuple[ContestTerms, str | None]:
    """Also gives the seed, if that was stored in place of `winnable` and `difficulty`."""
    rules, undo, hints, deal = json.loads(stored.partition(b",")[2])
    seed = deal if isinstance(deal, str) else None
    winnable, difficulty = (False, None) if seed else deal
    return ContestTerms(RULES_BY_CODE[rules], winnable, difficulty, undo, hints), seed
