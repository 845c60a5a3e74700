"""Proofs of a loss, which anyone can check."""

from marshmallow import fields

from easthaven.analysis.proofs import DEFAULT_PROOF_BUDGET, Evidence
from easthaven.api.http.context import context
from easthaven.api.http.fields import AnswerSchema, Strings, Word, about, schema_for
from easthaven.api.http.routing import Blueprint
from easthaven.api.resources.game_schemas import TableSchema
from easthaven.api.resources.jobs import (
    JobSchema,
    SearchRequestSchema,
    add_job_routes,
    budget_field,
)
from easthaven.api.resources.rules import RulesSchema
from easthaven.checker import FORMAT
from easthaven.jobs.searches import ProofJob


class ProofRequestSchema(SearchRequestSchema):
    default_budget = DEFAULT_PROOF_BUDGET
    budget = budget_field(default_budget)


class ProofSchema(AnswerSchema):
    format = fields.String(required=True, metadata={"examples": [FORMAT]})
    rules = fields.Nested(RulesSchema, required=True)
    table = fields.Nested(TableSchema, **about("Every card that it does not name is home."))
    set_aside = fields.List(Strings(), **about("The cards to set aside, by deals left."))


EvidenceSchema = schema_for(
    Evidence,
    verdict=Word("VerdictKind"),
    proof=fields.Nested(ProofSchema, allow_none=True, **about("With `unwinnable`.")),
    solution="With `winnable`: to play after the request's `moves`.",
    positions="How many were searched.",
)


class ProofJobSchema(JobSchema):
    result = fields.Nested(EvidenceSchema, required=True, allow_none=True)


routes = Blueprint("proofs", __name__, description="Losses that anyone can check.")

add_job_routes(
    routes,
    ProofJob,
    summary="Get a proof that a game is lost, or a solution that wins it",
    submit=lambda asked, receipt: context().app.jobs.submit(
        ProofJob, asked.played_out()[1], receipt
    ),
    request_schema=ProofRequestSchema(),
    job_schema=ProofJobSchema(),
    example={"seed": "25", "rules": "classic"},
)
