from typing import Any

from marshmallow import ValidationError, fields

from easthaven.api.schemas.base import Answer
from easthaven.api.schemas.fields import TEXT, Parsed, Strings, about
from easthaven.api.schemas.jobs import JobSchema, SearchRequestSchema, allowed
from easthaven.app.held_games import ReviewOfAGame
from easthaven.rules.errors import InvalidInput, quoted


def _parse_id(value: object) -> str:
    if not isinstance(value, str):
        raise InvalidInput(f"must be a game's id, not {quoted(value)}")
    return value


class ReviewRequestSchema(SearchRequestSchema):
    game = Parsed(_parse_id, "The id of a held game, in place of all but `budget`.", TEXT)
    asks_for_one_start = "give exactly one of seed, deck, table and game"

    def build(self, budget: int | None = None, game: str | None = None, **more: Any) -> Any:  # type: ignore[override]
        if game is None:
            return super().build(budget, **more)
        if more:
            raise ValidationError({name: ["cannot be given with game"] for name in more})
        return ReviewOfAGame(game, budget or allowed(self.default_budget))


class LosingMoveSchema(Answer):
    index = fields.Integer(**about("Counts from 0."))
    move = fields.String(required=True)


class FairStepSchema(Answer):
    index = fields.Integer(**about("Of the stretch's first move. Counts from 0."))
    odds = fields.Float(**about("The fair player's, before the stretch."))
    given_away = fields.Float(**about("The odds that its moves cost, against `best`."))
    best = Strings("The hint at its start.")
    luck = fields.Float(**about("What the cards that then appeared added to the odds."))


class FairReviewSchema(Answer):
    steps = fields.List(
        fields.Nested(FairStepSchema), **about("One for each stretch of moves up to a new card.")
    )
    odds_at_start = fields.Float(required=True)
    luck = fields.Float(**about("Of all the steps."))
    given_away = fields.Float(**about("In all the steps."))
    odds_now = fields.Float(**about("`odds_at_start + luck - given_away`."))
    agreement = fields.Float(
        allow_none=True,
        **about("The share of ended stretches that ended as `best` does. It proves nothing."),
    )
    player_version = fields.String(required=True)


class ReviewResultSchema(Answer):
    winnable_until = fields.Integer(
        allow_none=True, **about("The most moves after which the game was found winnable.")
    )
    unwinnable_from = fields.Integer(
        allow_none=True, **about("The fewest moves after which it was found unwinnable.")
    )
    losing_move = fields.Nested(LosingMoveSchema, required=True, allow_none=True)
    solution = Strings("From `winnable_until` on.", allow_none=True)
    fair = fields.Nested(
        FairReviewSchema, metadata={"description": "Unless the first release finished the job."}
    )

    def get_attribute(self, obj: Any, attr: str, default: Any) -> Any:
        return (obj.fair or default) if attr == "fair" else getattr(obj, attr)


class ReviewSchema(JobSchema):
    result = fields.Nested(ReviewResultSchema, required=True, allow_none=True)
