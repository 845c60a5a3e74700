"""Reviews, which find where a game went wrong."""

from dataclasses import replace
from typing import Any, NamedTuple

from marshmallow import ValidationError, fields

from easthaven.analysis.games import SearchRequest
from easthaven.analysis.reviews import FairReview, FairStep, LosingMove, Review
from easthaven.api.http.access import require_keys
from easthaven.api.http.context import context
from easthaven.api.http.fields import TEXT, AnswerSchema, Parsed, Strings, about, flag, schema_for
from easthaven.api.http.routing import Blueprint
from easthaven.api.resources.game_schemas import EXAMPLE_SEED
from easthaven.api.resources.games import held_games
from easthaven.api.resources.jobs import (
    AcceptedSearchSchema,
    JobSchema,
    SearchRequestSchema,
    add_job_routes,
    allowed,
)
from easthaven.jobs.records import Job
from easthaven.jobs.searches import ReviewJob
from easthaven.rules.errors import InvalidInput, quoted
from easthaven.store.receipts import Receipt

ABOUT_FAIR = "`false` leaves `fair` out of a review, which is then several times as quick."


class _OfAHeldGame(NamedTuple):
    game_id: str
    budget: int
    fair: bool


def _parse_id(value: object) -> str:
    if not isinstance(value, str):
        raise InvalidInput(f"must be a game's id, not {quoted(value)}")
    return value


class ReviewRequestSchema(SearchRequestSchema):
    game = Parsed(_parse_id, "The id of a held game, in place of its start, rules and moves.", TEXT)
    fair = flag(ABOUT_FAIR)
    asks_for_one_start = "give exactly one of seed, deck, table and game"

    def build(  # type: ignore[override]
        self, budget: int | None = None, game: str | None = None, fair: bool = True, **more: Any
    ) -> Any:
        if game is None:
            return replace(super().build(budget, **more), fair=fair)
        if more:
            raise ValidationError({name: ["cannot be given with game"] for name in more})
        return _OfAHeldGame(game, budget or allowed(self.default_budget), fair)


class AcceptedReviewSchema(AcceptedSearchSchema):
    fair = fields.Boolean(required=True)


LosingMoveSchema = schema_for(LosingMove, index="Counts from 0.")
FairStepSchema = schema_for(
    FairStep,
    index="Of the step's first move. Counts from 0.",
    odds="The fair player's, before the step.",
    given_away="The odds that its moves cost, against `best`.",
    best="The hint at its start.",
    luck="What the cards that then appeared added to the odds.",
)
FairReviewSchema = schema_for(
    FairReview,
    steps=fields.List(
        fields.Nested(FairStepSchema), **about("Each is the moves up to a new card.")
    ),
    luck="Of all the steps.",
    given_away="In all the steps.",
    odds_now="`odds_at_start + luck - given_away`.",
    agreement="The share of ended steps that ended as `best` does. It proves nothing.",
)


class ReviewResultSchema(AnswerSchema):
    winnable_until = fields.Integer(
        allow_none=True, **about("The most moves after which the game was found winnable.")
    )
    unwinnable_from = fields.Integer(
        allow_none=True, **about("The fewest moves after which it was found unwinnable.")
    )
    losing_move = fields.Nested(LosingMoveSchema, required=True, allow_none=True)
    solution = Strings("From `winnable_until` on.", allow_none=True)
    fair = fields.Nested(
        FairReviewSchema,
        metadata={"description": "Absent if it was not wanted, or if solver version 1 reviewed."},
    )

    def get_attribute(self, obj: Any, attr: str, default: Any) -> Any:
        return (obj.fair or default) if attr == "fair" else getattr(obj, attr)


class ReviewSchema(JobSchema):
    request = fields.Nested(AcceptedReviewSchema, **about("With its defaults filled in."))
    result = fields.Nested(ReviewResultSchema, required=True, allow_none=True)


routes = Blueprint("reviews", __name__, description="Where a game went wrong.")


def _submit(asked: SearchRequest | _OfAHeldGame, receipt: Receipt) -> Job[SearchRequest, Review]:
    jobs = context().app.jobs
    if isinstance(asked, SearchRequest):
        return jobs.submit(ReviewJob, asked.played_out()[1], receipt)
    require_keys("a held game is reviewed", "anyone with its id could read its cards")
    game = held_games().find(asked.game_id)
    # The job shows the game's id, and only its worker is given the cards.
    shown = SearchRequest(
        rules=game.terms.rules,
        moves=game.moves,
        budget=asked.budget,
        held_game=game.id,
        fair=asked.fair,
    )
    return jobs.submit(ReviewJob, shown, receipt, replace(shown, **vars(game.start)).input())


add_job_routes(
    routes,
    ReviewJob,
    summary="Find the move that lost a game",
    submit=_submit,
    more_problems=("keys_not_set",),
    request_schema=ReviewRequestSchema(),
    job_schema=ReviewSchema(),
    example={"seed": EXAMPLE_SEED, "rules": "classic", "moves": ["deal"] * 5},
)
