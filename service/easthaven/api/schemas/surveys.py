from marshmallow import fields

from easthaven.analysis.surveys import MOST_DEALS, SOLVER, SurveyRequest, check_seeds
from easthaven.api.schemas.base import Answer, Request
from easthaven.api.schemas.fields import (
    TEXT,
    OptionalText,
    Parsed,
    Word,
    about,
    one_of,
    parsed,
    whole_number,
)
from easthaven.api.schemas.jobs import JobSchema, allowed, budget_field
from easthaven.api.schemas.rules import DEFAULT_RULES, RulesSchema, rules_field
from easthaven.rules.errors import InvalidInput, quoted
from easthaven.rules.options import Rules
from easthaven.rules.seeds import MAX_JSON_INTEGER
from easthaven.solver.verdict import DEFAULT_BUDGET

_BY_SOLVER = {"description": "If the solver played."}
_BY_FAIR_PLAYER = {"description": "If the fair player played."}


def _parse_prefix(value: object) -> str:
    if not isinstance(value, str):
        raise InvalidInput(f"must be a string, not {quoted(value)}")
    return value


class SurveyRequestSchema(Request):
    rules = rules_field()
    count = whole_number(1, MOST_DEALS, "How many deals.", required=True)
    first_seed = whole_number(0, MAX_JSON_INTEGER, "The first deal's number; 1 by default.")
    prefix = Parsed(_parse_prefix, "Each seed is this, empty by default, and its number.", TEXT)
    budget = budget_field(DEFAULT_BUDGET)
    player = one_of("Player", "Who plays the deals; `solver` by default.")

    def build(
        self,
        count: int,
        rules: Rules = DEFAULT_RULES,
        first_seed: int = 1,
        prefix: str = "",
        budget: int | None = None,
        player: str = SOLVER,
    ) -> SurveyRequest:
        parsed(lambda start: check_seeds(start, first_seed, count), prefix)
        budget = budget or allowed(DEFAULT_BUDGET)
        return SurveyRequest(rules, count, first_seed, prefix, budget, player)


class AcceptedSurveySchema(Answer):
    rules = fields.Nested(RulesSchema, required=True)
    count = fields.Integer(required=True)
    first_seed = fields.Integer(required=True)
    prefix = fields.String(required=True)
    budget = fields.Integer(required=True)
    player = Word("Player")


class ShareSchema(Answer):
    count = fields.Integer(required=True)
    share = fields.Float(required=True)
    low = fields.Float(**about("The low end of the share's 95% Wilson interval."))
    high = fields.Float(**about("Its high end."))


class OutcomesSchema(Answer):
    winnable = fields.Nested(ShareSchema, metadata=_BY_SOLVER)
    unwinnable = fields.Nested(ShareSchema, metadata=_BY_SOLVER)
    undecided = fields.Nested(ShareSchema, metadata=_BY_SOLVER)
    won = fields.Nested(ShareSchema, metadata=_BY_FAIR_PLAYER)
    lost = fields.Nested(ShareSchema, metadata=_BY_FAIR_PLAYER)


class SurveyResultSchema(Answer):
    deals = fields.Integer(**about("How many are finished."))
    outcomes = fields.Nested(OutcomesSchema, required=True)
    frozen_openings = fields.Nested(ShareSchema, **about("Deals whose only first move is `deal`."))
    hidden_aces = fields.Float(**about("The mean number of Aces that start face down."))
    solver = OptionalText(metadata={"description": "Its version, if the solver played."})
    player_version = OptionalText(metadata=_BY_FAIR_PLAYER)


class ProgressSchema(Answer):
    done = fields.Integer(required=True)
    total = fields.Integer(required=True)


class SurveySchema(JobSchema):
    request = fields.Nested(AcceptedSurveySchema, **about("With its defaults filled in."))
    progress = fields.Nested(ProgressSchema, required=True)
    result = fields.Nested(
        SurveyResultSchema, allow_none=True, **about("Null until a deal is finished.")
    )


class SurveyRowSchema(Answer):
    seed = fields.String(required=True)
    outcome = Word("Outcome")
    positions = fields.Integer(allow_none=True, **about("That the solver searched."))
    moves = fields.Integer(allow_none=True, **about("In the solution, or the fair player's game."))
