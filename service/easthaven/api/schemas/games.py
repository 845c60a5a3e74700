from collections.abc import Sequence
from typing import Any

from marshmallow import ValidationError, fields
from marshmallow.validate import Length, Range

from easthaven.analysis.requests import ONE_START, GameRequest
from easthaven.api.schemas.base import Answer, Request
from easthaven.api.schemas.fields import (
    TEXT,
    Described,
    JSONSchema,
    OptionalText,
    Parsed,
    Strings,
    Word,
    about,
)
from easthaven.api.schemas.rules import DEFAULT_RULES, RulesSchema, rules_field
from easthaven.api.schemas.vocabularies import ref
from easthaven.rules.notation import MAX_MOVES, Move, parse_deck, parse_moves
from easthaven.rules.options import Rules
from easthaven.rules.seeds import MAX_JSON_INTEGER, PLAIN_SEED, parse_seed
from easthaven.rules.written_tables import parse_table

SEED_TEXT = {
    "type": "string",
    "pattern": f"^({PLAIN_SEED.pattern}|[Pp][Yy][Ss][Oo][Ll]:[# ]*([Mm][Ss])?[0-9][0-9 -]*)$",
}
SEED_FORMS: list[JSONSchema] = [
    SEED_TEXT,
    {"type": "integer", "minimum": 0, "maximum": MAX_JSON_INTEGER},
]
DECK_FORMS: list[JSONSchema] = [{"type": "array", "items": TEXT, "maxItems": 52}, TEXT]
_PLACE = {"anyOf": [{"type": "integer", "minimum": 1, "maximum": 7}, TEXT]}
_ANY_MOVE = {"anyOf": [TEXT, ref("ColumnMove")]}

# `parse_move` reads this, so it is only described here.
COLUMN_MOVE = {
    "type": "object",
    "description": 'Each place is a column from 1 to 7, or "F" for the foundation.',
    "properties": {"from": _PLACE, "to": _PLACE, "count": {"type": ["integer", "null"]}},
    "required": ["from", "to"],
}


def moves_field(description: str, **options: Any) -> Parsed:
    as_a_list = {"type": "array", "items": _ANY_MOVE, "maxItems": MAX_MOVES}
    return Parsed(parse_moves, description, as_a_list, TEXT, **options)


class StartSchema(Request):
    seed = Parsed(parse_seed, "Names one deck. Give this, `deck` or `table`.", *SEED_FORMS)
    deck = Parsed(parse_deck, "52 different cards in dealing order.", *DECK_FORMS)
    table = Parsed(parse_table, "Any table, as a proof holds it or as text.", ref("Table"), TEXT)
    rules = rules_field()


class GameSchema(StartSchema):
    moves = moves_field("The moves so far; none by default.")
    asks_for_one_start = ONE_START

    def build(self, rules: Rules = DEFAULT_RULES, moves: Sequence[Move] = (), **start: Any) -> Any:
        if len(start) != 1:
            raise ValidationError(
                {name: [self.asks_for_one_start] for name in start or ("seed", "deck")}
            )
        return GameRequest(**start, rules=rules, moves=moves)


class TableColumnSchema(Answer):
    down = Strings("The face-down cards, from the bottom.")
    up = Strings("The face-up cards, from the bottom.")


class TableSchema(Answer):
    columns = fields.List(fields.Nested(TableColumnSchema), required=True, validate=Length(equal=7))
    stock = Strings("From the first card to be dealt.")


class GivenStartSchema(Answer):
    seed = OptionalText(metadata={"description": "If the request had one."})
    deck = Strings("If the request had one.", required=False)
    table = fields.Nested(TableSchema, metadata={"description": "If the request had one."})

    def get_attribute(self, obj: Any, attr: str, default: Any) -> Any:
        if attr != "table":
            return getattr(obj, attr, default)
        return obj.table.as_dict() if obj.table else default


class ColumnSchema(Answer):
    hidden = fields.Integer(validate=Range(0, 2), **about("How many cards are face down."))
    cards = Strings("The face-up cards, from bottom to top.")


class PositionSchema(Answer):
    columns = fields.Nested(ColumnSchema, many=True, required=True, validate=Length(equal=7))
    foundations = fields.Dict(
        fields.String(),
        fields.Integer(validate=Range(0, 13)),
        **about("For each of the suits C, D, H and S, how many cards are home."),
    )
    stock = fields.Integer(validate=Range(0, 31), **about("How many cards are still to be dealt."))


class DealSchema(Answer):
    seed = fields.String(required=True)
    deck = Strings("The 52 cards in dealing order.")
    position = fields.Nested(PositionSchema, required=True)


class MoveErrorSchema(Answer):
    index = fields.Integer(**about("Counts from 0."))
    move = Described(
        "In our notation; but one from a column that names no card is as it was sent.",
        *_ANY_MOVE["anyOf"],
        required=True,
    )
    code = Word("MoveErrorCode", grows=True)
    message = fields.String(**about("Fit to show to a player."))


class ReplaySchema(Answer):
    valid = fields.Boolean(**about("Whether every move was legal."))
    applied = fields.Integer(**about("How many moves were made."))
    status = Word("GameStatus")
    rules = fields.Nested(RulesSchema, required=True)
    error = fields.Nested(MoveErrorSchema, required=True, allow_none=True)
    position = fields.Nested(PositionSchema, required=True)
    legal_moves = Strings()
