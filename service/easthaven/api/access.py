"""Who may call: API keys, and the origins of pages."""

import re
from hashlib import sha256
from hmac import compare_digest

from flask import Flask, request
from flask_cors import CORS

from easthaven.api.callers import KEY_NAME
from easthaven.api.problems import Problem
from easthaven.config import Settings, name_of_key
from easthaven.rules.errors import quoted

_SAFE_METHODS = ("GET", "HEAD", "OPTIONS")


def guard(app: Flask, settings: Settings) -> None:
    # Digests are all of one length, so not even a key's length shows in the timing.
    keys = {sha256(key.encode()).digest(): name_of_key(key) for key in settings.api_keys}

    @app.before_request
    def check_access() -> None:
        environ = request.environ
        origin, method = environ.get("HTTP_ORIGIN"), environ["REQUEST_METHOD"]
        if origin is not None and method not in _SAFE_METHODS:
            _check_origin(origin.lower(), settings)
        # A browser sends no key with a preflight, and Flask answers one without calling a view.
        if keys and method != "OPTIONS" and request.path.startswith(("/v1/", "/metrics")):
            environ[KEY_NAME] = _name_of_key_in(environ.get("HTTP_AUTHORIZATION", ""), keys)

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


def _check_origin(origin: str, settings: Settings) -> None:
    # Behind a proxy that ends TLS we cannot tell our own scheme, so either counts.
    host = request.headers.get("Host", "").lower()
    if origin not in (f"http://{host}", f"https://{host}", *settings.cors_origins):
        raise Problem(
            "origin_not_allowed",
            f"pages from {quoted(origin)} may not call this service: see EASTHAVEN_CORS_ORIGINS",
        )


def _name_of_key_in(header: str, keys: dict[bytes, str]) -> str:
    scheme, _, offered = header.partition(" ")
    digest = sha256(offered.strip(" ").encode("latin-1")).digest()  # WSGI's way to carry bytes
    matches = [name for key, name in keys.items() if compare_digest(digest, key)]
    if scheme.lower() != "bearer" or not matches:
        raise Problem("unauthorized", "send a valid key, as in `Authorization: Bearer KEY`")
    return matches[0]
