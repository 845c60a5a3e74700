"""A file's bytes as text, and that text as lines or as JSON."""

import json
import logging
import re
from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

from easthaven.checker import without_repeats
from easthaven.rules.errors import InvalidInput

Note = Callable[[str], None]  # is told of whatever is passed over

_LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+")
# Other braces hold a comment, and R prints a number in brackets before a list.
is_json = re.compile(r'\s*(\[(?!1\] +\S)|\{\s*["}])').match


class Value(NamedTuple):
    """One among many. It is decoded only when it is read, so a bad one stops no other."""

    unit: str  # `line`, or `item` of an array
    number: int
    read: Callable[[], Any]


def text_of(content: bytes) -> str:
    from bs4 import UnicodeDammit  # It is slow to load, and many commands read no file.

    logging.getLogger("bs4.dammit").disabled = True  # It would call an empty file undecodable.
    return UnicodeDammit(content, user_encodings=["utf-8", "windows-1252"]).unicode_markup or ""


def lines_in(text: str) -> list[str]:
    """Each of several files that were joined may have brought its byte-order mark."""
    return [line.lstrip("\ufeff") for line in _LINE.findall(text)]


def from_json(text: str, **options: Any) -> Any:
    try:
        return json.loads(text, **options or {"object_pairs_hook": without_repeats})
    except RecursionError:
        raise InvalidInput("it is nested too deep") from None
    except ValueError as fault:
        raise InvalidInput(f"it is not one JSON value: {fault}") from None


def values_in(text: str, decode: Callable[[str], Any] = from_json) -> list[Value]:
    """Gives the items of a JSON array, or else the lines that are not empty."""
    if text.lstrip().startswith("["):
        items = decode(text)
        return [Value("item", n + 1, partial(items.__getitem__, n)) for n in range(len(items))]
    lines = enumerate(lines_in(text), start=1)
    return [Value("line", n, partial(decode, line)) for n, line in lines if line.strip()]
