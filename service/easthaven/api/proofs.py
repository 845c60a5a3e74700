"""Proofs."""

from easthaven.api import examples
from easthaven.api.context import context
from easthaven.api.jobs import JobExamples, add_job_routes
from easthaven.api.routing import Blueprint
from easthaven.api.schemas.proofs import ProofJobSchema, ProofRequestSchema
from easthaven.app import searches
from easthaven.app.kinds import PROOF

routes = Blueprint("proofs", __name__, description="Losses that anyone can check.")

add_job_routes(
    routes,
    PROOF,
    summary="Get a proof that a game is lost, or a solution that wins it",
    submit=lambda request: searches.submit(context().data, PROOF, request),
    request_schema=ProofRequestSchema(),
    job_schema=ProofJobSchema(),
    examples=JobExamples(
        examples.PROOF_REQUEST, examples.while_queued(examples.PROOF), examples.PROOF
    ),
)
