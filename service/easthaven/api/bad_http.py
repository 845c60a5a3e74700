"""The answer to a request that is too broken to reach the application."""

import json

from easthaven.api.problems import Problem
from easthaven.api.request_log import log_request

_LONGEST_CAUSE = 200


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
