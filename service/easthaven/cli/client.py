"""Calls to a running service."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from http.client import HTTPException, HTTPResponse
from typing import Any
from urllib.error import HTTPError
from urllib.parse import urlsplit
from urllib.request import ProxyHandler, Request, build_opener

import click

_TIMEOUT_SECONDS = 60


class ServiceError(click.ClickException):
    """The service is away or busy, and it may help to ask again."""


class Refused(click.UsageError):
    """The request itself is at fault."""


class Client:
    def __init__(self, url: str, key: str | None) -> None:
        self._url = url.rstrip("/")
        self._key = key
        try:
            parts = urlsplit(url)
            valid = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
        except ValueError:
            valid = False
        if not valid:
            raise Refused(f"--url must be like http://127.0.0.1:8000, not {url!r}")
        local = parts.hostname in ("127.0.0.1", "localhost", "::1")
        self._opener = build_opener(ProxyHandler({} if local else None))

    def call(self, method: str, path: str, body: dict[str, Any] | None = None) -> dict[str, Any]:
        with self.open(method, path, body) as answer:
            fields: dict[str, Any] = json.load(answer)
            return fields

    @contextmanager
    def open(
        self, method: str, path: str, body: dict[str, Any] | None = None, accept: str = "*/*"
    ) -> Iterator[HTTPResponse]:
        data = None if body is None else json.dumps(body).encode()
        request = Request(self._url + path, data, {"Accept": accept}, method=method)
        if self._key:
            request.add_unredirected_header("Authorization", f"Bearer {self._key}")
        try:
            with self._opener.open(request, timeout=_TIMEOUT_SECONDS) as answer:
                yield answer
        except HTTPError as fault:
            is_ours = fault.headers.get_content_type() == "application/problem+json"
            detail = json.load(fault)["detail"] if is_ours else f"{self._url} answers {fault}"
            if fault.code == 401:
                raise Refused("the service needs a valid key: set EASTHAVEN_API_KEY") from None
            raise (Refused(detail) if fault.code < 429 else ServiceError(detail)) from None
        except (OSError, HTTPException, json.JSONDecodeError) as fault:
            cause = getattr(fault, "reason", fault)
            raise ServiceError(f"no Easthaven answers at {self._url}: {cause}") from None
