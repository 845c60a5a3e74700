"""A held game as one short string: a JSON array, a line break, and its packed moves.

The order of the array is the store's format, and Lua reads some of it. Lua finds `closes` by its
place at the end, in a last item that is left out if it would hold nothing.
"""

import json
import re
from typing import Any, NamedTuple

from easthaven.analysis.games import Hint, Start
from easthaven.contests.referee import PLAYING, Accepted, HeldGame, LastChange, Now, Terms
from easthaven.reading.moves import parse_move
from easthaven.rules.errors import IllegalMove
from easthaven.rules.notation import packed, unpacked
from easthaven.rules.options import Rules
from easthaven.rules.table import Table
from easthaven.store.codecs import compact_json, written_table

MOST_TOKENS = 20


class Ownership(NamedTuple):
    """What the store keeps of a game that no answer may show. All but the app are digests."""

    app: str
    name: str | None
    tokens: list[str]  # the newest, in the order in which they were made
    lasting_tokens: list[str]  # those of unknown age, which no newer one displaces

    def has(self, token: str) -> bool:
        return token in self.tokens or token in self.lasting_tokens

    def with_token(self, token: str) -> "Ownership":
        return self._replace(tokens=[*self.tokens, token][-MOST_TOKENS:])


def written_game(game: HeldGame, ownership: Ownership) -> bytes:
    terms, last = game.terms, game.last_change
    header = [
        game.started,
        _written_start(game.start),
        [terms.rules.stored_form(), terms.player, int(terms.may_undo), int(terms.may_hint)],
        ownership,
        [game.state, game.ended, game.version, game.undos, game.hints, game.home],
        last and [last.request, *(last.error.args if last.error else ())],
        _written_now(game),
        game.accepted and _written_request(game.accepted),
    ]
    if any(extras := [terms.tag, terms.closes, game.set_back]):
        header.append(extras)
    return f"{compact_json(header)}\n{packed(game.moves)}".encode()


def parts_of(record: bytes) -> tuple[list[Any], str]:
    """Gives the array and the packed moves."""
    header, _, moves = record.decode().partition("\n")
    return json.loads(header), moves


def from_parts(game_id: str, header: list[Any], moves: str) -> tuple[HeldGame, Ownership]:
    started, start, terms, ownership, progress, last, now, accepted, *extras = header
    tag, closes, set_back = extras[0] if extras else (None, None, 0)
    rules, player, may_undo, may_hint = terms
    state, ended, version, undos, hints, home = progress
    game = HeldGame(
        game_id,
        _read_start(start),
        Terms(Rules.from_stored_form(rules), player, bool(may_undo), bool(may_hint), tag, closes),
        started,
        state,
        ended,
        version,
        unpacked(moves),
        undos,
        hints,
        home,
        last and LastChange(last[0], IllegalMove(*last[1:]) if last[1:] else None),
        accepted and Accepted(accepted[0], list(map(parse_move, accepted[1])), accepted[2]),
        now and Now(Table(*now[0]), now[1]),
        set_back,
        Hint(unpacked(now[2]), *now[3:]) if now and now[2:] else None,
    )
    return game, Ownership(*ownership)


def ownership_in(header: list[Any]) -> Ownership:
    return Ownership(*header[3])


def _written_now(game: HeldGame) -> list[object] | None:
    if game.state != PLAYING or not (game.known_now or game.hinted):
        return None
    now, hint = game.now(), game.hinted
    hinted = [packed(hint.moves), hint.odds, hint.player_version] if hint else []
    return [written_table(now.table), now.most_home, *hinted]


def _written_request(accepted: Accepted) -> list[object]:
    moves = [move if isinstance(move, str) else move.as_sent for move in accepted.moves]
    return [accepted.request, moves, accepted.time]


def _written_start(start: Start) -> object:
    if start.table:
        return written_table(start.table)
    return start.seed or ["".join(start.deck or ())]


def _read_start(stored: Any) -> Start:
    match stored:
        case str(seed):
            return Start(seed)
        case [str(deck)]:
            return Start(deck=re.findall("..", deck))
    return Start(table=Table(*stored))
