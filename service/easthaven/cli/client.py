"""Calls to a running service."""

import socket
import ssl
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from typing import Any
from urllib.parse import urlsplit
from uuid import uuid4

import click
import requests

_TIMEOUT_SECONDS = 60
_MOST_REDIRECTS = 5
_SECONDS_OF_OUTAGE = 120
_SECONDS_BETWEEN_TRIES = 1
_SIGNS_OF_NOBODY = (ConnectionRefusedError, socket.gaierror, ssl.SSLCertVerificationError)

Fields = dict[str, Any]
Headers = dict[str, str]


class ServiceError(click.ClickException):
    """The service is away or busy, and it may help to ask again."""


class Unreachable(ServiceError):
    """The request has not reached a service."""


class Refused(click.UsageError):
    """The request itself is at fault."""


class Client:
    def __init__(self, url: str, key: str | None = None) -> None:
        self._url = url.rstrip("/")
        try:
            parts = urlsplit(url)
            valid = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
        except ValueError:
            valid = False
        if not valid:
            raise Refused(f"--url must be like http://127.0.0.1:8000, not {url!r}")
        self._session = requests.Session()
        # A proxy from the environment could not reach this machine's own addresses.
        self._session.trust_env = parts.hostname not in ("127.0.0.1", "localhost", "::1")
        if key:
            self._session.auth = _Bearer(key)

    def submit(self, path: str, body: Fields) -> Fields:
        """Posts a job, and tries again under the same idempotency key unless nobody is there."""
        post = partial(self.call, "POST", path, body, {"Idempotency-Key": str(uuid4())})
        try:
            return post()
        except Unreachable:
            raise
        except ServiceError as fault:
            click.echo(f"note: {fault.message}. Trying again.", err=True)
        time.sleep(_SECONDS_BETWEEN_TRIES)
        return through_an_outage(post)

    def call(
        self, method: str, path: str, body: Fields | None = None, headers: Headers | None = None
    ) -> Fields:
        with self.open(method, path, body, headers) as answer:
            try:
                fields: Fields = answer.json()
            except requests.JSONDecodeError:
                cause = f"no Easthaven answers at {self._url}: its answer is no JSON"
                raise Unreachable(cause) from None
            return fields

    @contextmanager
    def open(
        self, method: str, path: str, body: Fields | None = None, headers: Headers | None = None
    ) -> Iterator[requests.Response]:
        request = requests.Request(method, self._url + path, headers, json=body)
        try:
            with self._send(self._session.prepare_request(request)) as answer:
                self._raise_any_problem(answer)
                yield answer
        except requests.RequestException as fault:
            root = _root_of(fault)
            error = Unreachable if isinstance(root, _SIGNS_OF_NOBODY) else ServiceError
            raise error(f"no Easthaven answers at {self._url}: {root}") from None

    def _send(self, request: requests.PreparedRequest) -> requests.Response:
        """Follows only the redirects that keep the request as it is."""
        for _ in range(_MOST_REDIRECTS):
            url = request.url or self._url
            settings = self._session.merge_environment_settings(url, {}, True, None, None)
            answer = self._session.send(
                request, allow_redirects=False, timeout=_TIMEOUT_SECONDS, **settings
            )
            if answer.next is None:
                return answer
            if answer.next.method != request.method or answer.next.body != request.body:
                raise Refused(f"{self._url} redirects to {answer.next.url}: correct --url")
            request = answer.next
        raise Refused(f"{self._url} redirects again and again: correct --url")

    def _raise_any_problem(self, answer: requests.Response) -> None:
        if answer.ok:
            return
        if answer.status_code == 401:
            raise Refused("the service needs a valid key: set EASTHAVEN_API_KEY")
        detail = f"{self._url} answers {answer.status_code} {answer.reason}"
        # A proxy's answer may be anything.
        with suppress(ValueError, LookupError, TypeError):
            detail = str(answer.json()["detail"] or detail)
        raise Refused(detail) if answer.status_code < 429 else ServiceError(detail)


def through_an_outage(call: Callable[[], Fields]) -> Fields:
    """Keeps trying for long enough that the service can be restarted."""
    deadline = time.monotonic() + _SECONDS_OF_OUTAGE
    while time.monotonic() < deadline:
        with suppress(ServiceError):
            return call()
        time.sleep(_SECONDS_BETWEEN_TRIES)
    return call()


class _Bearer(requests.auth.AuthBase):
    def __init__(self, key: str) -> None:
        self._key = key

    def __call__(self, request: requests.PreparedRequest) -> requests.PreparedRequest:
        request.headers["Authorization"] = f"Bearer {self._key}"
        return request


def _root_of(fault: BaseException) -> BaseException:
    """Finds the first cause, such as "Connection refused", which requests wraps in others."""
    while cause := fault.__cause__ or fault.__context__:
        fault = cause
    return fault
