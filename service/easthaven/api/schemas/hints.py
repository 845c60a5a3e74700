from marshmallow import Schema, fields

from easthaven.api.schemas.fields import Parsed, Request, rules_field
from easthaven.api.schemas.games import strings
from easthaven.rules.position import parse_position


class HintRequestSchema(Request):
    position = Parsed(
        parse_position, {"allOf": [{"$ref": "#/components/schemas/Position"}]}, required=True
    )
    rules = rules_field()


class HintSchema(Schema):
    moves = strings(metadata={"description": "Up to the first new card, or to the win."})
    player_version = fields.String(required=True)
