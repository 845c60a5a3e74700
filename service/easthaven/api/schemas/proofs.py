from marshmallow import Schema, fields
from marshmallow.validate import Length, OneOf

from easthaven.api.schemas.games import GameSchema, RulesSchema, strings
from easthaven.api.schemas.jobs import JobSchema, budget_field
from easthaven.checker import FORMAT
from easthaven.prover.proving import DEFAULT_PROOF_BUDGET
from easthaven.solver.verdict import VERDICTS


class ProofRequestSchema(GameSchema):
    budget = budget_field(DEFAULT_PROOF_BUDGET)


class TableColumnSchema(Schema):
    down = strings(metadata={"description": "The face-down cards, from the bottom."})
    up = strings(metadata={"description": "The face-up cards, from the bottom."})


class TableSchema(Schema):
    columns = fields.List(fields.Nested(TableColumnSchema), required=True, validate=Length(equal=7))
    stock = strings(metadata={"description": "From the first card to be dealt."})


class ProofSchema(Schema):
    format = fields.String(required=True, metadata={"examples": [FORMAT]})
    rules = fields.Nested(RulesSchema, required=True)
    table = fields.Nested(TableSchema, required=True)
    set_aside = fields.List(
        fields.List(fields.String()),
        required=True,
        metadata={"description": "The cards that the checker may set aside, by deals left."},
    )


class EvidenceSchema(Schema):
    verdict = fields.String(required=True, validate=OneOf(VERDICTS))
    proof = fields.Nested(ProofSchema, required=True, allow_none=True)
    solution = strings(allow_none=True, metadata={"description": "To play after `moves`."})
    positions = fields.Integer(required=True)
    seconds = fields.Float(required=True)


class ProofJobSchema(JobSchema):
    result = fields.Nested(EvidenceSchema, required=True, allow_none=True)
