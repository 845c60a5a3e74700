"""Puts the application together."""

from flask import Flask, Response, jsonify
from flask.json.provider import DefaultJSONProvider
from flask_swagger_ui import get_swaggerui_blueprint
from werkzeug.middleware.proxy_fix import ProxyFix

from easthaven.api.document import add_resources
from easthaven.api.http.access import guard
from easthaven.api.http.context import Context
from easthaven.api.http.problems import answer_problems
from easthaven.api.http.request_log import logged
from easthaven.api.resources import (
    batches,
    deals,
    games,
    health,
    held_games,
    hints,
    job_list,
    metrics,
    page,
    proofs,
    ratings,
    reviews,
    solves,
    surveys,
)
from easthaven.config import Settings, SetupError
from easthaven.store import Store
from easthaven.store.connection import connect
from easthaven.store.pool import FewConnections

_RESOURCES = (
    games,
    batches,
    deals,
    hints,
    solves,
    proofs,
    reviews,
    ratings,
    surveys,
    job_list,
    held_games,
    health,
    metrics,
)


class _JSON(DefaultJSONProvider):
    sort_keys = False


def create_app(settings: Settings | None = None) -> Flask:
    settings = settings or Settings.from_environment()
    if settings.redis_url is None:
        raise SetupError("set REDIS_URL, or start the service with `easthaven serve`")
    app = Flask("easthaven", static_folder=None)
    app.json = _JSON(app)
    app.url_map.merge_slashes = False
    store = Store(connect(settings.redis_url, FewConnections), settings)
    app.extensions["easthaven"] = Context(settings, store)
    document = add_resources(app, [resource.routes for resource in _RESOURCES])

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
    if settings.proxies:
        proxied = ProxyFix(app.wsgi_app, x_for=settings.proxies, x_proto=0)
        app.wsgi_app = proxied  # type: ignore[method-assign]
    return app
