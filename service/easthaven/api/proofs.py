"""Proofs."""

from typing import Any

from easthaven.api.context import context
from easthaven.api.jobs import add_job_routes
from easthaven.api.routing import Blueprint
from easthaven.api.schemas.games import game_of
from easthaven.api.schemas.jobs import budget_of
from easthaven.api.schemas.proofs import ProofJobSchema, ProofRequestSchema
from easthaven.app import proofs
from easthaven.prover.proving import DEFAULT_PROOF_BUDGET
from easthaven.store.jobs import Job

routes = Blueprint("proofs", __name__, description="Losses that anyone can check.")


def _submit(body: dict[str, Any]) -> Job:
    game, budget = game_of(body), budget_of(body, DEFAULT_PROOF_BUDGET)
    return proofs.submit(context().store, game, budget, context().settings.max_queued)


add_job_routes(
    routes,
    proofs.KIND,
    summary="Get a proof that a game is lost, or a solution that wins it",
    submit=_submit,
    request_schema=ProofRequestSchema,
    example={"seed": "25", "rules": "classic"},
    job_schema=ProofJobSchema,
)
