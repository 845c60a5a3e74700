from typing import NamedTuple

from marshmallow import fields

from easthaven.api.schemas.base import Answer, Request
from easthaven.api.schemas.fields import Parsed, Strings, about
from easthaven.api.schemas.rules import DEFAULT_RULES, rules_field
from easthaven.api.schemas.vocabularies import ref
from easthaven.rules.options import Rules
from easthaven.rules.position import parse_position
from easthaven.rules.table import Position


class HintRequest(NamedTuple):
    position: Position
    rules: Rules


class HintRequestSchema(Request):
    position = Parsed(parse_position, "As in an answer.", ref("Position"), required=True)
    rules = rules_field()

    def build(self, position: Position, rules: Rules = DEFAULT_RULES) -> HintRequest:
        return HintRequest(position, rules)


class HintSchema(Answer):
    moves = Strings("Up to the first new card, or to the win.")
    odds = fields.Float(
        **about("The fair player's chance of a win. It is 1 or 0 only where the result is sure.")
    )
    player_version = fields.String(required=True)
