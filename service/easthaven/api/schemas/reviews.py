from marshmallow import fields

from easthaven.api.schemas.base import Answer
from easthaven.api.schemas.fields import Strings, about
from easthaven.api.schemas.jobs import JobSchema


class LosingMoveSchema(Answer):
    index = fields.Integer(**about("Counts from 0."))
    move = fields.String(required=True)


class ReviewResultSchema(Answer):
    winnable_until = fields.Integer(
        allow_none=True, **about("The most moves after which the game was found winnable.")
    )
    unwinnable_from = fields.Integer(
        allow_none=True, **about("The fewest moves after which it was found unwinnable.")
    )
    losing_move = fields.Nested(LosingMoveSchema, required=True, allow_none=True)
    solution = Strings("From `winnable_until` on.", allow_none=True)


class ReviewSchema(JobSchema):
    result = fields.Nested(ReviewResultSchema, required=True, allow_none=True)
