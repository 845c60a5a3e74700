"""The blueprint that every resource uses, and its strict reading of requests."""

import json
from collections import Counter
from typing import Any, NoReturn

import flask_smorest
from flask import Request, g
from gunicorn.http.errors import ParseException
from marshmallow import Schema, ValidationError
from webargs.flaskparser import FlaskParser
from werkzeug.exceptions import ClientDisconnected

from easthaven.api.http.fields import NoQuerySchema, parsed
from easthaven.api.http.idempotency import IdempotencySchema
from easthaven.api.http.problems import (
    EXAMPLE_PROBLEMS,
    HEADERS_WITH,
    MEDIA_TYPE,
    Problem,
    ProblemSchema,
)
from easthaven.api.http.vocabularies import STATUS_OF_PROBLEM
from easthaven.reading.verbatim import AS_WRITTEN, MOST_DIGITS, as_json, no_constant

LARGEST_BODY = 256 * 1024
LARGEST_BODY_OF_GAMES = 2 * 2**20

_ANYWHERE = ("bad_http", "host_not_allowed")
READS = ("unauthorized", "not_found", "invalid_request")
POSTS = ("malformed_json", "unauthorized", "origin_not_allowed", "too_large", "invalid_request")


class StrictParser(FlaskParser):
    def __init__(self) -> None:
        super().__init__(unknown=None)  # each schema's own way, which is to refuse

    def load_json(self, req: Request, schema: Schema) -> Any:
        """Reads the body as JSON whatever its Content-Type, so that `curl -d` works."""
        g.body = self._strictly(read_body(req))
        return g.body

    def load_querystring(self, req: Request, schema: Schema) -> Any:
        return self._object(list(req.args.items(multi=True))) if req.query_string else {}

    def load_headers(self, req: Request, schema: Schema) -> Any:
        names = (field.data_key for field in schema.fields.values())
        return {name: req.headers[name] for name in names if name and name in req.headers}

    def handle_error(self, error: ValidationError, *_: Any, **__: Any) -> NoReturn:
        # webargs has put the messages under their location, which our field names leave out.
        assert isinstance(error.messages, dict)
        [messages] = error.messages.values()
        raise ValidationError(messages)

    def _strictly(self, body: bytes | str) -> Any:
        return _decoded(
            body, parse_int=_cut_short, parse_constant=no_constant, object_pairs_hook=self._object
        )

    def _object(self, pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        fields = dict(pairs)
        if len(fields) < len(pairs):
            [(name, _)] = Counter(name for name, _ in pairs).most_common(1)
            raise ValidationError({name: ["is given twice"]})
        return fields


class GamesParser(StrictParser):
    """Leaves the items of `games` as they were written, since each is judged apart."""

    def load_json(self, req: Request, schema: Schema) -> Any:
        body = _decoded(read_body(req), **AS_WRITTEN)
        if not isinstance(body, dict) or not isinstance(body.get("games"), list):
            return super().load_json(req, schema)
        rest = parsed(as_json, body | {"games": None})
        g.body = self._strictly(rest) | {"games": body["games"]}
        return g.body


def _decoded(body: bytes | str, **options: Any) -> Any:
    try:
        return json.loads(body, **options)
    except RecursionError:
        raise Problem("malformed_json", "the body is nested too deep") from None
    except ValueError as fault:
        raise Problem("malformed_json", f"the body is no JSON: {fault}") from None


def read_body(request: Request, most: int = LARGEST_BODY) -> bytes:
    """Reads the body once. A route with a limit of its own calls this before its schema does."""
    if "raw_body" not in g:
        g.raw_body = _at_most(most, request)
    body: bytes = g.raw_body
    return body


def _at_most(most: int, request: Request) -> bytes:
    # A chunked body gives no length, and shows that it is too large only by one more byte.
    length = request.content_length
    if length is None or length <= most:
        try:
            body = request.stream.read(most + 1 if length is None else length)
        except (OSError, ClientDisconnected, ParseException):
            raise Problem("malformed_json", "the body is cut short or wrongly chunked") from None
        if len(body) <= most:
            return body
    raise too_large(most)


def too_large(most: int) -> Problem:
    return Problem("too_large", f"a body may be {most // 1024:,} KiB at most")


def _cut_short(digits: str) -> int:
    """Cuts a long integer to one that is still too large for any field, which can then say so."""
    return int(digits[:MOST_DIGITS])


class Blueprint(flask_smorest.Blueprint):  # type: ignore[misc]
    ARGUMENTS_PARSER = StrictParser()

    def query(self, schema: type = NoQuerySchema) -> Any:
        """Hands the view its query as keyword arguments, and refuses any other."""
        return self.arguments(schema(), location="query", as_kwargs=True)

    def idempotency_key(self) -> Any:
        """Hands the view that header as a keyword argument, which is for `idempotency.once`."""
        return self.arguments(IdempotencySchema(), location="headers", as_kwargs=True)

    def operation(self, name: str, *problems: str, **more: Any) -> Any:
        """Documents a route's operation id, and the codes of the problems that it may give."""
        by_status: dict[int, list[str]] = {}
        problems += ("not_for_a_token",) if "unauthorized" in problems else ()
        for code in sorted((*_ANYWHERE, *problems), key=STATUS_OF_PROBLEM.__getitem__):
            by_status.setdefault(STATUS_OF_PROBLEM[code], []).append(code)
        responses = {
            status: _problem_response(status, codes) for status, codes in by_status.items()
        }
        return self.doc(operationId=name, responses=responses, **more)


def _problem_response(status: int, codes: list[str]) -> dict[str, Any]:
    content = {"schema": ProblemSchema, "example": EXAMPLE_PROBLEMS[status].body()}
    response: dict[str, Any] = {"description": ", ".join(codes), "content": {MEDIA_TYPE: content}}
    if status in HEADERS_WITH:
        response["headers"] = {
            name: {"required": True, "schema": {"type": "string"}, "example": value}
            for name, value in HEADERS_WITH[status].items()
        }
    return response
