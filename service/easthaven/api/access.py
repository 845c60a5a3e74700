"""Who may call: API keys, the origins of pages, and the names by which they know us."""

import re
from hashlib import sha256
from hmac import compare_digest

from flask import Flask, request
from flask_cors import CORS

from easthaven.api.callers import KEY_NAME
from easthaven.api.problems import Problem
from easthaven.config import Settings, host_name, name_of_key, without_default_port
from easthaven.rules.errors import quoted

_SAFE_METHODS = ("GET", "HEAD", "OPTIONS")
_PROBES = ("/healthz", "/readyz")
_ADDRESS = re.compile(r"[0-9.]*|\[.*\]")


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


def _name_of_key_in(header: str, keys: dict[bytes, str]) -> str:
    scheme, _, offered = header.partition(" ")
    digest = sha256(offered.strip(" ").encode("latin-1")).digest()  # WSGI's way to carry bytes
    matches = [name for key, name in keys.items() if compare_digest(digest, key)]
    if scheme.lower() != "bearer" or not matches:
        raise Problem("unauthorized", "send a valid key, as in `Authorization: Bearer KEY`")
    return matches[0]
