from marshmallow import Schema, fields
from marshmallow.validate import OneOf

from easthaven.api.schemas.fields import Parsed, Request
from easthaven.api.schemas.games import GameSchema, strings
from easthaven.api.schemas.jobs import JobSchema, budget_field
from easthaven.rules.options import Rules, parse_rules
from easthaven.solver.verdict import VERDICTS


class SearchRequestSchema(GameSchema):
    budget = budget_field()


class VerdictQuerySchema(Request):
    rules = Parsed(
        parse_rules,
        {"type": "string", "description": "A preset, or options as in `space=any,move=runs`."},
        load_default=Rules,
    )


class VerdictSchema(Schema):
    verdict = fields.String(required=True, validate=OneOf(VERDICTS))
    solution = strings(allow_none=True, metadata={"description": "To play after `moves`."})
    positions = fields.Integer(required=True)
    seconds = fields.Float(required=True)
    cached = fields.Boolean(required=True)
    solver = fields.String(required=True, metadata={"description": "The solver's version."})


class SolveSchema(JobSchema):
    result = fields.Nested(VerdictSchema, required=True, allow_none=True)
