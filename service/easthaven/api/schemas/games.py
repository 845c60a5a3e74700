from typing import Any

from marshmallow import Schema, ValidationError, fields
from marshmallow.validate import Length, OneOf, Range

from easthaven.api.schemas.fields import (
    Request,
    deck_field,
    moves_field,
    rules_field,
    seed_field,
)
from easthaven.rules.moves import REFUSAL_CODES
from easthaven.rules.options import OPTIONS
from easthaven.rules.replay import STATUSES, Game
from easthaven.rules.seeds import deck_of


def strings(**options: Any) -> fields.List[str]:
    return fields.List(fields.String(), required=True, **options)


class GameSchema(Request):
    seed = seed_field()
    deck = deck_field()
    rules = rules_field()
    moves = moves_field()


def game_of(body: dict[str, Any]) -> Game:
    if ("seed" in body) == ("deck" in body):
        message = "give exactly one of seed and deck"
        raise ValidationError({"seed": [message], "deck": [message]})
    seed = body.get("seed")
    return Game(body["deck"] if seed is None else deck_of(seed), body["rules"], body["moves"], seed)


class RulesSchema(Schema):
    move = fields.String(required=True, validate=OneOf(OPTIONS["move"]))
    space = fields.String(required=True, validate=OneOf(OPTIONS["space"]))
    deal = fields.String(required=True, validate=OneOf(OPTIONS["deal"]))
    foundation_return = fields.Boolean(required=True)


class CatalogueSchema(Schema):
    default = fields.String(required=True)
    presets = fields.Dict(fields.String(), fields.Nested(RulesSchema), required=True)
    options = fields.Dict(fields.String(), fields.List(fields.Raw()), required=True)


class ColumnSchema(Schema):
    hidden = fields.Integer(required=True, validate=Range(0, 2))
    cards = strings(metadata={"description": "The face-up cards, from bottom to top."})


class FoundationsSchema(Schema):
    C = fields.Integer(required=True, validate=Range(0, 13))
    D = fields.Integer(required=True, validate=Range(0, 13))
    H = fields.Integer(required=True, validate=Range(0, 13))
    S = fields.Integer(required=True, validate=Range(0, 13))


class PositionSchema(Schema):
    columns = fields.List(fields.Nested(ColumnSchema), required=True, validate=Length(equal=7))
    foundations = fields.Nested(FoundationsSchema, required=True)
    stock = fields.Integer(required=True, validate=Range(0, 31))


class DealSchema(Schema):
    seed = fields.String(required=True)
    deck = strings(validate=Length(equal=52))
    position = fields.Nested(PositionSchema, required=True)


class MoveErrorSchema(Schema):
    index = fields.Integer(required=True, metadata={"description": "Counts from 0."})
    move = fields.String(required=True)
    code = fields.String(required=True, validate=OneOf(REFUSAL_CODES))
    message = fields.String(required=True, metadata={"description": "Fit to show to a player."})


class ReplaySchema(Schema):
    valid = fields.Boolean(required=True, metadata={"description": "Every move was legal."})
    applied = fields.Integer(required=True)
    status = fields.String(required=True, validate=OneOf(STATUSES))
    rules = fields.Nested(RulesSchema, required=True)
    error = fields.Nested(MoveErrorSchema, required=True, allow_none=True)
    position = fields.Nested(PositionSchema, required=True)
    legal_moves = strings()
