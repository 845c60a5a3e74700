"""Fields that are read by the rules' own parsers, and strict ones for plain values."""

from collections.abc import Callable
from typing import Any, ClassVar

from marshmallow import Schema, ValidationError, fields

from easthaven.rules.errors import InvalidInput, parse_whole, shown
from easthaven.rules.notation import MAX_MOVES, parse_deck, parse_moves
from easthaven.rules.options import OPTIONS, PRESETS, Rules, parse_rules
from easthaven.rules.seeds import MAX_JSON_INTEGER, PLAIN_SEED, parse_seed

SEED_TEXT = {"type": "string", "pattern": f"^({PLAIN_SEED.pattern}|pysol:(ms)?[0-9]{{1,20}})$"}
OPTION_TYPES = {
    option: {"type": "boolean"} if False in values else {"type": "string", "enum": list(values)}
    for option, values in OPTIONS.items()
}


class Request(Schema):
    error_messages: ClassVar = {  # type: ignore[misc]
        "unknown": "is not a field of this request",
        "type": "must be a JSON object",
    }


class Parsed(fields.Field[Any]):
    """`described` is the field's JSON Schema."""

    default_error_messages: ClassVar = {  # type: ignore[misc]
        "required": "is required",
        "null": "must not be null: give it a value, or leave it out",
    }

    def __init__(self, parse: Callable[[Any], Any], described: dict[str, Any], **options: Any):
        super().__init__(metadata=described, **options)
        self._parse = parse

    def _deserialize(self, value: Any, attr: str | None, data: Any, **_: Any) -> Any:
        return parsed(self._parse, value)


def parsed(parse: Callable[[Any], Any], value: object, *path: str) -> Any:
    try:
        return parse(value)
    except InvalidInput as fault:
        messages: Any = [fault.message]
        for step in reversed([*path, *fault.path]):
            messages = {step: messages}
        raise ValidationError(messages) from None


def whole_number(least: int, most: int, description: str, **options: Any) -> Parsed:
    described = {"type": "integer", "minimum": least, "maximum": most, "description": description}
    return Parsed(lambda value: parse_whole(value, least, most), described, **options)


def one_of(choices: tuple[str, ...], description: str, **options: Any) -> Parsed:
    def parse(value: object) -> object:
        if value not in choices:
            raise InvalidInput(f"{shown(value)} is not one of {', '.join(choices)}")
        return value

    named = [*choices, None] if options.get("load_default", "") is None else list(choices)
    return Parsed(parse, {"type": "string", "enum": named, "description": description}, **options)


def seed_field() -> Parsed:
    number = {"type": "integer", "minimum": 0, "maximum": MAX_JSON_INTEGER}
    return Parsed(parse_seed, {"anyOf": [SEED_TEXT, number], "description": "Names one deck."})


def deck_field() -> Parsed:
    return Parsed(parse_deck, _list_or_text("52 different cards in dealing order.", 52))


def moves_field() -> Parsed:
    return Parsed(parse_moves, _list_or_text("The moves so far.", MAX_MOVES), load_default=list)


def rules_field() -> Parsed:
    options = {"type": "object", "properties": OPTION_TYPES, "additionalProperties": False}
    described = {
        "anyOf": [{"type": "string", "examples": list(PRESETS)}, options],
        "description": "A preset, or options whose missing ones come from `classic`, the default.",
    }
    return Parsed(parse_rules, described, load_default=Rules)


def _list_or_text(description: str, most: int) -> dict[str, Any]:
    as_list = {"type": "array", "items": {"type": "string"}, "maxItems": most}
    return {"anyOf": [as_list, {"type": "string"}], "description": description}
