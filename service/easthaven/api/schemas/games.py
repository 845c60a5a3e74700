from collections.abc import Sequence
from typing import Any

from marshmallow import ValidationError, fields
from marshmallow.validate import Length, Range

from easthaven.analysis.requests import GameRequest
from easthaven.api.schemas.base import Answer, Request
from easthaven.api.schemas.fields import TEXT, JSONSchema, Parsed, Strings, Word, about
from easthaven.api.schemas.rules import DEFAULT_RULES, RulesSchema, rules_field
from easthaven.rules.notation import MAX_MOVES, parse_deck, parse_moves
from easthaven.rules.options import Rules
from easthaven.rules.seeds import MAX_JSON_INTEGER, PLAIN_SEED, parse_seed

SEED_TEXT = {"type": "string", "pattern": f"^({PLAIN_SEED.pattern}|pysol:(ms)?[0-9]{{1,20}})$"}
_SEED_NUMBER = {"type": "integer", "minimum": 0, "maximum": MAX_JSON_INTEGER}


def _list_of(most: int) -> JSONSchema:
    return {"type": "array", "items": TEXT, "maxItems": most}


class GameSchema(Request):
    seed = Parsed(parse_seed, "Names one deck. Give this or `deck`.", SEED_TEXT, _SEED_NUMBER)
    deck = Parsed(parse_deck, "52 different cards in dealing order.", _list_of(52), TEXT)
    rules = rules_field()
    moves = Parsed(parse_moves, "The moves so far; none by default.", _list_of(MAX_MOVES), TEXT)

    def build(
        self,
        seed: str | None = None,
        deck: Sequence[str] | None = None,
        rules: Rules = DEFAULT_RULES,
        moves: Sequence[str] = (),
    ) -> Any:
        if (seed is None) == (deck is None):
            message = "give exactly one of seed and deck"
            raise ValidationError({"seed": [message], "deck": [message]})
        return GameRequest(seed, deck, rules, moves)


class ColumnSchema(Answer):
    hidden = fields.Integer(validate=Range(0, 2), **about("How many cards are face down."))
    cards = Strings("The face-up cards, from bottom to top.")


class PositionSchema(Answer):
    columns = fields.List(fields.Nested(ColumnSchema), required=True, validate=Length(equal=7))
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
    move = fields.String(required=True)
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
