"""Ratings, which give a game its par, its grade and its ease."""

from marshmallow import fields
from marshmallow.validate import Range

from easthaven.analysis.games import SearchRequest
from easthaven.analysis.ratings import rate
from easthaven.api.http.context import context
from easthaven.api.http.fields import AnswerSchema, Strings, Word, about
from easthaven.api.http.routing import Blueprint
from easthaven.api.resources.games import EXAMPLE_SEED
from easthaven.api.resources.jobs import JobSchema, SearchRequestSchema, add_job_routes, example_job
from easthaven.api.resources.rules import DEFAULT_RULES
from easthaven.jobs.searches import RatingJob


class RatingResultSchema(AnswerSchema):
    verdict = Word("VerdictKind", "Unless it is `winnable`, the next four fields are null.")
    solution = Strings("The shortest win found, after the request's `moves`.", allow_none=True)
    par = fields.Integer(allow_none=True, **about("Its length. It is not proven shortest."))
    difficulty = Word("Difficulty", "The grade.", allow_none=True)
    ease = fields.Float(
        allow_none=True,
        validate=Range(0, 1),
        **about("How often players who cannot see hidden cards win it."),
    )
    solver = fields.String(**about("The solver's version."))
    player_version = fields.String(required=True)


class RatingSchema(JobSchema):
    result = fields.Nested(RatingResultSchema, required=True, allow_none=True)


# Its budget is small, since every start of the API works the example out.
_EXAMPLE = SearchRequest(EXAMPLE_SEED, rules=DEFAULT_RULES, budget=10_000)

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
    example_request={"seed": _EXAMPLE.seed, "rules": "classic", "budget": _EXAMPLE.budget},
    example=example_job(
        RatingJob, _EXAMPLE, rate(_EXAMPLE.game().table(), DEFAULT_RULES, _EXAMPLE.budget)
    ),
)
