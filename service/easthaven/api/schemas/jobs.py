"""What the requests and the answers of all kinds of job have alike."""

from typing import Any

from marshmallow import fields

from easthaven.analysis.requests import SearchRequest
from easthaven.api.context import context
from easthaven.api.schemas.base import Answer
from easthaven.api.schemas.fields import OptionalText, Parsed, Strings, Word, about
from easthaven.api.schemas.games import GameSchema, GivenStartSchema
from easthaven.api.schemas.rules import RulesSchema
from easthaven.rules.errors import parse_whole
from easthaven.solver.verdict import DEFAULT_BUDGET


def budget_field(default: int) -> Parsed:
    return Parsed(
        lambda value: parse_whole(value, 1, context().settings.max_budget),
        f"The most positions to search: {default:,} by default, and no more than the operator "
        "allows, which is 10,000,000 unless changed.",
        {"type": "integer", "minimum": 1},
    )


def allowed(default_budget: int) -> int:
    return min(default_budget, context().settings.max_budget)


class SearchRequestSchema(GameSchema):
    default_budget = DEFAULT_BUDGET
    budget = budget_field(default_budget)

    def build(self, budget: int | None = None, **game: Any) -> SearchRequest:  # type: ignore[override]
        budget = budget or allowed(self.default_budget)
        return SearchRequest(**vars(super().build(**game)), budget=budget)


class AcceptedSearchSchema(GivenStartSchema):
    game = OptionalText(attribute="held_game", metadata={"description": "If the request had one."})
    rules = fields.Nested(RulesSchema, required=True)
    moves = Strings()
    budget = fields.Integer(required=True)


class JobErrorSchema(Answer):
    code = Word("JobErrorCode", grows=True)
    message = fields.String(required=True)


class JobSchema(Answer):
    id = fields.String(required=True)
    state = Word("JobState")
    created = fields.String(required=True, metadata={"format": "date-time"})
    request = fields.Nested(AcceptedSearchSchema, **about("With its defaults filled in."))
    error = fields.Nested(JobErrorSchema, allow_none=True, **about("If the job has failed."))
