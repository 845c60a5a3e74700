"""A held game as one short string: a JSON array, a line break, and its packed moves.

The order of the array, and the codes for the rules, are the store's format.
"""

import json
import re
from typing import Any, NamedTuple

from easthaven.analysis.held_games import PLAYING, HeldGame, LastChange, Now, Terms
from easthaven.analysis.requests import Start
from easthaven.rules.errors import IllegalMove
from easthaven.rules.options import ALL_RULES, Rules
from easthaven.store.codecs import TABLE
from easthaven.store.packed_moves import packed, unpacked


class Custody(NamedTuple):
    """What the store keeps of a game that no answer may show."""

    caller: str
    token: str  # the digest of its first
    name: str | None  # likewise


def _code_of(rules: Rules) -> str:
    move, space, deal, foundation_return = vars(rules).values()
    return f"{move[0]}{space[0]}{deal[0]}{foundation_return:d}"


_CODE_OF = {rules: _code_of(rules) for rules in ALL_RULES}
_RULES_BY_CODE = {code: rules for rules, code in _CODE_OF.items()}
assert len(_RULES_BY_CODE) == len(ALL_RULES), "a new option value needs a letter of its own"
_ENCODER = json.JSONEncoder(separators=(",", ":"))


def written(game: HeldGame, custody: Custody) -> bytes:
    terms, last = game.terms, game.last_change
    now = game.known_now if game.state == PLAYING else None
    header = [
        game.started,
        _written_start(game.start),
        [_CODE_OF[terms.rules], terms.player, int(terms.may_undo), int(terms.may_hint)],
        custody,
        [game.state, game.ended, game.version, game.undos, game.hints],
        last and [last.request, *(last.error.args if last.error else ())],
        now and [TABLE.write(now.table), now.most_home],
    ]
    return f"{_ENCODER.encode(header)}\n{packed(game.moves)}".encode()


def read(game_id: str, record: bytes) -> tuple[HeldGame, Custody]:
    header, _, moves = record.decode().partition("\n")
    started, start, terms, custody, progress, last, now = json.loads(header)
    rules, player, may_undo, may_hint = terms
    state, ended, version, undos, hints = progress
    game = HeldGame(
        game_id,
        _read_start(start),
        Terms(_RULES_BY_CODE[rules], player, bool(may_undo), bool(may_hint)),
        started,
        state,
        ended,
        version,
        unpacked(moves),
        undos,
        hints,
        last and LastChange(last[0], IllegalMove(*last[1:]) if last[1:] else None),
        now and Now(TABLE.read(now[0]), now[1]),
    )
    return game, Custody(*custody)


def _written_start(start: Start) -> object:
    if start.table:
        return TABLE.write(start.table)
    return start.seed or ["".join(start.deck or ())]


def _read_start(stored: Any) -> Start:
    match stored:
        case str(seed):
            return Start(seed)
        case [str(deck)]:
            return Start(deck=re.findall("..", deck))
    return Start(table=TABLE.read(stored))
