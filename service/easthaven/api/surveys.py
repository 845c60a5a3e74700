"""Surveys, and their rows."""

import csv
import io
import json
from collections.abc import Iterable, Iterator

from flask import Response, request
from werkzeug.datastructures import MIMEAccept

from easthaven.analysis.surveys import SurveyedDeal, SurveyRequest
from easthaven.api import examples
from easthaven.api.connection import whole_or_broken_off
from easthaven.api.context import context
from easthaven.api.jobs import JOB_ID_IN_PATH, JobExamples, add_job_routes, find_job
from easthaven.api.problems import NOT_TO_BE_CACHED
from easthaven.api.routing import Blueprint
from easthaven.api.schemas.surveys import SurveyRequestSchema, SurveyRowSchema, SurveySchema
from easthaven.app.kinds import SURVEY
from easthaven.app.survey_progress import pages_of_deals, so_far
from easthaven.store.jobs import Job
from easthaven.store.surveys import stored_totals

routes = Blueprint("surveys", __name__, description="How a range of deals fares.")

_NDJSON, _CSV = "application/x-ndjson", "text/csv"
_ROWS = SurveyRowSchema(many=True)


def _submit(asked: SurveyRequest) -> Job[SurveyRequest, None]:
    return context().store.jobs.submit(SURVEY, asked, asked, context().caller)


add_job_routes(
    routes,
    SURVEY,
    summary="Play many deals and count the outcomes",
    submit=_submit,
    request_schema=SurveyRequestSchema(),
    job_schema=SurveySchema(),
    examples=JobExamples(examples.SURVEY_REQUEST, examples.QUEUED_SURVEY, examples.SURVEY),
    present=lambda job: so_far(job, stored_totals(job)),
)


def _as_ndjson(pages: Iterable[list[SurveyedDeal]]) -> Iterator[str]:
    for page in pages:
        yield "".join(json.dumps(row) + "\n" for row in _ROWS.dump(page))


def _as_csv(pages: Iterable[list[SurveyedDeal]]) -> Iterator[str]:
    # A seed starts with a letter or a digit, so no cell can be taken for a formula.
    yield ",".join(_ROWS.fields) + "\r\n"
    for page in pages:
        text = io.StringIO()
        csv.DictWriter(text, list(_ROWS.fields)).writerows(_ROWS.dump(page))
        yield text.getvalue()


@routes.get("/v1/surveys/<job_id>/deals", parameters=JOB_ID_IN_PATH)
@routes.operation("get_survey_deals", "unauthorized", "not_found", "store_unavailable")
@routes.response(
    200,
    SurveyRowSchema,
    content_type=_NDJSON,
    example="".join(_as_ndjson([examples.SURVEYED_DEALS])),
)
@routes.alt_response(
    200,
    schema={"type": "string"},
    content_type=_CSV,
    example="".join(_as_csv([examples.SURVEYED_DEALS])),
    success=True,
)
def get_rows(job_id: str) -> Response:
    """Stream a row for each finished deal, in the seeds' order

    Read the answer as text. Each line is a `SurveyRow` in JSON, or with `Accept: text/csv` a line
    of CSV.
    """
    pages = pages_of_deals(context().store, find_job(SURVEY, job_id))
    # Werkzeug would not match a type that has a parameter, such as a charset.
    accepted = MIMEAccept([(kind.partition(";")[0], q) for kind, q in request.accept_mimetypes])
    wanted = accepted.best_match([_NDJSON, _CSV], _NDJSON)
    text = _as_csv(pages) if wanted == _CSV else _as_ndjson(pages)
    headers = NOT_TO_BE_CACHED | {"Vary": "Accept"}
    return Response(whole_or_broken_off(text), mimetype=wanted, headers=headers)
