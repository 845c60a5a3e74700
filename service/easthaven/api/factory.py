"""Puts the application together."""

from collections.abc import Callable
from importlib.metadata import version
from typing import Any

from flask import Flask, Response, jsonify
from flask.json.provider import DefaultJSONProvider
from flask_smorest import Api
from flask_swagger_ui import get_swaggerui_blueprint

from easthaven.api import (
    deals,
    games,
    health,
    hints,
    metrics,
    page,
    proofs,
    reviews,
    solves,
    surveys,
)
from easthaven.api.access import guard
from easthaven.api.context import Context
from easthaven.api.problems import answer_problems
from easthaven.api.request_log import logged
from easthaven.config import Settings, SetupError
from easthaven.store import Store

_RESOURCES = (games, deals, hints, solves, proofs, reviews, surveys, health, metrics)
_DESCRIPTION = (
    "Deals from seeds, checked moves and proven verdicts for Easthaven solitaire. A release may "
    "add fields, codes, presets and option values, and alter messages, the order of `legal_moves`, "
    "and which solution or hint it gives."
)


class _JSON(DefaultJSONProvider):
    sort_keys = False


class _Flask(Flask):
    def ensure_sync(self, func: Callable[..., Any]) -> Callable[..., Any]:
        return func  # nothing here is async, and finding that out takes time in every request


class _Api(Api):  # type: ignore[misc]
    DEFAULT_ERROR_RESPONSE_NAME = None  # each route lists its own problems


def create_app(settings: Settings | None = None) -> Flask:
    settings = settings or Settings.from_environment()
    if settings.redis_url is None:
        raise SetupError("set REDIS_URL, or start the service with `easthaven serve`")
    app = _Flask("easthaven", static_folder=None)
    app.json = _JSON(app)
    app.url_map.merge_slashes = False
    app.extensions["easthaven"] = Context(settings, Store(settings.redis_url))
    document = _add_resources(app)

    @app.get("/openapi.json")
    def get_openapi() -> Response:
        return jsonify(document)

    # Unless it is told not to, Swagger UI sends the document's address to another host.
    options = {"app_name": "Easthaven API", "validatorUrl": None, "layout": "BaseLayout"}
    app.register_blueprint(get_swaggerui_blueprint("/docs", "/openapi.json", config=options))
    app.add_url_rule("/docs", "swagger_ui.show")  # with no redirect to /docs/
    app.register_blueprint(page.routes)
    answer_problems(app)
    guard(app, settings)
    app.wsgi_app = logged(app.wsgi_app)  # type: ignore[method-assign, assignment]
    return app


def _add_resources(app: Flask) -> dict[str, Any]:
    """Returns their OpenAPI document."""
    api = _Api(
        app,
        spec_kwargs={
            "title": "Easthaven",
            "version": version("easthaven"),
            "openapi_version": "3.1.0",
            "info": {"description": _DESCRIPTION},
            "security": [{}, {"key": []}],
        },
    )
    api.spec.components.security_scheme("key", {"type": "http", "scheme": "bearer"})
    for resource in _RESOURCES:
        api.register_blueprint(resource.routes)
    document: dict[str, Any] = api.spec.to_dict()
    return document
