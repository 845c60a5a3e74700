from marshmallow import fields

from easthaven.api.schemas.base import Answer
from easthaven.api.schemas.fields import Word, about
from easthaven.api.schemas.games import MoveErrorSchema


class FieldErrorSchema(Answer):
    field = fields.String(required=True, metadata={"examples": ["moves.3"]})
    message = fields.String(required=True)


class ProblemSchema(Answer):
    title = fields.String(required=True)
    status = fields.Integer(required=True)
    detail = fields.String(**about("For people."))
    code = Word("ProblemCode", "For programs.", grows=True)
    errors = fields.List(fields.Nested(FieldErrorSchema), metadata={"description": "On a 422."})
    error = fields.Nested(MoveErrorSchema, metadata={"description": "With `illegal_move`."})
