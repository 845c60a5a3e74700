"""The requests and answers that concern one held game."""

import re
from collections.abc import Sequence
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from functools import partial
from typing import Any

from marshmallow import ValidationError, fields

from easthaven.analysis.games import Start
from easthaven.api.http.fields import (
    TEXT,
    AnswerSchema,
    Parsed,
    RequestSchema,
    Strings,
    Word,
    about,
    flag,
    whole_number,
)
from easthaven.api.http.problems import MoveErrorSchema
from easthaven.api.resources.deals import DealRequestSchema
from easthaven.api.resources.game_schemas import PositionSchema, StartSchema, moves_field
from easthaven.api.resources.rules import DEFAULT_RULES, RulesSchema
from easthaven.contests.held_games import NewGame
from easthaven.contests.referee import HeldGame, Terms
from easthaven.jobs.records import timestamp
from easthaven.reading.moves import parse_without_undos
from easthaven.rules.errors import IllegalMove, InvalidInput
from easthaven.rules.moves import legal_moves
from easthaven.rules.notation import MAX_MOVES, Move
from easthaven.rules.options import Rules
from easthaven.rules.seeds import MAX_JSON_INTEGER

_LONGEST_LABEL, _LONGEST_TAG = 256, 64
_HALF_A_CHARACTER = re.compile("[\ud800-\udfff]")
# Python's own reader takes much more than RFC 3339 does, but no leap second.
_TIME = re.compile(
    r"(\d{4}-\d\d-\d\d[T ]\d\d:\d\d):([0-5]\d|60)(?:\.(\d+))?(Z|[+-]\d\d:[0-5]\d)", re.ASCII
)
_A_TIME = {"format": "date-time"}
_EPOCH, _MILLISECOND = datetime.fromtimestamp(0, UTC), timedelta(milliseconds=1)


def _parse_label(value: object, longest: int) -> str:
    label = str(value) if type(value) is int else value
    if (
        not isinstance(label, str)
        or not 0 < len(label) <= longest
        or _HALF_A_CHARACTER.search(label)
    ):
        raise InvalidInput(f"must be a label of 1 to {longest} characters")
    return label


def parse_player(value: object) -> str:
    return _parse_label(value, _LONGEST_LABEL)


def _parse_time(value: object) -> int:
    """Gives milliseconds."""
    if isinstance(value, str) and (match := _TIME.fullmatch(value.upper())):
        minute, second, fraction, offset = match.groups("")
        rest = int(second + fraction[:3].ljust(3, "0")) * _MILLISECOND
        with suppress(ValueError, OverflowError):
            time = datetime.fromisoformat(minute + offset).astimezone(UTC) + rest
            return (time - _EPOCH) // _MILLISECOND
    raise InvalidInput(
        "must be a time with its seconds and its offset, as in 2027-01-02T00:00:00Z or "
        "2027-01-02T00:00:00+01:00"
    )


class NewGameRequestSchema(StartSchema, DealRequestSchema):
    player = Parsed(parse_player, "Any label, such as an id from your log-in.", TEXT)
    undo = flag("Whether moves may be taken back; false by default.")
    hints = flag("Whether hints may be had; false by default.")
    tag = Parsed(
        partial(_parse_label, longest=_LONGEST_TAG),
        "Your own label, such as a date or a level. It is public, so keep secrets out of it.",
        TEXT | {"minLength": 1, "maxLength": _LONGEST_TAG},
    )
    closes = Parsed(_parse_time, "With `name`: when the contest ends.", TEXT | _A_TIME)

    def build(  # type: ignore[override]
        self,
        rules: Rules = DEFAULT_RULES,
        player: str | None = None,
        undo: bool = False,
        hints: bool = False,
        tag: str | None = None,
        closes: int | None = None,
        **cards: Any,
    ) -> NewGame:
        terms = Terms(rules, player, undo, hints, tag, closes)
        if closes is not None and "name" not in cards:
            raise ValidationError({"closes": ["needs a name, since only a contest closes"]})
        if tag and tag == cards.get("name"):
            raise ValidationError({"tag": ["is shown to everyone, so it must not be the name"]})
        if cards.keys().isdisjoint(("seed", "deck", "table")):
            if "name" in cards and player is None:
                raise ValidationError({"player": ["is required with a name: each has one attempt"]})
            return NewGame(DealRequestSchema.build(self, rules, **cards), terms)
        if len(cards) > 1:
            message = "give one of seed, deck and table, or else the fields that choose a deal"
            raise ValidationError({name: [message] for name in cards})
        return NewGame(Start(**cards), terms)


class VersionRequestSchema(RequestSchema):
    version = whole_number(
        0, MAX_JSON_INTEGER, "That of the game as you last saw it.", required=True
    )

    def build(self, version: int) -> Any:
        return version


class MovesRequestSchema(VersionRequestSchema):
    moves = moves_field(
        "They are played up to the first illegal one. None may be `undo`, which has its own route.",
        partial(
            parse_without_undos, why="a held game takes a move back with POST /v1/games/{id}/undo"
        ),
        required=True,
    )

    def build(self, version: int, moves: Sequence[Move] = ()) -> tuple[int, Sequence[Move]]:
        return version, moves


class UndoRequestSchema(VersionRequestSchema):
    to = whole_number(0, MAX_MOVES, "How many moves to keep; all but the last by default.")

    def build(self, version: int, to: int | None = None) -> tuple[int, int | None]:
        return version, to


def summary_of(game: HeldGame, error: IllegalMove | None = None) -> dict[str, Any]:
    return vars(game) | {
        "rules": game.terms.rules,
        "player": game.terms.player,
        "tag": game.terms.tag,
        "closes": game.terms.closes and timestamp(game.terms.closes),
        "move_count": game.move_count,
        "started": timestamp(game.started),
        "ended": game.ended and timestamp(game.ended),
        "seconds": game.ended and (game.ended - game.started) / 1000,
        "error": error,
    }


def view_of(game: HeldGame, error: IllegalMove | None = None) -> dict[str, Any]:
    table = game.now().table
    legal = [] if game.is_final else legal_moves(table, game.terms.rules)
    return summary_of(game, error) | {"position": table.position(), "legal_moves": legal}


class GameFactsSchema(AnswerSchema):
    id = fields.String(required=True)
    state = Word("GameState")
    version = fields.Integer(**about("Rises with every change to the table."))
    rules = fields.Nested(RulesSchema, required=True)
    player = fields.String(required=True, allow_none=True)
    tag = fields.String(required=True, allow_none=True)
    closes = fields.String(required=True, allow_none=True, metadata=_A_TIME)
    home = fields.Integer(**about("How many cards are on the foundations."))
    undos = fields.Integer(required=True)
    hints = fields.Integer(required=True)
    started = fields.String(required=True, metadata=_A_TIME)
    ended = fields.String(required=True, allow_none=True, metadata=_A_TIME)
    seconds = fields.Float(allow_none=True, **about("From `started` to `ended`; null until then."))
    error = fields.Nested(
        MoveErrorSchema, allow_none=True, **about("An illegal move of this request.")
    )


class HeldGameSchema(GameFactsSchema):
    position = fields.Nested(PositionSchema, required=True)
    legal_moves = Strings()
    moves = Strings("Those that have been played, and not undone.")


class OpenedGameSchema(HeldGameSchema):
    token = fields.String(**about("Opens this game alone, as `Authorization: Bearer TOKEN`."))
