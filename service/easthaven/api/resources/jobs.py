"""The schemas and the routes that all kinds of job have alike."""

import math
import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

from flask import request as http_request
from flask import url_for
from marshmallow import Schema, fields

from easthaven.analysis.games import SearchRequest
from easthaven.api.http.context import context
from easthaven.api.http.fields import (
    AnswerSchema,
    OptionalText,
    Parsed,
    RequestSchema,
    Strings,
    Word,
    about,
)
from easthaven.api.http.idempotency import REPLAYED_IN_THE_DOCUMENT, once
from easthaven.api.http.limits import allowed_wait
from easthaven.api.http.problems import NOT_TO_BE_CACHED, Problem
from easthaven.api.http.request_log import JOB_ID
from easthaven.api.http.routing import POSTS, READS, Blueprint
from easthaven.api.resources.game_schemas import GameSchema, GivenStartSchema
from easthaven.api.resources.rules import RulesSchema
from easthaven.jobs.kind import Kind
from easthaven.jobs.records import Job, Request, Result
from easthaven.rules.errors import InvalidInput, parse_whole, quoted
from easthaven.solver.verdict import DEFAULT_BUDGET, Verdict
from easthaven.store.receipts import Receipt

LONGEST_WAIT = 30

JOB_ID_IN_PATH = [
    {
        "in": "path",
        "name": "job_id",
        "schema": {"type": "string"},
        "description": "The `id` in the answer to the `POST`. A stored verdict has none.",
    }
]
JOB_ID_SPELLING = re.compile(r"[0-9a-f]{32}")
_LOCATION = {"Location": {"description": "The job's address.", "schema": {"type": "string"}}}
_HEADERS = _LOCATION | REPLAYED_IN_THE_DOCUMENT

Headers = dict[str, str]


def _parse_wait(text: str) -> float:
    try:
        seconds = float(text)
    except ValueError:
        seconds = math.nan
    if not 0 <= seconds <= LONGEST_WAIT:
        message = f"must be a number of seconds from 0 to {LONGEST_WAIT}, not {quoted(text)}"
        raise InvalidInput(message)
    return seconds


class WaitSchema(RequestSchema):
    wait = Parsed(
        _parse_wait,
        "Seconds to wait for the job to end; none by default. A busy service may return sooner.",
        {"type": "number", "minimum": 0, "maximum": LONGEST_WAIT},
        allow_none=False,
        example=10,
    )

    def build(self, wait: float = 0) -> dict[str, float]:
        return {"wait": wait}


def budget_field(default: int) -> Parsed:
    return Parsed(
        lambda value: parse_whole(value, 1, context().limits.max_budget),
        f"The most positions to search: {default:,} by default, and no more than the operator "
        "allows, which is 10,000,000 unless changed.",
        {"type": "integer", "minimum": 1},
    )


def allowed(default_budget: int) -> int:
    return min(default_budget, context().limits.max_budget)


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


class JobErrorSchema(AnswerSchema):
    code = Word("JobErrorCode", grows=True)
    message = fields.String(required=True)


class JobSchema(AnswerSchema):
    id = fields.String(required=True)
    state = Word("JobState")
    created = fields.String(required=True, metadata={"format": "date-time"})
    request = fields.Nested(AcceptedSearchSchema, **about("With its defaults filled in."))
    error = fields.Nested(JobErrorSchema, allow_none=True, **about("If the job has failed."))


@dataclass(frozen=True)
class StoredAnswer:
    """The answer to a solve that needed no job."""

    created: str
    request: SearchRequest
    result: Verdict


def find_job(kind: type[Kind[Request, Any, Result]], job_id: str) -> Job[Request, Result]:
    job = context().app.jobs.get(kind, job_id) if JOB_ID_SPELLING.fullmatch(job_id) else None
    if job is None:
        raise no_such(kind.name, job_id)
    return job


def no_such(what: str, job_id: str) -> Problem:
    kept = "jobs are kept for 7 days, unless they are deleted"
    return Problem("not_found", f"there is no {what} {quoted(job_id)}; {kept}")


def _waited_for(job: Job[Request, Result], seconds: float) -> Job[Request, Result]:
    if job.ended or not seconds:
        return job
    with allowed_wait(seconds) as allowed:
        found = context().app.jobs.wait(job, allowed, lambda: True)
    if found is None:
        raise no_such(job.kind.name, job.id)
    return found


def add_job_routes(
    routes: Blueprint,
    kind: type[Kind[Request, Any, Result]],
    *,
    summary: str,
    submit: Callable[[Request, Receipt], Job[Request, Result] | StoredAnswer],
    request_schema: Schema,
    job_schema: Schema,
    example: dict[str, Any],
    present: Callable[[Job[Request, Result]], object] = lambda job: job,
    more_problems: tuple[str, ...] = (),
) -> None:
    """`example` is a request, and `present` makes what `job_schema` writes."""
    name, path = kind.name, f"/v1/{kind.name}s"
    problems = (
        *POSTS,
        "illegal_move",
        "key_reused",
        "not_found",
        "queue_full",
        "over_quota",
        "store_unavailable",
        *more_problems,
    )

    @routes.post(path)
    @routes.operation(f"submit_{name}", *problems, summary=summary)
    @routes.arguments(request_schema, example=example)
    @routes.query(WaitSchema)
    @routes.idempotency_key()
    @routes.response(200, job_schema, description="The job has ended.", headers=_HEADERS)
    @routes.alt_response(
        202,
        schema=job_schema,
        description="The job goes on.",
        headers=_HEADERS,
        success=True,
    )
    def submit_job(
        request: Request, wait: float, idempotency_key: str | None
    ) -> tuple[object, int, Headers]:
        job = once(
            idempotency_key, partial(submit, request), lambda kept: find_job(kind, kept.made)
        )
        if isinstance(job, StoredAnswer):
            return job, 200, NOT_TO_BE_CACHED
        http_request.environ[JOB_ID] = job.id
        job = _waited_for(job, wait)
        headers = NOT_TO_BE_CACHED | {"Location": url_for(".get_job", job_id=job.id)}
        return present(job), 200 if job.ended else 202, headers

    @routes.get(f"{path}/<job_id>", parameters=JOB_ID_IN_PATH)
    @routes.operation(
        f"get_{name}", *READS, "store_unavailable", summary=f"Read a {name}, or wait for it"
    )
    @routes.query(WaitSchema)
    @routes.response(200, job_schema)
    def get_job(job_id: str, wait: float) -> tuple[object, Headers]:
        return present(_waited_for(find_job(kind, job_id), wait)), NOT_TO_BE_CACHED

    @routes.delete(f"{path}/<job_id>", parameters=JOB_ID_IN_PATH)
    @routes.operation(
        f"cancel_{name}",
        "unauthorized",
        "origin_not_allowed",
        "not_found",
        "store_unavailable",
        summary=f"Cancel a {name}, unless it has ended",
    )
    @routes.response(200, job_schema)
    def cancel_job(job_id: str) -> tuple[object, Headers]:
        if not (job := find_job(kind, job_id)).ended:
            context().app.jobs.cancel(job)
        return present(find_job(kind, job_id)), NOT_TO_BE_CACHED
