from marshmallow import fields

from easthaven.api.schemas.fields import Parsed, Request, one_of, rules_field
from easthaven.api.schemas.games import DealSchema, RulesSchema
from easthaven.app.fair_play import DIFFICULTIES
from easthaven.rules.errors import InvalidInput, shown
from easthaven.rules.seeds import PLAIN_SEED, PLAIN_SPELLING


def _parse_name(value: object) -> str:
    if not isinstance(value, str) or not PLAIN_SEED.fullmatch(value):
        raise InvalidInput(f"must be a string of {PLAIN_SPELLING}, not {shown(value)}")
    return value


def _parse_flag(value: object) -> bool:
    if not isinstance(value, bool):
        raise InvalidInput(f"must be true or false, not {shown(value)}")
    return value


# Null is "not given", so that the fields of an answer can be sent back as they are.
class WishSchema(Request):
    rules = rules_field()
    winnable = Parsed(_parse_flag, {"type": "boolean"}, load_default=None)
    difficulty = one_of(DIFFICULTIES, "Implies `winnable`.", load_default=None)
    name = Parsed(
        _parse_name,
        {
            "type": "string",
            "pattern": f"^{PLAIN_SEED.pattern}$",
            "description": "With the same other fields, a name gives the same deal for good.",
        },
        load_default=None,
    )


class ChosenDealSchema(DealSchema):
    rules = fields.Nested(RulesSchema, required=True)
    winnable = fields.Boolean(
        required=True, allow_none=True, metadata={"description": "Null if it was not checked."}
    )
    difficulty = fields.String(required=True, allow_none=True)
    name = fields.String(required=True, allow_none=True)
