"""Surveys, and their rows."""

import csv
import io
import json
from collections.abc import Iterable, Iterator
from typing import Any

from flask import Response, request

from easthaven.api.context import context
from easthaven.api.jobs import add_job_routes, find_job
from easthaven.api.routing import Blueprint
from easthaven.api.schemas.fields import parsed
from easthaven.api.schemas.jobs import budget_of
from easthaven.api.schemas.surveys import SurveyRequestSchema, SurveySchema
from easthaven.app import surveys
from easthaven.app.survey_results import COLUMNS, pages_of_rows, present
from easthaven.store.jobs import Job

routes = Blueprint("surveys", __name__, description="How a range of deals fares.")

_NDJSON, _CSV = "application/x-ndjson", "text/csv"
Pages = Iterable[list[tuple[Any, ...]]]


def _submit(body: dict[str, Any]) -> Job:
    parsed(surveys.check_seeds, body)
    filled = body | {"rules": body["rules"].as_dict(), "budget": budget_of(body)}
    return surveys.submit(context().store, filled, context().settings.max_queued)


add_job_routes(
    routes,
    surveys.KIND,
    summary="Play many deals and count the outcomes",
    submit=_submit,
    request_schema=SurveyRequestSchema,
    example={"rules": "open", "count": 100},
    job_schema=SurveySchema,
    present=present,
)


@routes.get("/v1/surveys/<job_id>/deals")
@routes.doc(operationId="get_survey_deals")
@routes.problems("unauthorized", "not_found", "store_unavailable")
@routes.response(
    200,
    {"type": "string"},
    content_type=_NDJSON,
    example='{"seed": "1", "outcome": "winnable", "positions": 965, "moves": 88}\n',
)
@routes.alt_response(200, schema={"type": "string"}, content_type=_CSV, success=True)
def get_rows(job_id: str) -> Response:
    """Stream a row for each finished deal, in the seeds' order"""
    pages = pages_of_rows(context().store, find_job(surveys.KIND, job_id))
    wanted = request.accept_mimetypes.best_match([_NDJSON, _CSV], _NDJSON)
    text = _as_csv(pages) if wanted == _CSV else _as_ndjson(pages)
    return Response(text, mimetype=wanted, headers={"Vary": "Accept"})


def _as_ndjson(pages: Pages) -> Iterator[str]:
    for page in pages:
        yield "".join(json.dumps(dict(zip(COLUMNS, row, strict=True))) + "\n" for row in page)


def _as_csv(pages: Pages) -> Iterator[str]:
    # A seed starts with a letter or a digit, so no cell can be taken for a formula.
    yield ",".join(COLUMNS) + "\r\n"
    for page in pages:
        text = io.StringIO()
        csv.writer(text).writerows(page)
        yield text.getvalue()
