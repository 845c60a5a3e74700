"""Reviews."""

from typing import Any

from easthaven.api.context import context
from easthaven.api.jobs import add_job_routes
from easthaven.api.routing import Blueprint
from easthaven.api.schemas.games import game_of
from easthaven.api.schemas.jobs import budget_of
from easthaven.api.schemas.reviews import ReviewSchema
from easthaven.api.schemas.solves import SearchRequestSchema
from easthaven.app import reviews
from easthaven.store.jobs import Job

routes = Blueprint("reviews", __name__, description="Where a game went wrong.")


def _submit(body: dict[str, Any]) -> Job:
    game, budget = game_of(body), budget_of(body)
    return reviews.submit(context().store, game, budget, context().settings.max_queued)


add_job_routes(
    routes,
    reviews.KIND,
    summary="Find the move that lost a game",
    submit=_submit,
    request_schema=SearchRequestSchema,
    example={"seed": "1", "moves": "deal deal deal deal deal"},
    job_schema=ReviewSchema,
)
