"""Who may call: keys and tokens, the origins of pages, and the names by which they know us."""

import re
from hashlib import sha256
from hmac import compare_digest
from typing import TypeVar
from wsgiref.types import WSGIEnvironment

from flask import Flask, current_app, request
from flask_cors import CORS

from easthaven import apps
from easthaven.api.http import idempotency
from easthaven.api.http.context import APP, CALLER, KEY_LABEL, context, game_in_path
from easthaven.api.http.problems import Problem
from easthaven.config import Settings, host_name, without_default_port
from easthaven.contests.held_games import game_id_in_token
from easthaven.contests.records import app_opened_by
from easthaven.rules.errors import quoted

View = TypeVar("View")

_OPEN_TO_A_TOKEN: set[object] = set()
_SAFE_METHODS = ("GET", "HEAD", "OPTIONS")
_METRICS = "/metrics"
_PROBES = ("/healthz", "/readyz")
_ADDRESS = re.compile(r"[0-9.]*|\[.*\]")


def open_to_a_token(view: View) -> View:
    """Goes straight below the route. If the path has a `game_id`, it must be the token's own."""
    _OPEN_TO_A_TOKEN.add(view)
    return view


def require_keys(what: str, risk: str) -> None:
    """Refuses what only an app's own back end may do, where it cannot be told from a stranger."""
    if not context().settings.api_keys:
        cause = (
            f"{what} only where EASTHAVEN_API_KEYS or EASTHAVEN_APPS is set: without keys, {risk}"
        )
        raise Problem("keys_not_set", cause)


def guard(app: Flask, settings: Settings) -> None:
    @app.before_request
    def check_access() -> None:
        environ = request.environ
        origin, method = environ.get("HTTP_ORIGIN"), environ["REQUEST_METHOD"]
        if settings.hosts:
            _check_host(environ.get("HTTP_HOST", ""), settings.hosts)
        elif not context().settings.api_keys:
            _check_for_rebinding(environ.get("HTTP_HOST", ""))
        if origin is not None and method not in _SAFE_METHODS:
            _check_origin(origin.lower(), settings)
        # A browser sends no key with a preflight, and Flask answers one without calling a view.
        if method != "OPTIONS" and request.path.startswith(("/v1/", _METRICS)):
            _identify(environ, context().settings)

    if settings.cors_origins:
        CORS(
            app,
            # flask-cors would take an origin with brackets in it for a pattern.
            origins=[re.compile(re.escape(each) + r"\Z") for each in settings.cors_origins],
            methods=["GET", "POST", "DELETE"],
            allow_headers=["Authorization", "Content-Type", idempotency.HEADER],
            expose_headers=["Location", "Retry-After", "X-Request-Id", idempotency.REPLAYED],
            always_send=False,
            max_age=3600,
        )


def _check_host(header: str, hosts: tuple[str, ...]) -> None:
    name = host_name(header) or header
    if name in hosts or any(f".{name}".endswith(host) for host in hosts if host.startswith(".")):
        return
    # A load balancer probes by address, and no page can be made to send one in place of its name.
    if request.path not in _PROBES or not _ADDRESS.fullmatch(name):
        cause = f"this service does not answer to the host {quoted(header)}: see EASTHAVEN_HOSTS"
        raise Problem("host_not_allowed", cause)


def _check_for_rebinding(header: str) -> None:
    """Refuses a name with a dot, since any web page can point such a name at this machine."""
    name = host_name(header) or header
    if "." in name and not _ADDRESS.fullmatch(name):
        raise Problem(
            "host_not_allowed",
            "with no keys, this service answers only to IP addresses and to names without a dot: "
            f"to use {quoted(name)}, put it in EASTHAVEN_HOSTS, or set EASTHAVEN_API_KEYS",
        )


def _check_origin(origin: str, settings: Settings) -> None:
    # Behind a proxy that ends TLS we cannot tell our own scheme, so either counts.
    host = request.headers.get("Host", "").lower()
    own = (without_default_port(f"{scheme}://{host}") for scheme in ("http", "https"))
    if without_default_port(origin) not in (*own, *settings.cors_origins):
        raise Problem(
            "origin_not_allowed",
            f"pages from {quoted(origin)} may not call this service: see EASTHAVEN_CORS_ORIGINS",
        )


def _identify(environ: WSGIEnvironment, settings: Settings) -> None:
    """Notes the caller's app. The key for the metrics has none."""
    scheme, _, offered = environ.get("HTTP_AUTHORIZATION", "").partition(" ")
    offered = offered.strip(" ") if scheme.lower() == "bearer" else ""
    digest = sha256(offered.encode("latin-1")).digest()  # WSGI's way to carry bytes
    keys, metrics_key = settings.api_keys, settings.metrics_key
    if metrics_key and compare_digest(digest, metrics_key.digest):
        environ[KEY_LABEL] = metrics_key.label
        if request.path != _METRICS:
            raise Problem("unauthorized", f"this key opens only {_METRICS}: send an app's key")
        return
    if matches := [key for key in keys if compare_digest(digest, key.digest)]:
        app, environ[KEY_LABEL] = matches[0].app, matches[0].label
    elif game_id := game_id_in_token(offered):
        app = _app_of_token(offered, game_id, settings)
    elif keys or (metrics_key and request.path == _METRICS):
        wanted = "a game's whole token" if offered.startswith("game-") else "a valid key"
        raise Problem("unauthorized", f"send {wanted}, as in `Authorization: Bearer KEY`")
    elif _is_open_to_a_token() and game_in_path():
        cause = "send this game's whole token, as in `Authorization: Bearer TOKEN`"
        raise Problem("unauthorized", cause)
    else:
        app = apps.DEFAULT
    environ[APP] = app
    if keys:
        environ[CALLER] = app


def _app_of_token(token: str, game_id: str, settings: Settings) -> str:
    app = app_opened_by(context().all_jobs.store.redis, game_id, token)
    if not app or (settings.api_keys and app not in settings.apps):
        cause = "this token is not valid: it is wrong or too old, or its game or its app is gone"
        raise Problem("unauthorized", cause)
    if not _is_open_to_a_token() or game_in_path() not in (None, game_id):
        raise Problem("not_for_a_token", "a token can only play its own game, and read the rules")
    return app


def _is_open_to_a_token() -> bool:
    return current_app.view_functions.get(request.endpoint or "") in _OPEN_TO_A_TOKEN
