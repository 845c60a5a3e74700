"""One log line and one measurement for each request, under an id that its answer carries."""

import json
import logging
import random
import re
import time
from collections.abc import Callable, Iterable
from functools import cache
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from easthaven.api.http.context import APP, KEY_LABEL, caller_in
from easthaven.api.http.problems import Problem
from easthaven.api.http.request_metrics import count_request, count_request_of

log = logging.getLogger(__name__)

JOB_ID = "easthaven.job"  # where in the WSGI environment a view leaves the id of its job
_METHODS = ("GET", "HEAD", "POST", "DELETE", "OPTIONS", "PUT", "PATCH")

_LONGEST_CAUSE = 200


def logged(application: WSGIApplication) -> WSGIApplication:
    def serve(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        started = time.perf_counter()

        def start(status: str, headers: list[tuple[str, str]], *more: Any) -> Callable[..., object]:
            seconds = time.perf_counter() - started
            # The route's pattern and never the path, which may hold a seed that is a secret.
            rule = environ["werkzeug.request"].url_rule
            route = _pattern(rule.rule) if rule else "unmatched"
            method = environ["REQUEST_METHOD"] if environ["REQUEST_METHOD"] in _METHODS else "other"
            job = f" job={environ[JOB_ID]}" if JOB_ID in environ else ""
            key = f" key={environ[KEY_LABEL]}" if KEY_LABEL in environ else ""
            remarks = f"{job}{key} caller={caller_in(environ)}"
            if APP in environ:
                count_request_of(environ[APP], status[:3])
            request_id = log_request(method, route, status[:3], seconds, remarks)
            return start_response(status, [*headers, ("X-Request-Id", request_id)], *more)

        return application(environ, start)

    return serve


def log_request(method: str, route: str, status: str, seconds: float, remarks: str = "") -> str:
    """Returns a new id for the request."""
    request_id = f"{random.getrandbits(64):016x}"
    count_request(method, route, status, seconds)
    log.info(f"request={request_id} {method} {route} {status} {seconds * 1e3:.1f}ms{remarks}")
    return request_id


@cache
def _pattern(rule: str) -> str:
    """Spells a route as the OpenAPI document does."""
    return re.sub(r"<(?:\w+:)?(\w+)>", r"{\1}", rule)


def answer_bad_http(cause: str) -> bytes:
    problem = Problem("bad_http", cause[:_LONGEST_CAUSE])
    body = json.dumps(problem.body())
    headers = problem.headers() | {
        "Connection": "close",
        "Content-Length": str(len(body)),
        "X-Request-Id": log_request("other", "unmatched", str(problem.status), seconds=0),
    }
    lines = [f"{name}: {value}" for name, value in headers.items()]
    return "\r\n".join([f"HTTP/1.1 {problem.status} {problem.title}", *lines, "", body]).encode()
