"""The one place where errors become answers, all of them RFC 9457 problems."""

import logging
from collections.abc import Iterator
from typing import Any

import redis
from flask import Flask, Response, jsonify, request
from marshmallow import ValidationError, fields
from werkzeug.exceptions import HTTPException, MethodNotAllowed, RequestedRangeNotSatisfiable

from easthaven.api.http.context import context
from easthaven.api.http.fields import TEXT, AnswerSchema, Described, Word, about
from easthaven.api.http.vocabularies import STATUS_OF_PROBLEM, ref
from easthaven.contests.referee import GameRefusal
from easthaven.jobs.records import QueueFull
from easthaven.rules.errors import IllegalMove, InvalidInput, quoted
from easthaven.store.receipts import KeyReused
from easthaven.store.troubles import OverQuota, recognised
from easthaven.surveys.jobs import NoLines, RowsGone

ANY_MOVE = {"anyOf": [TEXT, ref("ColumnMove")]}

log = logging.getLogger(__name__)

MEDIA_TYPE = "application/problem+json"
NOT_TO_BE_CACHED = {"Cache-Control": "no-store"}
HEADERS_WITH = {
    401: {"WWW-Authenticate": 'Bearer realm="easthaven"'},
    429: {"Retry-After": "1"},
    503: {"Retry-After": "1"},
}
_MOST_ERRORS = 20
_LONGEST_FIELD_NAME = 80
# Python's own phrases differ between its versions.
_TITLES = {
    400: "Bad Request",
    401: "Unauthorized",
    403: "Forbidden",
    404: "Not Found",
    405: "Method Not Allowed",
    409: "Conflict",
    413: "Request Entity Too Large",
    416: "Range Not Satisfiable",
    422: "Unprocessable Entity",
    429: "Too Many Requests",
    500: "Internal Server Error",
    503: "Service Unavailable",
}


class MoveErrorSchema(AnswerSchema):
    index = fields.Integer(**about("Counts from 0."))
    move = Described(
        "In our notation; but one from a column that names no card is as it was sent.",
        *ANY_MOVE["anyOf"],
        required=True,
    )
    code = Word("MoveErrorCode", grows=True)
    message = fields.String(**about("Fit to show to a player."))


class FieldErrorSchema(AnswerSchema):
    field = fields.String(required=True, metadata={"examples": ["moves.3"]})
    message = fields.String(required=True)


class ProblemSchema(AnswerSchema):
    title = fields.String(required=True)
    status = fields.Integer(required=True)
    detail = fields.String(**about("For people."))
    code = Word("ProblemCode", "For programs.", grows=True)
    errors = fields.List(fields.Nested(FieldErrorSchema), metadata={"description": "On a 422."})
    error = fields.Nested(MoveErrorSchema, metadata={"description": "With `illegal_move`."})


_SCHEMA = ProblemSchema()


class Problem(Exception):
    def __init__(self, code: str, detail: str, **more: object) -> None:
        """`more` is the other fields of `ProblemSchema` that this problem has."""
        super().__init__(detail)
        self.code, self.detail, self.more = code, detail, more
        self.status = STATUS_OF_PROBLEM[code]
        self.title = _TITLES[self.status]

    def body(self) -> Any:
        return _SCHEMA.dump(vars(self) | self.more)

    def headers(self) -> dict[str, str]:
        return {"Content-Type": MEDIA_TYPE} | NOT_TO_BE_CACHED | HEADERS_WITH.get(self.status, {})


def answer_problems(app: Flask) -> None:
    # flask-smorest has its own handler for HTTPException, which would outrank the general one.
    for kind in (HTTPException, Exception):
        app.register_error_handler(kind, _answer)


def _answer(error: Exception) -> Response:
    problem = problem_for(error)
    response = jsonify(problem.body())
    response.status_code = problem.status
    response.headers.update(problem.headers())
    if isinstance(error, MethodNotAllowed):
        response.headers["Allow"] = ", ".join(sorted(error.valid_methods or ()))
    elif isinstance(error, RequestedRangeNotSatisfiable) and error.length is not None:
        response.headers["Content-Range"] = f"bytes */{error.length}"
    return response


def problem_for(error: Exception) -> Problem:
    match error:
        case Problem():
            return error
        case ValidationError():
            errors = list(_flattened(error.normalized_messages(), ()))[:_MOST_ERRORS]
            detail = "; ".join(f"{each['field']}: {each['message']}" for each in errors)
            return Problem("invalid_request", detail, errors=errors)
        case IllegalMove():
            errors = [{"field": f"moves.{error.index}", "message": error.message}]
            return Problem("illegal_move", str(error), error=error, errors=errors)
        case InvalidInput():
            field = ".".join(map(str, error.path))
            return problem_for(ValidationError({field: [error.message]}))
        case GameRefusal():
            return Problem(error.code, str(error))
        case NoLines():
            return Problem("no_worker", str(error))
        case RowsGone():
            return Problem("not_found", str(error))
        case KeyReused():
            return Problem("key_reused", str(error))
        case QueueFull():
            return Problem("queue_full", str(error))
        case redis.RedisError():
            is_its_own = isinstance(recognised(error), OverQuota)
            return Problem(
                "over_quota" if is_its_own else "store_unavailable", context().reason_for(error)
            )
        case HTTPException(code=404):
            return Problem("not_found", f"there is nothing at {quoted(request.path)}")
        case HTTPException(code=405):
            return Problem("method_not_allowed", f"this route takes no {quoted(request.method)}")
        case HTTPException(code=416):
            return Problem("bad_range", "the Range header does not name one part of this file")
        case HTTPException(code=int(status)) if status < 500:
            return Problem("bad_http", error.description or error.name)
    log.error("a request met a fault", exc_info=error)
    return Problem("internal_error", "the service met a fault; its log has the details")


def _flattened(messages: Any, path: tuple[str, ...]) -> Iterator[dict[str, str]]:
    if isinstance(messages, dict):
        # In order, because marshmallow finds unknown fields by way of a set.
        for step in sorted(messages, key=str):
            below = path if step == "_schema" else (*path, str(step)[:_LONGEST_FIELD_NAME])
            yield from _flattened(messages[step], below)
    else:
        for message in messages:
            yield {"field": ".".join(path) or "body", "message": message}


_UNKNOWN_FIELD = {"field": "colour", "message": "is not a field of this request"}
EXAMPLE_PROBLEMS = {
    problem.status: problem
    for problem in [
        Problem("bad_http", "Request Line is too large (9023 > 8190)"),
        Problem("unauthorized", "send a valid key, as in `Authorization: Bearer KEY`"),
        Problem("origin_not_allowed", "pages from 'https://a.example' may not call this service"),
        Problem("not_found", "there is nothing at '/v1/nothing'"),
        Problem("stale_version", "the game is at version 3, not 2: read it again"),
        Problem("too_large", "a body may be 256 KiB at most"),
        Problem("invalid_request", ": ".join(_UNKNOWN_FIELD.values()), errors=[_UNKNOWN_FIELD]),
        Problem("queue_full", "10,000 of your jobs are waiting already; ask again shortly"),
        Problem("store_unavailable", "Redis cannot be reached"),
    ]
}
