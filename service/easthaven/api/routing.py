"""The blueprint that every resource uses."""

from typing import Any

import flask_smorest

from easthaven.api import examples
from easthaven.api.parser import StrictParser
from easthaven.api.problems import MEDIA_TYPE
from easthaven.api.schemas.problems import ProblemSchema
from easthaven.api.schemas.queries import NoQuerySchema
from easthaven.api.schemas.vocabularies import STATUS_OF_PROBLEM

_ANYWHERE = ("bad_http", "host_not_allowed")
READS = ("unauthorized", "not_found", "invalid_request")
POSTS = ("malformed_json", "unauthorized", "origin_not_allowed", "too_large", "invalid_request")


class Blueprint(flask_smorest.Blueprint):  # type: ignore[misc]
    ARGUMENTS_PARSER = StrictParser()

    def query(self, schema: type = NoQuerySchema) -> Any:
        """Hands the view its query as keyword arguments, and refuses any other."""
        return self.arguments(schema(), location="query", as_kwargs=True)

    def operation(self, name: str, *problems: str, **more: Any) -> Any:
        """Documents a route's operation id, and the codes of the problems that it may give."""
        by_status: dict[int, list[str]] = {}
        problems += ("not_for_a_token",) if "unauthorized" in problems else ()
        for code in sorted((*_ANYWHERE, *problems), key=STATUS_OF_PROBLEM.__getitem__):
            by_status.setdefault(STATUS_OF_PROBLEM[code], []).append(code)
        responses = {
            status: _problem_response(status, codes) for status, codes in by_status.items()
        }
        return self.doc(operationId=name, responses=responses, **more)


def _problem_response(status: int, codes: list[str]) -> dict[str, Any]:
    example = examples.PROBLEMS[status]
    content = {"schema": ProblemSchema, "example": example.body()}
    response: dict[str, Any] = {"description": ", ".join(codes), "content": {MEDIA_TYPE: content}}
    if "Retry-After" in example.headers():
        response["headers"] = {"Retry-After": {"schema": {"type": "string"}}}
    return response
