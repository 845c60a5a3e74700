"""Surveys, and their rows."""

from contextlib import nullcontext
from itertools import chain, islice
from typing import Any

from flask import Request, Response, request
from marshmallow import Schema, ValidationError, fields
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
    flag,
    one_of,
    parsed,
    whole_number,
)
from easthaven.api.http.limits import slot_for_a_batch
from easthaven.api.http.problems import NOT_TO_BE_CACHED
from easthaven.api.http.routing import (
    LARGEST_BODY,
    LARGEST_BODY_OF_GAMES,
    READS,
    Blueprint,
    GamesParser,
    read_body,
    too_large,
)
from easthaven.api.http.sockets import watch_for_the_client, whole_or_broken_off
from easthaven.api.http.vocabularies import ref
from easthaven.api.resources.batches import BatchErrorSchema, id_field
from easthaven.api.resources.game_schemas import DECK_FORMS, SEED_FORMS
from easthaven.api.resources.jobs import (
    JOB_ID_IN_PATH,
    JobSchema,
    add_job_routes,
    allowed,
    budget_field,
    find_job,
)
from easthaven.api.resources.reviews import ABOUT_FAIR
from easthaven.api.resources.rules import DEFAULT_RULES, RulesSchema, rules_field
from easthaven.jobs.records import Job
from easthaven.rules.errors import InvalidInput, quoted
from easthaven.rules.options import Rules
from easthaven.rules.seeds import MAX_JSON_INTEGER
from easthaven.solver.verdict import DEFAULT_BUDGET
from easthaven.store.receipts import Receipt
from easthaven.surveys.figures import figures_of
from easthaven.surveys.jobs import SurveyJob
from easthaven.surveys.model import (
    MOST_DEALS,
    MOST_DEALS_WITH_DETAILS,
    SOLVE,
    SOLVER,
    SurveyRequest,
    default_budget_for,
    parse_deck_list,
    parse_game_list,
    parse_seed_list,
    survey_of,
)
from easthaven.surveys.records import stored_totals
from easthaven.surveys.writing import as_csv, as_json_lines, columns_for, fields_for

_BY_SOLVER = {"description": "If the outcomes are verdicts."}
_BY_FAIR_PLAYER = {"description": "If the fair player played."}
_IN_REVIEWS = {"description": "In a survey of reviews."}
_TOO_MANY = (
    f"a survey that keeps each game's result may have {MOST_DEALS_WITH_DETAILS:,} games at most"
)
_NDJSON, _CSV = "application/x-ndjson", "text/csv"


class _SurveyParser(GamesParser):
    def parse(self, *arguments: Any, **options: Any) -> Any:
        """Reads a long list of games in one of the slots that batches take."""
        is_body = options.get("location") == "json"
        is_long = is_body and len(read_body(request, LARGEST_BODY_OF_GAMES)) > LARGEST_BODY
        with slot_for_a_batch() if is_long else nullcontext():
            return super().parse(*arguments, **options)

    def load_json(self, req: Request, schema: Schema) -> Any:
        body = super().load_json(req, schema)
        if len(read_body(req)) > LARGEST_BODY and not (
            isinstance(body, dict) and body.get("games")
        ):
            raise too_large(LARGEST_BODY)
        return body


routes = Blueprint("surveys", __name__, description="One question about many games.")
routes.ARGUMENTS_PARSER = _SurveyParser()


def _parse_prefix(value: object) -> str:
    if not isinstance(value, str):
        raise InvalidInput(f"must be a string, not {quoted(value)}")
    return value


def _parse_games(games: object) -> list[str]:
    if isinstance(games, list) and len(games) > MOST_DEALS_WITH_DETAILS:
        raise InvalidInput(_TOO_MANY)
    return parse_game_list(games)


def _list_of(forms: list[JSONSchema]) -> JSONSchema:
    return {"type": "array", "items": {"anyOf": forms}, "minItems": 1}


class SurveyRequestSchema(RequestSchema):
    question = one_of("Question", "What to ask of each game; `solve` by default.")
    rules = rules_field()
    count = whole_number(1, MOST_DEALS, "How many deals. Give this, `seeds`, `decks` or `games`.")
    first_seed = whole_number(0, MAX_JSON_INTEGER, "The first deal's number; 1 by default.")
    prefix = Parsed(_parse_prefix, "Each seed is this, empty by default, and its number.", TEXT)
    seeds = Parsed(parse_seed_list, "As many as the body holds.", _list_of(SEED_FORMS))
    decks = Parsed(parse_deck_list, "As many as the body holds.", _list_of(DECK_FORMS))
    games = Parsed(
        _parse_games,
        "With these the body may be 2 MiB. A fault in one of them makes its row `invalid`.",
        _list_of([ref("BatchGameRequest")]) | {"maxItems": MOST_DEALS_WITH_DETAILS},
    )
    budget = budget_field(DEFAULT_BUDGET)
    player = one_of("Player", "Who plays the deals; `solver` by default.")
    fair = flag(ABOUT_FAIR)

    def build(
        self,
        rules: Rules = DEFAULT_RULES,
        budget: int | None = None,
        player: str = SOLVER,
        question: str = SOLVE,
        **more: Any,
    ) -> Any:
        most = budget or allowed(default_budget_for(question))
        asked = parsed(lambda given: survey_of(rules, most, player, question, **given), more)
        if asked.has_details and asked.count > MOST_DEALS_WITH_DETAILS:
            raise ValidationError({"seeds" if asked.seeds else "count": [_TOO_MANY]})
        return asked


class AcceptedSurveySchema(AnswerSchema):
    """It leaves out any `games`, whose ids are in the rows."""

    question = Word("Question")
    rules = fields.Nested(RulesSchema, required=True)
    count = fields.Integer(required=True)
    first_seed = fields.Integer(**about("It means nothing beside a list."))
    prefix = fields.String(required=True)
    seeds = Strings("If the request had them.", required=False)
    decks = Strings("If the request had them; each with spaces between its cards.", required=False)
    budget = fields.Integer(required=True)
    player = Word("Player")
    fair = fields.Boolean(metadata=_IN_REVIEWS)


class CountSchema(AnswerSchema):
    count = fields.Integer(required=True)


class ShareSchema(CountSchema):
    share = fields.Float(**about("Of the games that are not `invalid`."))
    low = fields.Float(**about("The low end of the share's 95% Wilson interval."))
    high = fields.Float(**about("Its high end."))


class OutcomesSchema(AnswerSchema):
    winnable = fields.Nested(ShareSchema, metadata=_BY_SOLVER)
    unwinnable = fields.Nested(ShareSchema, metadata=_BY_SOLVER)
    undecided = fields.Nested(ShareSchema, metadata=_BY_SOLVER)
    won = fields.Nested(ShareSchema, metadata=_BY_FAIR_PLAYER)
    lost = fields.Nested(ShareSchema, metadata=_BY_FAIR_PLAYER)
    still_winnable = fields.Nested(ShareSchema, metadata=_IN_REVIEWS)
    lost_by_a_move = fields.Nested(ShareSchema, metadata=_IN_REVIEWS)
    lost_from_the_start = fields.Nested(ShareSchema, metadata=_IN_REVIEWS)
    invalid = fields.Nested(CountSchema, metadata={"description": "In a survey of `games`."})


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
    """`surveys.writing` writes this, so it is only described here."""

    id = id_field("In a survey of `games`.")
    seed = fields.String(allow_none=True, **about("Null for a deck or a table."))
    outcome = Word("Outcome")
    positions = fields.Integer(
        allow_none=True, metadata={"description": "For `solve`: that the solver searched."}
    )
    moves = fields.Integer(
        allow_none=True,
        metadata={"description": "For `solve`: in the solution, or the fair player's game."},
    )
    result = Described(
        "What the single job would give. A survey that solves has it only for `games`.",
        *map(ref, ("ReviewResult", "RatingResult", "Evidence", "SolveResult")),
        allow_none=True,
    )
    error = fields.Nested(
        BatchErrorSchema, allow_none=True, metadata={"description": "Why a game is `invalid`."}
    )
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
    return vars(job) | {"request": job.request.as_dict(), "progress": progress, "result": figures}


def _submit(asked: SurveyRequest, receipt: Receipt) -> Job[SurveyRequest, None]:
    whole = None if asked.games is None else asked
    return context().app.jobs.submit(SurveyJob, asked.shown, receipt, whole)


add_job_routes(
    routes,
    SurveyJob,
    summary="Ask one question of many games, and count the outcomes",
    submit=_submit,
    more_problems=("too_busy",),
    request_schema=SurveyRequestSchema(),
    job_schema=SurveySchema(),
    example={"rules": "open", "count": 5},
    present=_with_its_figures,
)


@routes.get("/v1/surveys/<job_id>/deals", parameters=JOB_ID_IN_PATH)
@routes.operation("get_survey_deals", *READS, "queue_full", "store_unavailable", "no_worker")
@routes.query(RowQuerySchema)
@routes.response(200, SurveyRowSchema, content_type=_NDJSON)
@routes.alt_response(200, schema={"type": "string"}, content_type=_CSV, success=True)
def get_rows(job_id: str, outcome: str | None, with_lines: bool) -> Response:
    """Stream a row for each finished deal, in order

    Read the answer as text. Each line is a `SurveyRow` in JSON, or with `Accept: text/csv` a line
    of CSV.
    """
    job = find_job(SurveyJob, job_id)
    if outcome not in (None, *job.request.outcomes):
        message = f"this survey's outcomes are {', '.join(job.request.outcomes)}"
        raise ValidationError({"outcome": [message]})
    if with_lines and job.request.question != SOLVE:
        raise ValidationError({"include": ["this survey's moves are in each row's result"]})
    reader = context().app.rows_of(job, watch_for_the_client())
    later = reader.pages(outcome, with_lines)
    pages = chain(list(islice(later, 1)), later)  # so that a fault at the start is an answer
    # Werkzeug would not match a type that has a parameter, such as a charset.
    accepted = MIMEAccept([(kind.partition(";")[0], q) for kind, q in request.accept_mimetypes])
    wanted = accepted.best_match([_NDJSON, _CSV], _NDJSON)
    if wanted == _CSV:
        text = as_csv(pages, columns_for(job.request, with_lines))
    else:
        text = as_json_lines(pages, fields_for(job.request, with_lines))
    headers = NOT_TO_BE_CACHED | {"Vary": "Accept"}
    return Response(whole_or_broken_off(text), mimetype=wanted, headers=headers)
