"""The blueprint that every resource uses: how it reads requests and documents its problems."""

import json
from codecs import BOM_UTF8
from collections import Counter
from collections.abc import Callable
from functools import partial, wraps
from typing import Any, NoReturn, TypeVar

import flask_smorest
from flask import Request
from flask import request as current_request
from gunicorn.http.errors import ParseException
from marshmallow import Schema, ValidationError
from werkzeug.exceptions import ClientDisconnected

from easthaven.api.problems import MEDIA_TYPE, STATUS_OF, Problem
from easthaven.api.schemas.problems import ProblemSchema

View = TypeVar("View", bound=Callable[..., Any])

LARGEST_BODY = 256 * 1024
_MOST_DIGITS = 40
_NOT_IN_QUERY = "this route takes no query: its fields go in the body"


def _no_constant(name: str) -> NoReturn:
    raise ValueError(f"{name} is not a JSON value")


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields = dict(pairs)
    if len(fields) < len(pairs):
        [(name, _)] = Counter(name for name, _ in pairs).most_common(1)
        raise ValidationError({name: ["is given twice"]})
    return fields


# A long integer is cut to one that is still too large for any field, which can then say so.
_DECODER = json.JSONDecoder(
    parse_int=lambda digits: int(digits[:_MOST_DIGITS]),
    parse_constant=_no_constant,
    object_pairs_hook=_object,
)


def _body(request: Request) -> bytes:
    too_large = Problem("too_large", f"a body may be {LARGEST_BODY // 1024} KiB at most")
    if (request.content_length or 0) > LARGEST_BODY:
        raise too_large
    try:
        # A chunked body gives no length, and shows that it is too large only by one more byte.
        body = request.stream.read(LARGEST_BODY + 1)
    except (OSError, ClientDisconnected, ParseException):
        raise Problem("malformed_json", "the body is cut short or wrongly chunked") from None
    if len(body) > LARGEST_BODY:
        raise too_large
    return body


def _json_of(request: Request) -> Any:
    """Whatever the Content-Type, so that `curl -d` works."""
    try:
        return _DECODER.decode(_body(request).removeprefix(BOM_UTF8).decode())
    except RecursionError:
        raise Problem("malformed_json", "the body is nested too deep") from None
    except ValueError as fault:
        raise Problem("malformed_json", f"the body is no JSON: {fault}") from None


def _documented(view: View, decorator: Callable[[Any], Any]) -> View:
    """Takes the notes that a flask-smorest decorator makes, and leaves out its slow wrapper."""
    view._apidoc = decorator(view)._apidoc  # type: ignore[attr-defined]
    return view


class Blueprint(flask_smorest.Blueprint):  # type: ignore[misc]
    """Views return finished responses. Tests hold those to the schemas that they declare."""

    def arguments(
        self, schema: type[Schema], location: str = "json", **options: Any
    ) -> Callable[[View], Any]:
        loader = schema()
        describe = super().arguments(loader, location=location, **options)
        defaults = loader.load({}) if location == "query" else None

        def load(takes_query: bool) -> Any:
            request = current_request._get_current_object()  # type: ignore[attr-defined]
            if location == "json":
                # Or `?winnable=true` would be ignored, and the answer taken for a winnable deal.
                if request.query_string and not takes_query and request.args:
                    raise ValidationError({name: [_NOT_IN_QUERY] for name in request.args})
                return loader.load(_json_of(request))
            if not request.query_string:
                return defaults
            return loader.load(_object(list(request.args.items(multi=True))))

        def decorate(view: View) -> Any:
            takes_query = hasattr(view, "__wrapped__")  # by the `arguments` below this one

            @wraps(view)
            def with_arguments(*earlier: Any, **path: str) -> Any:
                return view(*earlier, load(takes_query), **path)

            return _documented(with_arguments, describe)

        return decorate

    def response(self, *arguments: Any, **options: Any) -> Callable[[View], View]:
        return partial(_documented, decorator=super().response(*arguments, **options))

    def alt_response(self, *arguments: Any, **options: Any) -> Callable[[View], View]:
        return partial(_documented, decorator=super().alt_response(*arguments, **options))

    def doc(self, **fields: Any) -> Callable[[View], View]:
        return partial(_documented, decorator=super().doc(**fields))

    def problems(self, *codes: str) -> Callable[[View], View]:
        """Documents the problems that a route may answer with."""
        responses: dict[int, dict[str, Any]] = {}
        codes = ("bad_http", *codes)
        for status in sorted({STATUS_OF[code] for code in codes}):
            responses[status] = {
                "description": ", ".join(code for code in codes if STATUS_OF[code] == status),
                "content": {MEDIA_TYPE: {"schema": ProblemSchema}},
            }
            if status in (429, 503):
                responses[status]["headers"] = {"Retry-After": {"schema": {"type": "string"}}}
        return self.doc(responses=responses)


READS = ("unauthorized", "not_found", "invalid_request")
POSTS = ("malformed_json", "unauthorized", "origin_not_allowed", "too_large", "invalid_request")
