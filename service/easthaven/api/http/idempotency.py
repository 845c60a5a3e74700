"""The header `Idempotency-Key`, with which a request can be sent again and make nothing twice."""

import json
import re
from collections.abc import Callable
from typing import Any, TypeVar

from flask import Response, after_this_request, g, request
from redis import ResponseError

from easthaven.api.http.context import caller_in, context
from easthaven.api.http.fields import Parsed, RequestSchema
from easthaven.rules.errors import InvalidInput
from easthaven.store.receipts import NO_RECEIPT, KeyedRequest, Receipt, was_overtaken

HEADER, REPLAYED = "Idempotency-Key", "Idempotent-Replayed"
REPLAYED_IN_THE_DOCUMENT = {
    REPLAYED: {
        "description": f"Is there if the request has been sent before with this `{HEADER}`.",
        "schema": {"type": "string", "enum": ["true"]},
    }
}

_LONGEST_KEY = 255
_SHORTEST_KEY_OF_A_STRANGER = 32
_KEY = re.compile(f"[ -~]{{1,{_LONGEST_KEY}}}")
_IN_QUOTES = re.compile(r'"((?:[^"\\]|\\["\\])*)"')

Made = TypeVar("Made")


def _parse_key(text: str) -> str:
    """Reads it in quotes, as the IETF's draft has it, or bare, as most clients send it."""
    in_quotes = _IN_QUOTES.fullmatch(text)
    key = re.sub(r"\\(.)", r"\1", in_quotes[1]) if in_quotes else text
    if not _KEY.fullmatch(key):
        raise InvalidInput(f"must be 1 to {_LONGEST_KEY} printable ASCII characters, as a UUID is")
    if len(key) < _SHORTEST_KEY_OF_A_STRANGER and not context().settings.api_keys:
        raise InvalidInput(
            f"must have {_SHORTEST_KEY_OF_A_STRANGER} characters or more on a service with no "
            "keys, so that nobody can guess it: send a random UUID"
        )
    return key


class IdempotencySchema(RequestSchema):
    key = Parsed(
        _parse_key,
        "A new random value, such as a UUID. For 24 hours, sending the same request with it again "
        f"gives what the first one made, with the header `{REPLAYED}: true`.",
        {"type": "string", "minLength": 1, "maxLength": _LONGEST_KEY},
        allow_none=False,
        data_key=HEADER,
    )

    def build(self, key: str | None = None) -> dict[str, Any]:
        return {"idempotency_key": key}


def once(key: str | None, make: Callable[[Receipt], Made], find: Callable[[Receipt], Made]) -> Made:
    """Makes something and stores the receipt with it, or else finds what the receipt names."""
    if key is None:
        return make(NO_RECEIPT)
    # With no keys all callers are one app, so only the address tells them apart.
    address = "" if context().settings.api_keys else caller_in(request.environ)
    body = {name: value for name, value in g.body.items() if value is not None}
    asked = KeyedRequest(
        f"{address}\n{key}",
        f"{request.path}\n{json.dumps(body, sort_keys=True, default=repr)}",
        request.headers.get("Authorization", ""),
    )
    while True:
        receipt = context().app.receipts.read(asked)
        try:
            # A solve that a stored verdict answered has a receipt, which names nothing.
            made = find(receipt) if receipt.made else make(receipt)
        except ResponseError as error:
            if not was_overtaken(error):
                raise
        else:
            if receipt.as_read:
                after_this_request(_marked_as_replayed)
            return made


def _marked_as_replayed(response: Response) -> Response:
    response.headers[REPLAYED] = "true"
    return response
