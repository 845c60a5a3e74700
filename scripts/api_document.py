"""The OpenAPI document, which flask-smorest makes from the routes and their schemas."""

import json
from typing import Any

import flask_smorest
from flask import Flask
from marshmallow.fields import Field

from easthaven import __version__
from easthaven.api.http.fields import Described
from easthaven.api.http.vocabularies import VOCABULARIES, ref, words_of
from easthaven.api.resources import RESOURCES
from easthaven.api.resources.batches import BatchGameRequestSchema
from easthaven.api.resources.game_schemas import COLUMN_MOVE
from easthaven.api.resources.rules import RULE_OPTIONS

_DESCRIPTION = (
    "Deals from seeds, checked moves and proven verdicts for Easthaven solitaire. In a request, "
    "null for an optional field is the same as leaving it out. A release may add fields, codes, "
    "presets and option values, and alter messages, the order of `legal_moves`, and which solution "
    "or hint it gives."
)
_CREDENTIALS = {
    "key": "An app's key, if the service has keys. `/metrics` also takes a key of its own.",
    "token": "A held game's `token`, which opens that game alone.",
}


class _Api(flask_smorest.Api):
    DEFAULT_ERROR_RESPONSE_NAME = None  # each route lists its own problems


def without_answers() -> dict[str, Any]:
    """Gives the document, which has no examples of answers yet."""
    api = _Api(
        Flask("easthaven"),
        spec_kwargs={
            "title": "Easthaven",
            "version": __version__,
            "openapi_version": "3.1.0",
            "info": {"description": _DESCRIPTION},
            "security": [{}, {"key": []}],
        },
    )
    api.ma_plugin.converter.add_attribute_function(_own_json_schema)
    api.ma_plugin.converter.add_parameter_attribute_function(_own_example)
    for name, description in _CREDENTIALS.items():
        scheme = {"type": "http", "scheme": "bearer", "description": description}
        api.spec.components.security_scheme(name, scheme)
    api.spec.components.schema("RuleOptions", RULE_OPTIONS)
    api.spec.components.schema("ColumnMove", COLUMN_MOVE)
    api.spec.components.schema("BatchGameRequest", schema=BatchGameRequestSchema)
    for name in VOCABULARIES:
        api.spec.components.schema(name, {"type": "string", "enum": words_of(name)})
    for resource in RESOURCES:
        api.register_blueprint(resource.routes)
    document = json.loads(json.dumps(api.spec.to_dict()))
    document["tags"] = [tag for tag in document["tags"] if tag["description"]]
    return _without_unused_schemas(document)


def _own_json_schema(self: object, field: Field[Any], **_: Any) -> dict[str, Any]:
    return field.json_schema() if isinstance(field, Described) else {}


def _own_example(self: object, field: Field[Any], **_: Any) -> dict[str, Any]:
    return {"example": field.example} if isinstance(field, Described) and field.example else {}


def _without_unused_schemas(document: dict[str, Any]) -> dict[str, Any]:
    """Drops the schemas that flask-smorest adds for its own errors and pages."""
    text, schemas = json.dumps(document), document["components"]["schemas"]
    used = {name: schemas[name] for name in schemas if json.dumps(ref(name)["$ref"]) in text}
    return document | {"components": document["components"] | {"schemas": used}}
