from marshmallow import Schema, fields

from easthaven.api.schemas.games import MoveErrorSchema


class FieldErrorSchema(Schema):
    field = fields.String(required=True, metadata={"examples": ["moves.3"]})
    message = fields.String(required=True)


class ProblemSchema(Schema):
    title = fields.String(required=True)
    status = fields.Integer(required=True)
    detail = fields.String(required=True)
    code = fields.String(required=True, metadata={"description": "Stable; programs read this."})
    errors = fields.List(fields.Nested(FieldErrorSchema), metadata={"description": "On a 422."})
    error = fields.Nested(MoveErrorSchema, metadata={"description": "With `illegal_move`."})
