"""The two kinds of schema, and fields that carry their own JSON Schema.

The fields of a request are read by the same parsers as the library's arguments.
"""

import re
from collections.abc import Callable
from types import NoneType, UnionType
from typing import Any, ClassVar, get_args, get_type_hints

from marshmallow import EXCLUDE, Schema, ValidationError, fields, missing, post_load

from easthaven.api.http.vocabularies import ref, words_of
from easthaven.rules.errors import InvalidInput, parse_flag, parse_whole, quoted

JSONSchema = dict[str, Any]
TEXT: JSONSchema = {"type": "string"}


class RequestSchema(Schema):
    """Refuses a field that it does not know, and loads into what `build` makes."""

    error_messages: ClassVar = {  # type: ignore[misc]
        "unknown": "is not a field of this request",
        "type": "must be a JSON object",
    }

    def build(self, *_: Any, **__: Any) -> Any:
        """Takes the fields that were given, by name. Its own defaults stand for the others."""
        raise NotImplementedError

    @post_load
    def _build(self, fields: dict[str, Any], **_: Any) -> Any:
        return self.build(**{name: value for name, value in fields.items() if value is not None})


class AnswerSchema(Schema):
    """Writes the fields that it names, and no others."""

    class Meta:
        unknown = EXCLUDE  # so that the document does not forbid the fields of later releases

    def get_attribute(self, obj: Any, attr: str, default: Any) -> Any:
        """Is quicker than marshmallow's own, which also looks for dotted paths."""
        return obj.get(attr, default) if isinstance(obj, dict) else getattr(obj, attr, default)


class Described(fields.Field[Any]):
    def __init__(
        self, description: str, *forms: JSONSchema, example: object = None, **options: Any
    ) -> None:
        """A value has one of the `forms`. `example` is for a field of a query."""
        super().__init__(metadata={"description": description} if description else {}, **options)
        self.forms, self.example = forms, example

    def json_schema(self) -> JSONSchema:
        forms = [*self.forms, {"type": "null"}] if self.allow_none else self.forms
        return dict(forms[0]) if len(forms) == 1 else {"anyOf": list(forms)}


class Parsed(Described):
    """A field of a request. Unless it is required, null is as good as leaving it out."""

    default_error_messages: ClassVar = {  # type: ignore[misc]
        "required": "is required",
        "null": "is required, and must not be null",
    }

    def __init__(
        self, parse: Callable[[Any], Any], description: str, *forms: JSONSchema, **options: Any
    ) -> None:
        options.setdefault("allow_none", not options.get("required"))
        super().__init__(description, *forms, **options)
        self._parse = parse

    def _deserialize(self, value: Any, attr: str | None, data: Any, **_: Any) -> Any:
        return parsed(self._parse, value)


class Word(Described):
    """A word in an answer. If its vocabulary `grows`, clients are told to expect other words."""

    def __init__(
        self, vocabulary: str, description: str = "", *, grows: bool = False, **options: Any
    ) -> None:
        forms = [ref(vocabulary), TEXT] if grows else [ref(vocabulary)]
        super().__init__(description, *forms, required=True, **options)

    def _serialize(self, value: Any, attr: str | None, obj: Any, **_: Any) -> str | None:
        return None if value is None else str(value)


class Strings(Described):
    """Cards or moves in an answer. `List(String())` would take a call for each of them."""

    def __init__(self, description: str = "", *, required: bool = True, **options: Any) -> None:
        super().__init__(
            description, {"type": "array", "items": TEXT}, required=required, **options
        )

    def _serialize(self, value: Any, attr: str | None, obj: Any, **_: Any) -> Any:
        if value is None:
            return None if self.required else missing
        return list(value)


class OptionalText(fields.String):
    """Text in an answer, which is left out where it is None."""

    def _serialize(self, value: Any, attr: str | None, obj: Any, **_: Any) -> Any:
        return missing if value is None else str(value)


_FIELD_FOR: dict[object, Callable[..., fields.Field[Any]]] = {
    bool: fields.Boolean,
    int: fields.Integer,
    float: fields.Float,
    str: fields.String,
    list[str]: Strings,
}


def schema_for(result: type, name: str = "", /, **given: str | fields.Field[Any]) -> type[Schema]:
    """Makes a dataclass's schema. A field may be given a description, or be given whole."""

    def field_for(kind: Any, description: str) -> fields.Field[Any]:
        [plain] = set(get_args(kind)) - {NoneType} if isinstance(kind, UnionType) else [kind]
        field = _FIELD_FOR[plain](required=True, allow_none=plain is not kind)
        field.metadata = {"description": description} if description else {}
        return field

    kinds = get_type_hints(result)
    if strangers := given.keys() - kinds.keys():
        raise TypeError(f"{result.__name__} has no field {', '.join(sorted(strangers))}")
    made = {
        key: own if isinstance(own := given.get(key, ""), fields.Field) else field_for(kind, own)
        for key, kind in kinds.items()
    }
    return type(f"{name or result.__name__}Schema", (AnswerSchema,), made)


def parsed(parse: Callable[[Any], Any], value: object, *path: str) -> Any:
    try:
        return parse(value)
    except InvalidInput as fault:
        messages: Any = [fault.message]
        for step in reversed([*path, *fault.path]):
            messages = {step: messages}
        raise ValidationError(messages) from None


def whole_number(least: int, most: int, description: str, **options: Any) -> Parsed:
    form = {"type": "integer", "minimum": least, "maximum": most}
    return Parsed(lambda value: parse_whole(value, least, most), description, form, **options)


def flag(description: str) -> Parsed:
    return Parsed(parse_flag, description, {"type": "boolean"})


def one_of(vocabulary: str, description: str, **options: Any) -> Parsed:
    """Makes a field that takes one of a vocabulary's words, in any letter case."""
    words = words_of(vocabulary)

    def parse(value: object) -> str:
        if not isinstance(value, str) or value.lower() not in words:
            raise InvalidInput(f"{quoted(value)} is not one of {', '.join(words)}")
        return value.lower()

    return Parsed(parse, description, ref(vocabulary), **options)


def about(description: str) -> dict[str, Any]:
    """Gives the options for one of marshmallow's own fields, which an answer always has."""
    return {"required": True, "metadata": {"description": description}}


def number_in_query(least: int, most: int, description: str) -> Parsed:
    def parse(text: str) -> int:
        return parse_whole(int(text) if re.fullmatch("[0-9]{1,20}", text) else text, least, most)

    form = {"type": "integer", "minimum": least, "maximum": most}
    return Parsed(parse, description, form, allow_none=False)


class NoQuerySchema(RequestSchema):
    """Refuses any query. Otherwise `?winnable=true` would be ignored, and nobody would know."""

    error_messages: ClassVar = {  # type: ignore[misc]
        "unknown": "this route takes no query: its fields go in the body"
    }

    def build(self) -> dict[str, Any]:
        return {}
