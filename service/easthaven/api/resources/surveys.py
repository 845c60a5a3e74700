"""Surveys, and their rows."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain, islice
from typing import Any

from flask import Response, request
from marshmallow import ValidationError, fields
from werkzeug.datastructures import MIMEAccept

from easthaven.api.http.context import context
from easthaven.api.http.fields import (
    TEXT,
    AnswerSchema,
    Described,
    JSONSchema,
    OptionalText,
    Parsed,
    RequestSchema,
    Strings,
    Word,
    about,
    one_of,
    parsed,
    whole_number,
)
from easthaven.api.http.problems import NOT_TO_BE_CACHED
from easthaven.api.http.routing import READS, Blueprint
from easthaven.api.http.sockets import watch_for_the_client, whole_or_broken_off
from easthaven.api.resources.games import DECK_FORMS, SEED_FORMS
from easthaven.api.resources.jobs import (
    JOB_ID_IN_PATH,
    JobSchema,
    add_job_routes,
    allowed,
    budget_field,
    example_job,
    find_job,
)
from easthaven.api.resources.rules import DEFAULT_RULES, RulesSchema, rules_field
from easthaven.jobs.records import Job
from easthaven.rules.errors import InvalidInput, quoted
from easthaven.rules.options import PRESETS, Rules
from easthaven.rules.seeds import MAX_JSON_INTEGER
from easthaven.solver.verdict import DEFAULT_BUDGET
from easthaven.surveys.jobs import SurveyJob
from easthaven.surveys.model import (
    MOST_DEALS,
    SOLVER,
    SurveyedDeal,
    SurveyRequest,
    as_csv,
    columns_for,
    figures_of,
    parse_deck_list,
    parse_seed_list,
    survey_of,
    totals_of,
)
from easthaven.surveys.playing import play_deals
from easthaven.surveys.records import stored_totals, written_totals

_BY_SOLVER = {"description": "If the solver played."}
_BY_FAIR_PLAYER = {"description": "If the fair player played."}

routes = Blueprint("surveys", __name__, description="How a range of deals fares.")

_NDJSON, _CSV = "application/x-ndjson", "text/csv"


def _parse_prefix(value: object) -> str:
    if not isinstance(value, str):
        raise InvalidInput(f"must be a string, not {quoted(value)}")
    return value


def _list_of(forms: list[JSONSchema]) -> JSONSchema:
    return {"type": "array", "items": {"anyOf": forms}, "minItems": 1}


class SurveyRequestSchema(RequestSchema):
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


class AcceptedSurveySchema(AnswerSchema):
    rules = fields.Nested(RulesSchema, required=True)
    count = fields.Integer(required=True)
    first_seed = fields.Integer(**about("It means nothing beside `seeds` or `decks`."))
    prefix = fields.String(required=True)
    seeds = Strings("If the request had them.", required=False)
    decks = Strings("If the request had them; each with spaces between its cards.", required=False)
    budget = fields.Integer(required=True)
    player = Word("Player")


class ShareSchema(AnswerSchema):
    count = fields.Integer(required=True)
    share = fields.Float(required=True)
    low = fields.Float(**about("The low end of the share's 95% Wilson interval."))
    high = fields.Float(**about("Its high end."))


class OutcomesSchema(AnswerSchema):
    winnable = fields.Nested(ShareSchema, metadata=_BY_SOLVER)
    unwinnable = fields.Nested(ShareSchema, metadata=_BY_SOLVER)
    undecided = fields.Nested(ShareSchema, metadata=_BY_SOLVER)
    won = fields.Nested(ShareSchema, metadata=_BY_FAIR_PLAYER)
    lost = fields.Nested(ShareSchema, metadata=_BY_FAIR_PLAYER)


class SurveyResultSchema(AnswerSchema):
    deals = fields.Integer(**about("How many are finished."))
    outcomes = fields.Nested(OutcomesSchema, required=True)
    frozen_openings = fields.Nested(ShareSchema, **about("Deals whose only first move is `deal`."))
    hidden_aces = fields.Float(**about("The mean number of Aces that start face down."))
    solver = OptionalText(metadata={"description": "Its version, if the solver played."})
    player_version = OptionalText(metadata=_BY_FAIR_PLAYER)


class ProgressSchema(AnswerSchema):
    done = fields.Integer(required=True)
    total = fields.Integer(required=True)


class SurveySchema(JobSchema):
    request = fields.Nested(AcceptedSurveySchema, **about("With its defaults filled in."))
    progress = fields.Nested(ProgressSchema, required=True)
    result = fields.Nested(
        SurveyResultSchema, allow_none=True, **about("Null until a deal is finished.")
    )


class RowQuerySchema(RequestSchema):
    outcome = one_of("Outcome", "Only the deals with this outcome.", allow_none=False)
    include = one_of("RowExtra", "`moves` gives each row its `line`.", allow_none=False)

    def build(self, outcome: str | None = None, include: str | None = None) -> dict[str, Any]:
        return {"outcome": outcome, "with_lines": include is not None}


class SurveyRowSchema(AnswerSchema):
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


def _with_its_figures(job: Job[SurveyRequest, None]) -> dict[str, Any]:
    totals = stored_totals(job)
    progress = {"done": totals.done, "total": job.request.count}
    figures = figures_of(totals, job.request) if totals.done else None
    return vars(job) | {"progress": progress, "result": figures}


_EXAMPLE = survey_of(PRESETS["open"], DEFAULT_BUDGET, SOLVER, count=5)
_EXAMPLE_ROWS = [played.row for played in play_deals(_EXAMPLE, range(_EXAMPLE.count))]
_EXAMPLE_NOTES = written_totals(totals_of(_EXAMPLE_ROWS, _EXAMPLE.version))
_EXAMPLE_PAGES = [[_EXAMPLE.deal_at(index, row) for index, row in enumerate(_EXAMPLE_ROWS)]]
_EXAMPLE_COLUMNS = columns_for(_EXAMPLE, with_lines=False)

add_job_routes(
    routes,
    SurveyJob,
    summary="Play many deals and count the outcomes",
    submit=lambda asked, receipt: context().app.jobs.submit(SurveyJob, asked, receipt),
    request_schema=SurveyRequestSchema(),
    job_schema=SurveySchema(),
    example_request={"rules": "open", "count": _EXAMPLE.count},
    example=replace(example_job(SurveyJob, _EXAMPLE, None), notes=_EXAMPLE_NOTES),
    present=_with_its_figures,
)


def _as_ndjson(pages: Iterable[list[SurveyedDeal]], columns: list[str]) -> Iterator[str]:
    schema = SurveyRowSchema(many=True, only=columns)
    for page in pages:
        yield "".join(json.dumps(row) + "\n" for row in schema.dump(page))


@routes.get("/v1/surveys/<job_id>/deals", parameters=JOB_ID_IN_PATH)
@routes.operation("get_survey_deals", *READS, "queue_full", "store_unavailable", "no_worker")
@routes.query(RowQuerySchema)
@routes.response(
    200,
    SurveyRowSchema,
    content_type=_NDJSON,
    example="".join(_as_ndjson(_EXAMPLE_PAGES, _EXAMPLE_COLUMNS)),
)
@routes.alt_response(
    200,
    schema={"type": "string"},
    content_type=_CSV,
    example="".join(as_csv(_EXAMPLE_PAGES, _EXAMPLE_COLUMNS)),
    success=True,
)
def get_rows(job_id: str, outcome: str | None, with_lines: bool) -> Response:
    """Stream a row for each finished deal, in order

    Read the answer as text. Each line is a `SurveyRow` in JSON, or with `Accept: text/csv` a line
    of CSV.
    """
    job = find_job(SurveyJob, job_id)
    if outcome not in (None, *job.request.outcomes):
        message = f"this survey's outcomes are {', '.join(job.request.outcomes)}"
        raise ValidationError({"outcome": [message]})
    reader = context().app.rows_of(job, watch_for_the_client())
    later = reader.pages(outcome, with_lines)
    pages = chain(list(islice(later, 1)), later)  # so that a fault at the start is an answer
    columns = columns_for(job.request, with_lines)
    # Werkzeug would not match a type that has a parameter, such as a charset.
    accepted = MIMEAccept([(kind.partition(";")[0], q) for kind, q in request.accept_mimetypes])
    wanted = accepted.best_match([_NDJSON, _CSV], _NDJSON)
    text = as_csv(pages, columns) if wanted == _CSV else _as_ndjson(pages, columns)
    headers = NOT_TO_BE_CACHED | {"Vary": "Accept"}
    return Response(whole_or_broken_off(text), mimetype=wanted, headers=headers)
