"""What a route takes after the `?`. Each loads into its view's keyword arguments."""

import math
import re
from typing import Any, ClassVar

from easthaven.api.schemas.base import Request
from easthaven.api.schemas.fields import TEXT, Parsed
from easthaven.api.schemas.rules import DEFAULT_RULES
from easthaven.rules.errors import InvalidInput, parse_whole, quoted
from easthaven.rules.options import Rules, parse_rules

LONGEST_WAIT = 30


def _parse_wait(text: str) -> float:
    try:
        seconds = float(text)
    except ValueError:
        seconds = math.nan
    if not 0 <= seconds <= LONGEST_WAIT:
        message = f"must be a number of seconds from 0 to {LONGEST_WAIT}, not {quoted(text)}"
        raise InvalidInput(message)
    return seconds


def number_in_query(least: int, most: int, description: str) -> Parsed:
    def parse(text: str) -> int:
        return parse_whole(int(text) if re.fullmatch("[0-9]{1,20}", text) else text, least, most)

    form = {"type": "integer", "minimum": least, "maximum": most}
    return Parsed(parse, description, form, allow_none=False)


class NoQuerySchema(Request):
    """Or `?winnable=true` would be ignored, and the answer taken for a winnable deal."""

    error_messages: ClassVar = {  # type: ignore[misc]
        "unknown": "this route takes no query: its fields go in the body"
    }

    def build(self) -> dict[str, Any]:
        return {}


class WaitSchema(Request):
    wait = Parsed(
        _parse_wait,
        "Seconds to wait for the job to end; none by default. A busy service may return sooner.",
        {"type": "number", "minimum": 0, "maximum": LONGEST_WAIT},
        allow_none=False,
        example=10,
    )

    def build(self, wait: float = 0) -> dict[str, float]:
        return {"wait": wait}


class VerdictQuerySchema(Request):
    rules = Parsed(
        parse_rules,
        "A preset, `classic` by default, or options as in `space=any,move=runs`.",
        TEXT,
        allow_none=False,
        example="classic",
    )

    def build(self, rules: Rules = DEFAULT_RULES) -> dict[str, Rules]:
        return {"rules": rules}
