"""Reviews."""

from easthaven.analysis.requests import SearchRequest
from easthaven.analysis.reviews import Review
from easthaven.api import examples
from easthaven.api.access import require_keys
from easthaven.api.context import context
from easthaven.api.held_games import held_games
from easthaven.api.jobs import JobExamples, add_job_routes
from easthaven.api.routing import Blueprint
from easthaven.api.schemas.reviews import ReviewRequestSchema, ReviewSchema
from easthaven.app import searches
from easthaven.app.held_games import ReviewOfAGame
from easthaven.app.kinds import REVIEW
from easthaven.store.jobs import Job

routes = Blueprint("reviews", __name__, description="Where a game went wrong.")


def _submit(asked: SearchRequest | ReviewOfAGame) -> Job[SearchRequest, Review]:
    if isinstance(asked, ReviewOfAGame):
        require_keys("a held game is reviewed", "anyone with its id could read its cards")
        return held_games().review(asked)
    return searches.submit(context().data, REVIEW, asked)


add_job_routes(
    routes,
    REVIEW,
    summary="Find the move that lost a game",
    submit=_submit,
    more_problems=("keys_not_set", "not_found"),
    request_schema=ReviewRequestSchema(),
    job_schema=ReviewSchema(),
    examples=JobExamples(
        examples.REVIEW_REQUEST, examples.while_queued(examples.REVIEW), examples.REVIEW
    ),
)
