from marshmallow import fields

from easthaven.analysis.proofs import DEFAULT_PROOF_BUDGET
from easthaven.api.schemas.base import Answer
from easthaven.api.schemas.fields import Strings, Word, about
from easthaven.api.schemas.games import TableSchema
from easthaven.api.schemas.jobs import JobSchema, SearchRequestSchema, budget_field
from easthaven.api.schemas.rules import RulesSchema
from easthaven.checker import FORMAT


class ProofRequestSchema(SearchRequestSchema):
    default_budget = DEFAULT_PROOF_BUDGET
    budget = budget_field(default_budget)


class ProofSchema(Answer):
    format = fields.String(required=True, metadata={"examples": [FORMAT]})
    rules = fields.Nested(RulesSchema, required=True)
    table = fields.Nested(TableSchema, **about("Every card that it does not name is home."))
    set_aside = fields.List(Strings(), **about("The cards to set aside, by deals left."))


class EvidenceSchema(Answer):
    verdict = Word("VerdictKind")
    proof = fields.Nested(ProofSchema, allow_none=True, **about("With `unwinnable`."))
    solution = Strings("With `winnable`: to play after the request's `moves`.", allow_none=True)
    positions = fields.Integer(**about("How many were searched."))
    seconds = fields.Float(required=True)


class ProofJobSchema(JobSchema):
    result = fields.Nested(EvidenceSchema, required=True, allow_none=True)
