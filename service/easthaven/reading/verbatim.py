"""JSON that is written back as it came, so that a game's `id` returns to its owner unchanged."""

import json
from collections import Counter
from dataclasses import dataclass
from operator import index
from typing import Any, NoReturn

from easthaven.rules.errors import InvalidInput
from easthaven.rules.options import Rules

MOST_DIGITS = 300  # A player's label is the longest integer that any field takes.

_quickly = json.JSONEncoder(check_circular=False).encode


@dataclass(frozen=True)
class Verbatim:
    """JSON as it was written. A float would change `1.10` or `1e400`."""

    text: str

    def __repr__(self) -> str:
        return self.text


@dataclass(frozen=True)
class Repeated:
    """Stands for the values of a field that was given twice, which spoils only its own game."""

    name: str


def no_constant(name: str) -> NoReturn:
    raise ValueError(f"{name} is not a JSON value")


def _whole_number(digits: str) -> int | Verbatim:
    return int(digits) if len(digits) <= MOST_DIGITS else Verbatim(digits)


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields = dict(pairs)
    if len(fields) < len(pairs):
        counts = Counter(name for name, _ in pairs)
        fields |= {name: Repeated(name) for name in fields if counts[name] > 1}
    return fields


# These are the options for `json.loads`.
AS_WRITTEN: dict[str, Any] = {
    "parse_float": Verbatim,
    "parse_int": _whole_number,
    "parse_constant": no_constant,
    "object_pairs_hook": _object,
}


def as_json(value: object) -> str:
    try:
        try:
            return _quickly(value)
        except TypeError:
            return _written(value)
    except RecursionError:
        raise InvalidInput("it is nested too deep") from None


def _written(value: Any) -> str:
    match value:
        case str() | int() | float() | None:
            return _quickly(value)
        case Verbatim(text):
            return text
        case list() | tuple():
            return f"[{', '.join(map(_written, value))}]"
        case dict():
            return f"{{{', '.join(_field(name, part) for name, part in value.items())}}}"
        case Rules():
            return _quickly(value.as_dict())
    # Only the library can be given anything else. It reads NumPy's integers, and refuses the rest.
    return _quickly(index(value) if hasattr(value, "__index__") else repr(value))


def _field(name: object, value: object) -> str:
    if isinstance(value, Repeated):
        return ", ".join([_field(name, None)] * 2)
    return f"{_quickly(str(name))}: {_written(value)}"
