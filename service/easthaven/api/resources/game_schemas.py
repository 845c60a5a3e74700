"""The schemas of a game's start, its moves and its position, which several resources share."""

from collections.abc import Callable, Sequence
from typing import Any

from marshmallow import ValidationError, fields
from marshmallow.validate import Length, Range

from easthaven.analysis.games import ONE_START, GameRequest
from easthaven.api.http.fields import (
    TEXT,
    AnswerSchema,
    JSONSchema,
    OptionalText,
    Parsed,
    RequestSchema,
    Strings,
    about,
)
from easthaven.api.http.problems import ANY_MOVE
from easthaven.api.http.vocabularies import ref
from easthaven.api.resources.rules import (
    DEFAULT_RULES,
    rules_field,
)
from easthaven.reading.cards import parse_deck
from easthaven.reading.moves import parse_moves
from easthaven.reading.tables import parse_table
from easthaven.rules.notation import MAX_MOVES, Move
from easthaven.rules.options import (
    Rules,
)
from easthaven.rules.seeds import MAX_JSON_INTEGER, SEED, parse_seed

SEED_TEXT = {"type": "string", "pattern": f"^({SEED.pattern})$"}
SEED_FORMS: list[JSONSchema] = [
    SEED_TEXT,
    {"type": "integer", "minimum": 0, "maximum": MAX_JSON_INTEGER},
]
DECK_FORMS: list[JSONSchema] = [{"type": "array", "items": TEXT, "maxItems": 52}, TEXT]
_PLACE = {"anyOf": [{"type": "integer", "minimum": 1, "maximum": 7}, TEXT]}

# `parse_move` reads this, so it is only described here.
COLUMN_MOVE = {
    "type": "object",
    "description": 'Each place is a column from 1 to 7, or "F" for the foundation.',
    "properties": {"from": _PLACE, "to": _PLACE, "count": {"type": ["integer", "null"]}},
    "required": ["from", "to"],
}

EXAMPLE_SEED = "1"


def moves_field(
    description: str, parse: Callable[[Any], Any] = parse_moves, **options: Any
) -> Parsed:
    as_a_list = {"type": "array", "items": ANY_MOVE, "maxItems": MAX_MOVES}
    return Parsed(parse, description, as_a_list, TEXT, **options)


class StartSchema(RequestSchema):
    seed = Parsed(parse_seed, "Names one deck. Give this, `deck` or `table`.", *SEED_FORMS)
    deck = Parsed(parse_deck, "52 different cards in dealing order.", *DECK_FORMS)
    table = Parsed(parse_table, "Any table, as a proof holds it or as text.", ref("Table"), TEXT)
    rules = rules_field()


class GameSchema(StartSchema):
    moves = moves_field("The moves so far, which may include `undo`; none by default.")
    asks_for_one_start = ONE_START

    def build(self, rules: Rules = DEFAULT_RULES, moves: Sequence[Move] = (), **start: Any) -> Any:
        if len(start) != 1:
            raise ValidationError(
                {name: [self.asks_for_one_start] for name in start or ("seed", "deck")}
            )
        return GameRequest(**start, rules=rules, moves=moves)


class TableColumnSchema(AnswerSchema):
    down = Strings("The face-down cards, from the bottom.")
    up = Strings("The face-up cards, from the bottom.")


class TableSchema(AnswerSchema):
    columns = fields.List(fields.Nested(TableColumnSchema), required=True, validate=Length(equal=7))
    stock = Strings("From the first card to be dealt.")


class GivenStartSchema(AnswerSchema):
    seed = OptionalText(metadata={"description": "If the request had one."})
    deck = Strings("If the request had one.", required=False)
    table = fields.Nested(TableSchema, metadata={"description": "If the request had one."})

    def get_attribute(self, obj: Any, attr: str, default: Any) -> Any:
        if attr != "table":
            return getattr(obj, attr, default)
        return obj.table.as_dict() if obj.table else default


class ColumnSchema(AnswerSchema):
    hidden = fields.Integer(validate=Range(0, 2), **about("How many cards are face down."))
    cards = Strings("The face-up cards, from bottom to top.")


class PositionSchema(AnswerSchema):
    columns = fields.Nested(ColumnSchema, many=True, required=True, validate=Length(equal=7))
    foundations = fields.Dict(
        fields.String(),
        fields.Integer(validate=Range(0, 13)),
        **about("For each of the suits C, D, H and S, how many cards are home."),
    )
    stock = fields.Integer(validate=Range(0, 31), **about("How many cards are still to be dealt."))


class DealSchema(AnswerSchema):
    seed = fields.String(required=True)
    deck = Strings("The 52 cards in dealing order.")
    position = fields.Nested(PositionSchema, required=True)
