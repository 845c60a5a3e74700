"""The two kinds of schema."""

from typing import Any, ClassVar

from marshmallow import EXCLUDE, Schema, post_load


class Request(Schema):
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


class Answer(Schema):
    """Writes the fields that it names, and no others."""

    class Meta:
        unknown = EXCLUDE  # so that the document does not forbid the fields of later releases

    def get_attribute(self, obj: Any, attr: str, default: Any) -> Any:
        """marshmallow's own also looks for dotted paths, which no field here has."""
        return obj.get(attr, default) if isinstance(obj, dict) else getattr(obj, attr, default)
