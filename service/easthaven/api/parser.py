"""Reads requests strictly: a webargs parser for the blueprints' `arguments`."""

import json
from codecs import BOM_UTF8
from collections import Counter
from typing import Any, NoReturn

from flask import Request
from gunicorn.http.errors import ParseException
from marshmallow import Schema, ValidationError
from webargs.flaskparser import FlaskParser
from werkzeug.exceptions import ClientDisconnected

from easthaven.api.problems import Problem

LARGEST_BODY = 256 * 1024
_MOST_DIGITS = 40


class StrictParser(FlaskParser):
    def __init__(self) -> None:
        super().__init__(unknown=None)  # each schema's own way, which is to refuse

    def load_json(self, req: Request, schema: Schema) -> Any:
        """Whatever the Content-Type, so that `curl -d` works."""
        try:
            return _DECODER.decode(_body(req).removeprefix(BOM_UTF8).decode())
        except RecursionError:
            raise Problem("malformed_json", "the body is nested too deep") from None
        except ValueError as fault:
            raise Problem("malformed_json", f"the body is no JSON: {fault}") from None

    def load_querystring(self, req: Request, schema: Schema) -> Any:
        return _object(list(req.args.items(multi=True))) if req.query_string else {}

    def handle_error(self, error: ValidationError, *_: Any, **__: Any) -> NoReturn:
        # webargs has put the messages under their location, which our field names leave out.
        assert isinstance(error.messages, dict)
        [messages] = error.messages.values()
        raise ValidationError(messages)


def _body(request: Request) -> bytes:
    # A chunked body gives no length, and shows that it is too large only by one more byte.
    length = request.content_length
    if length is None or length <= LARGEST_BODY:
        try:
            body = request.stream.read(LARGEST_BODY + 1 if length is None else length)
        except (OSError, ClientDisconnected, ParseException):
            raise Problem("malformed_json", "the body is cut short or wrongly chunked") from None
        if len(body) <= LARGEST_BODY:
            return body
    raise Problem("too_large", f"a body may be {LARGEST_BODY // 1024} KiB at most")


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
