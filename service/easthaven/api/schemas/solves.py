from marshmallow import fields

from easthaven.api.schemas.base import Answer
from easthaven.api.schemas.fields import Strings, Word, about
from easthaven.api.schemas.jobs import JobErrorSchema, JobSchema
from easthaven.store.jobs import DONE


class SolveResultSchema(Answer):
    verdict = Word("VerdictKind")
    solution = Strings("To play after the request's `moves`.", allow_none=True)
    positions = fields.Integer(**about("How many were searched."))
    seconds = fields.Float(required=True)
    cached = fields.Boolean(**about("Whether it was stored already."))
    solver = fields.String(**about("The solver's version."))


class SolveSchema(JobSchema):
    """Also writes a stored answer, which has no id, state or error of its own."""

    id = fields.String(allow_none=True, dump_default=None, **about("Null if no job was needed."))
    state = Word("JobState", dump_default=DONE)
    result = fields.Nested(SolveResultSchema, required=True, allow_none=True)
    error = fields.Nested(
        JobErrorSchema, allow_none=True, dump_default=None, **about("If the job has failed.")
    )
