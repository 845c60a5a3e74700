from typing import Any

from marshmallow import ValidationError, fields

from easthaven.analysis.choosing import DealRequest
from easthaven.api.schemas.base import Request
from easthaven.api.schemas.fields import Parsed, Word, about, flag, one_of
from easthaven.api.schemas.games import DealSchema
from easthaven.api.schemas.rules import DEFAULT_RULES, RulesSchema, rules_field
from easthaven.rules.errors import InvalidInput
from easthaven.rules.options import Rules
from easthaven.rules.seeds import PLAIN_SEED, PLAIN_SPELLING


def parse_name(value: object) -> str:
    if not isinstance(value, str) or not PLAIN_SEED.fullmatch(value):
        raise InvalidInput(f"must be a string of {PLAIN_SPELLING}")  # and it may hold a secret
    return value


class DealRequestSchema(Request):
    rules = rules_field()
    winnable = flag(
        "True for a proven win. False, the default, gives any deal, and not a lost one."
    )
    difficulty = one_of("Difficulty", "Implies `winnable`.")
    name = Parsed(
        parse_name,
        "With the same other fields, a name gives the same deal for good.",
        {"type": "string", "pattern": f"^{PLAIN_SEED.pattern}$"},
    )

    def build(
        self,
        rules: Rules = DEFAULT_RULES,
        winnable: bool | None = None,
        difficulty: str | None = None,
        name: str | None = None,
    ) -> Any:
        if difficulty and winnable is False:
            message = "cannot be false: a deal with a difficulty is winnable"
            raise ValidationError({"winnable": [message]})
        return DealRequest(rules, bool(winnable or difficulty), difficulty, name)


class ChosenDealSchema(DealSchema):
    rules = fields.Nested(RulesSchema, required=True)
    winnable = fields.Boolean(allow_none=True, **about("Null if it was not checked."))
    difficulty = Word("Difficulty", allow_none=True)
    name = fields.String(required=True, allow_none=True)
