"""Who may call: keys and tokens, the origins of pages, and the names by which they know us."""

import re
from hashlib import sha256
from hmac import compare_digest
from typing import TypeVar
from wsgiref.types import WSGIEnvironment

from flask import Flask, current_app, request
from flask_cors import CORS

from easthaven.api.callers import KEY_NAME
from easthaven.api.context import context
from easthaven.api.problems import Problem
from easthaven.app.tokens import game_id_in, opened_by
from easthaven.config import Settings, host_name, name_of_key, without_default_port
from easthaven.rules.errors import quoted
from easthaven.store.games import Stored

View = TypeVar("View")

GAME_OF_THE_TOKEN = "easthaven.game"  # where in the WSGI environment it is left
_OPEN_TO_A_TOKEN: set[object] = set()
_SAFE_METHODS = ("GET", "HEAD", "OPTIONS")
_PROBES = ("/healthz", "/readyz")
_ADDRESS = re.compile(r"[0-9.]*|\[.*\]")


def open_to_a_token(view: View) -> View:
    """Goes straight below the route. If the path has a `game_id`, it must be the token's own."""
    _OPEN_TO_A_TOKEN.add(view)
    return view


def guard(app: Flask, settings: Settings) -> None:
    # Digests are all of one length, so not even a key's length shows in the timing.
    keys = {sha256(key.encode()).digest(): name_of_key(key) for key in settings.api_keys}

    @app.before_request
    def check_access() -> None:
        environ = request.environ
        origin, method = environ.get("HTTP_ORIGIN"), environ["REQUEST_METHOD"]
        if settings.hosts:
            _check_host(environ.get("HTTP_HOST", ""), settings.hosts)
        if origin is not None and method not in _SAFE_METHODS:
            _check_origin(origin.lower(), settings)
        # A browser sends no key with a preflight, and Flask answers one without calling a view.
        if method != "OPTIONS" and request.path.startswith(("/v1/", "/metrics")):
            _identify(environ, keys)

    if settings.cors_origins:
        CORS(
            app,
            # flask-cors would take an origin with brackets in it for a pattern.
            origins=[re.compile(re.escape(each) + r"\Z") for each in settings.cors_origins],
            methods=["GET", "POST", "DELETE"],
            allow_headers=["Authorization", "Content-Type"],
            expose_headers=["Location", "Retry-After", "X-Request-Id"],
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


def _check_origin(origin: str, settings: Settings) -> None:
    # Behind a proxy that ends TLS we cannot tell our own scheme, so either counts.
    host = request.headers.get("Host", "").lower()
    own = (without_default_port(f"{scheme}://{host}") for scheme in ("http", "https"))
    if without_default_port(origin) not in (*own, *settings.cors_origins):
        raise Problem(
            "origin_not_allowed",
            f"pages from {quoted(origin)} may not call this service: see EASTHAVEN_CORS_ORIGINS",
        )


def _identify(environ: WSGIEnvironment, keys: dict[bytes, str]) -> None:
    scheme, _, offered = environ.get("HTTP_AUTHORIZATION", "").partition(" ")
    offered = offered.strip(" ") if scheme.lower() == "bearer" else ""
    digest = sha256(offered.encode("latin-1")).digest()  # WSGI's way to carry bytes
    if matches := [name for key, name in keys.items() if compare_digest(digest, key)]:
        environ[KEY_NAME] = matches[0]
    elif game_id := game_id_in(offered):
        stored = environ[GAME_OF_THE_TOKEN] = _game_opened_by(offered, game_id)
        environ[KEY_NAME] = stored.custody.caller  # a token shares the limits of its game's maker
    elif keys:
        wanted = "a game's whole token" if offered.startswith("game-") else "a valid key"
        raise Problem("unauthorized", f"send {wanted}, as in `Authorization: Bearer KEY`")


def _game_opened_by(token: str, game_id: str) -> Stored:
    if not (stored := opened_by(context().store, token)):
        raise Problem("unauthorized", "this token is not valid, or its game has expired")
    is_open = current_app.view_functions.get(request.endpoint or "") in _OPEN_TO_A_TOKEN
    if not is_open or (request.view_args or {}).get("game_id", game_id) != game_id:
        raise Problem("not_for_a_token", "a token can only play its own game, and read the rules")
    return stored
