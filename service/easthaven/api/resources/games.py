"""The catalogue of rules, and replays. Other resources share these schemas for a game."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from marshmallow import ValidationError, fields
from marshmallow.validate import Length, Range

from easthaven.analysis import games
from easthaven.analysis.ease import DIFFICULTIES, grades_under
from easthaven.analysis.games import ONE_START, GameRequest
from easthaven.api.http.access import open_to_a_token
from easthaven.api.http.context import context
from easthaven.api.http.fields import (
    TEXT,
    AnswerSchema,
    JSONSchema,
    OptionalText,
    Parsed,
    RequestSchema,
    Strings,
    Word,
    about,
)
from easthaven.api.http.limits import slot_for_a_costly_check
from easthaven.api.http.problems import ANY_MOVE, MoveErrorSchema
from easthaven.api.http.routing import POSTS, Blueprint
from easthaven.api.http.vocabularies import ref
from easthaven.api.resources.rules import (
    DEFAULT_RULES,
    Catalogue,
    CatalogueSchema,
    FewerGrades,
    RulesSchema,
    rules_field,
)
from easthaven.config import Settings
from easthaven.reading.cards import parse_deck
from easthaven.reading.moves import parse_moves
from easthaven.reading.tables import parse_table
from easthaven.rules.game import Replay
from easthaven.rules.notation import MAX_MOVES, Move
from easthaven.rules.options import (
    ALL_RULES,
    DEFAULT_PRESET,
    OPTION_LABELS,
    OPTIONS,
    PRESETS,
    WORDING,
    Rules,
)
from easthaven.rules.seeds import MAX_JSON_INTEGER, PLAIN_SEED, parse_seed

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

# `parse_move` reads this, so it is only described here.
COLUMN_MOVE = {
    "type": "object",
    "description": 'Each place is a column from 1 to 7, or "F" for the foundation.',
    "properties": {"from": _PLACE, "to": _PLACE, "count": {"type": ["integer", "null"]}},
    "required": ["from", "to"],
}

EXAMPLE_SEED = "1"

routes = Blueprint("games", __name__, description="The rules, and checking moves by them.")

_MISSING_GRADES = [
    FewerGrades(rules, grades, [grade for grade in DIFFICULTIES if grade not in grades])
    for rules in ALL_RULES
    if (grades := grades_under(rules)) != DIFFICULTIES
]
_WORDING = {
    option: {
        "label": OPTION_LABELS[option],
        "values": {str(value).lower(): WORDING[option, value] for value in values},
    }
    for option, values in OPTIONS.items()
}
_CATALOGUE = Catalogue(
    DEFAULT_PRESET, PRESETS, OPTIONS, _WORDING, DIFFICULTIES, _MISSING_GRADES, Settings.max_budget
)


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


class ReplaySchema(AnswerSchema):
    valid = fields.Boolean(**about("Whether every move was legal."))
    applied = fields.Integer(**about("How many moves were made, undos included."))
    undos = fields.Integer(**about("How many of those were `undo`."))
    status = Word("GameStatus")
    rules = fields.Nested(RulesSchema, required=True)
    error = fields.Nested(MoveErrorSchema, required=True, allow_none=True)
    position = fields.Nested(PositionSchema, required=True)
    legal_moves = Strings()


_EXAMPLE_REQUEST = {"seed": EXAMPLE_SEED, "rules": "classic", "moves": ["2C-2", "deal"]}
_EXAMPLE = games.replay(GameSchema().load(_EXAMPLE_REQUEST).game())


@routes.get("/v1/rules")
@open_to_a_token
@routes.operation("get_rules", "unauthorized", "store_unavailable")
@routes.response(200, CatalogueSchema, example=CatalogueSchema().dump(_CATALOGUE))
def get_rules() -> Catalogue:
    """List the presets, options and grades, and your largest budget"""
    return replace(_CATALOGUE, max_budget=context().limits.max_budget)


@routes.post("/v1/replays")
@routes.operation("replay", *POSTS, "too_busy")
@routes.query()
@routes.arguments(GameSchema(), example=_EXAMPLE_REQUEST)
@routes.response(200, ReplaySchema, example=ReplaySchema().dump(_EXAMPLE))
def post_replay(request: GameRequest) -> Replay:
    """Check a list of moves

    Give exactly one of `seed`, `deck` and `table`. An illegal move is an answer, not an error.
    Nothing in the answer depends on a card that the player has not seen.
    """
    return games.replay(request.game(), slot_for_a_costly_check)
