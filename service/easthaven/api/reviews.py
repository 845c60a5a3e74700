"""Reviews."""

from easthaven.api import examples
from easthaven.api.context import context
from easthaven.api.jobs import JobExamples, add_job_routes
from easthaven.api.routing import Blueprint
from easthaven.api.schemas.jobs import SearchRequestSchema
from easthaven.api.schemas.reviews import ReviewSchema
from easthaven.app import searches
from easthaven.app.kinds import REVIEW

routes = Blueprint("reviews", __name__, description="Where a game went wrong.")

add_job_routes(
    routes,
    REVIEW,
    summary="Find the move that lost a game",
    submit=lambda request: searches.submit(context().store, REVIEW, request, context().caller),
    request_schema=SearchRequestSchema(),
    job_schema=ReviewSchema(),
    examples=JobExamples(
        examples.REVIEW_REQUEST, examples.while_queued(examples.REVIEW), examples.REVIEW
    ),
)
