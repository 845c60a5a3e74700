"""Puts the application together."""

from functools import cache
from importlib.resources import files

import yaml
from flask import Flask, Response, jsonify
from flask.json.provider import DefaultJSONProvider
from flask_swagger_ui import get_swaggerui_blueprint
from werkzeug.middleware.proxy_fix import ProxyFix

from easthaven.api.http.access import guard
from easthaven.api.http.context import Context
from easthaven.api.http.problems import answer_problems
from easthaven.api.http.request_log import logged
from easthaven.api.resources import RESOURCES, page
from easthaven.config import Settings, SetupError
from easthaven.store import Store
from easthaven.store.connection import connect
from easthaven.store.pool import FewConnections


class _JSON(DefaultJSONProvider):
    sort_keys = False


@cache
def _document() -> object:
    return yaml.load(files("easthaven.api").joinpath("openapi.yaml").read_bytes(), yaml.CSafeLoader)


def get_openapi() -> Response:
    return jsonify(_document())


def create_app(settings: Settings | None = None) -> Flask:
    settings = settings or Settings.from_environment()
    if settings.redis_url is None:
        raise SetupError("set REDIS_URL, or start the service with `easthaven serve`")
    if settings.apps_file and settings.noticeboard is None:
        raise SetupError("only `easthaven serve` reads EASTHAVEN_APPS: start the service with that")
    app = Flask("easthaven", static_folder=None)
    app.json = _JSON(app)
    app.url_map.merge_slashes = False
    store = Store(connect(settings.redis_url, FewConnections), settings)
    app.extensions["easthaven"] = Context(store)
    for resource in RESOURCES:
        app.register_blueprint(resource.routes)
    app.add_url_rule("/openapi.json", view_func=get_openapi)
    # Unless it is told not to, Swagger UI sends the document's address to another host.
    options = {"app_name": "Easthaven API", "validatorUrl": None, "layout": "BaseLayout"}
    app.register_blueprint(get_swaggerui_blueprint("/docs", "/openapi.json", config=options))
    app.add_url_rule("/docs", "swagger_ui.show")  # with no redirect to /docs/
    app.register_blueprint(page.routes)
    answer_problems(app)
    guard(app, settings)
    app.wsgi_app = logged(app.wsgi_app)  # type: ignore[method-assign, assignment]
    if settings.proxies:
        proxied = ProxyFix(app.wsgi_app, x_for=settings.proxies, x_proto=0)
        app.wsgi_app = proxied  # type: ignore[method-assign]
    return app
