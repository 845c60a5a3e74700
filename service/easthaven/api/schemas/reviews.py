from marshmallow import Schema, fields

from easthaven.api.schemas.games import strings
from easthaven.api.schemas.jobs import JobSchema


class LosingMoveSchema(Schema):
    index = fields.Integer(required=True, metadata={"description": "Counts from 0."})
    move = fields.String(required=True)


class ReviewResultSchema(Schema):
    winnable_until = fields.Integer(required=True, allow_none=True)
    unwinnable_from = fields.Integer(required=True, allow_none=True)
    losing_move = fields.Nested(LosingMoveSchema, required=True, allow_none=True)
    solution = strings(allow_none=True, metadata={"description": "From `winnable_until` on."})


class ReviewSchema(JobSchema):
    result = fields.Nested(ReviewResultSchema, required=True, allow_none=True)
