from typing import Any

from marshmallow import fields

from easthaven.analysis.surveys import (
    MOST_DEALS,
    SOLVER,
    parse_deck_list,
    parse_seed_list,
    survey_of,
)
from easthaven.api.schemas.base import Answer, Request
from easthaven.api.schemas.fields import (
    TEXT,
    Described,
    JSONSchema,
    OptionalText,
    Parsed,
    Strings,
    Word,
    about,
    one_of,
    parsed,
    whole_number,
)
from easthaven.api.schemas.games import DECK_FORMS, SEED_FORMS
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


def _list_of(forms: list[JSONSchema]) -> JSONSchema:
    return {"type": "array", "items": {"anyOf": forms}, "minItems": 1}


class SurveyRequestSchema(Request):
    rules = rules_field()
    count = whole_number(1, MOST_DEALS, "How many deals. Give this, `seeds` or `decks`.")
    first_seed = whole_number(0, MAX_JSON_INTEGER, "The first deal's number; 1 by default.")
    prefix = Parsed(_parse_prefix, "Each seed is this, empty by default, and its number.", TEXT)
    seeds = Parsed(parse_seed_list, "As many as the body holds.", _list_of(SEED_FORMS))
    decks = Parsed(parse_deck_list, "As many as the body holds.", _list_of(DECK_FORMS))
    budget = budget_field(DEFAULT_BUDGET)
    player = one_of("Player", "Who plays the deals; `solver` by default.")

    def build(
        self,
        rules: Rules = DEFAULT_RULES,
        budget: int | None = None,
        player: str = SOLVER,
        **deals: Any,
    ) -> Any:
        most = budget or allowed(DEFAULT_BUDGET)
        return parsed(lambda given: survey_of(rules, most, player, **given), deals)


class AcceptedSurveySchema(Answer):
    rules = fields.Nested(RulesSchema, required=True)
    count = fields.Integer(required=True)
    first_seed = fields.Integer(**about("It means nothing beside `seeds` or `decks`."))
    prefix = fields.String(required=True)
    seeds = Strings("If the request had them.", required=False)
    decks = Strings("If the request had them; each with spaces between its cards.", required=False)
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


class RowQuerySchema(Request):
    outcome = one_of("Outcome", "Only the deals with this outcome.", allow_none=False)
    include = one_of("RowExtra", "`moves` gives each row its `line`.", allow_none=False)

    def build(self, outcome: str | None = None, include: str | None = None) -> dict[str, Any]:
        return {"outcome": outcome, "with_lines": include is not None}


class SurveyRowSchema(Answer):
    seed = fields.String(allow_none=True, **about("Null in a survey of decks."))
    outcome = Word("Outcome")
    positions = fields.Integer(allow_none=True, **about("That the solver searched."))
    moves = fields.Integer(allow_none=True, **about("In the solution, or the fair player's game."))
    deck = Strings("In a survey of decks.", required=False)
    line = Described(
        "With `include=moves`: the solution, or the fair player's game.",
        {"type": "array", "items": TEXT},
        allow_none=True,
    )
