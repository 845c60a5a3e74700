"""Ratings, which give a game its par, its grade and its ease."""

from marshmallow import fields

from easthaven.analysis.ratings import Rating
from easthaven.api.http.context import context
from easthaven.api.http.fields import Word, schema_for
from easthaven.api.http.routing import Blueprint
from easthaven.api.resources.game_schemas import EXAMPLE_SEED
from easthaven.api.resources.jobs import JobSchema, SearchRequestSchema, add_job_routes
from easthaven.jobs.searches import RatingJob

RatingResultSchema = schema_for(
    Rating,
    "RatingResult",
    verdict=Word("VerdictKind", "Unless it is `winnable`, the next four fields are null."),
    solution="The shortest win found, after the request's `moves`.",
    par="Its length. It is not proven shortest.",
    difficulty=Word("Difficulty", "The grade, which is a band of `ease`.", allow_none=True),
    ease="From 0 to 1: about how often players who cannot see hidden cards win it.",
    solver="The solver's version.",
)


class RatingSchema(JobSchema):
    result = fields.Nested(RatingResultSchema, required=True, allow_none=True)


routes = Blueprint("ratings", __name__, description="How short a win is, and how hard to find.")

add_job_routes(
    routes,
    RatingJob,
    summary="Get a game's par, its grade and its ease",
    submit=lambda asked, receipt: context().app.jobs.submit(
        RatingJob, asked.played_out()[1], receipt
    ),
    request_schema=SearchRequestSchema(),
    job_schema=RatingSchema(),
    example={"seed": EXAMPLE_SEED, "rules": "classic"},
)
