from marshmallow import Schema, fields

from easthaven.api.schemas.fields import Parsed, Request, one_of, rules_field, whole_number
from easthaven.api.schemas.jobs import JobSchema, budget_field
from easthaven.app.surveys import MOST_DEALS, PLAYERS
from easthaven.rules.errors import InvalidInput, shown
from easthaven.rules.seeds import MAX_JSON_INTEGER


def _parse_prefix(value: object) -> str:
    if not isinstance(value, str):
        raise InvalidInput(f"must be a string, not {shown(value)}")
    return value


class SurveyRequestSchema(Request):
    rules = rules_field()
    count = whole_number(1, MOST_DEALS, "How many deals.", required=True)
    first_seed = whole_number(0, MAX_JSON_INTEGER, "The first deal's number.", load_default=1)
    prefix = Parsed(
        _parse_prefix,
        {"type": "string", "description": "Each seed is this, followed by its number."},
        load_default="",
    )
    budget = budget_field()
    player = one_of(tuple(PLAYERS), "Who plays the deals.", load_default="solver")


class ShareSchema(Schema):
    count = fields.Integer(required=True)
    share = fields.Float(required=True)
    low = fields.Float(required=True, metadata={"description": "Of the 95% Wilson interval."})
    high = fields.Float(required=True)


class SurveyResultSchema(Schema):
    deals = fields.Integer(required=True, metadata={"description": "Finished so far."})
    outcomes = fields.Dict(fields.String(), fields.Nested(ShareSchema), required=True)
    frozen_openings = fields.Nested(ShareSchema, required=True)
    hidden_aces = fields.Float(required=True)
    solver = fields.String(metadata={"description": "The version, if the solver played."})
    player_version = fields.String(metadata={"description": "If the fair player played."})


class ProgressSchema(Schema):
    done = fields.Integer(required=True)
    total = fields.Integer(required=True)


class SurveySchema(JobSchema):
    progress = fields.Nested(ProgressSchema, required=True)
    result = fields.Nested(SurveyResultSchema, required=True, allow_none=True)
