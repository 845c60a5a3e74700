"""Surveys, and their rows."""

import json
from collections.abc import Iterable, Iterator
from itertools import chain, islice

from flask import Response, request
from marshmallow import ValidationError
from werkzeug.datastructures import MIMEAccept

from easthaven.analysis.row_formats import as_csv, columns_for
from easthaven.analysis.surveys import SurveyedDeal, SurveyRequest
from easthaven.api import examples
from easthaven.api.connection import watch_for_the_client, whole_or_broken_off
from easthaven.api.context import context
from easthaven.api.jobs import JOB_ID_IN_PATH, JobExamples, add_job_routes, find_job
from easthaven.api.problems import NOT_TO_BE_CACHED
from easthaven.api.routing import READS, Blueprint
from easthaven.api.schemas.surveys import (
    RowQuerySchema,
    SurveyRequestSchema,
    SurveyRowSchema,
    SurveySchema,
)
from easthaven.app.kinds import SURVEY
from easthaven.app.survey_progress import so_far
from easthaven.app.survey_rows import RowReader
from easthaven.store.jobs import Job
from easthaven.store.surveys import stored_totals

routes = Blueprint("surveys", __name__, description="How a range of deals fares.")

_NDJSON, _CSV = "application/x-ndjson", "text/csv"


def _submit(asked: SurveyRequest) -> Job[SurveyRequest, None]:
    return context().data.submit(SURVEY, asked, asked)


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


def _as_ndjson(pages: Iterable[list[SurveyedDeal]], columns: list[str]) -> Iterator[str]:
    schema = SurveyRowSchema(many=True, only=columns)
    for page in pages:
        yield "".join(json.dumps(row) + "\n" for row in schema.dump(page))


_EXAMPLE = [examples.SURVEYED_DEALS], columns_for(examples.SURVEY.request, with_lines=False)


@routes.get("/v1/surveys/<job_id>/deals", parameters=JOB_ID_IN_PATH)
@routes.operation("get_survey_deals", *READS, "queue_full", "store_unavailable", "no_worker")
@routes.query(RowQuerySchema)
@routes.response(
    200,
    SurveyRowSchema,
    content_type=_NDJSON,
    example="".join(_as_ndjson(*_EXAMPLE)),
)
@routes.alt_response(
    200,
    schema={"type": "string"},
    content_type=_CSV,
    example="".join(as_csv(*_EXAMPLE)),
    success=True,
)
def get_rows(job_id: str, outcome: str | None, with_lines: bool) -> Response:
    """Stream a row for each finished deal, in order

    Read the answer as text. Each line is a `SurveyRow` in JSON, or with `Accept: text/csv` a line
    of CSV.
    """
    job = find_job(SURVEY, job_id)
    if outcome not in (None, *job.request.outcomes):
        message = f"this survey's outcomes are {', '.join(job.request.outcomes)}"
        raise ValidationError({"outcome": [message]})
    reader = RowReader(context().data, job, watch_for_the_client())
    later = reader.pages(outcome, with_lines)
    pages = chain(list(islice(later, 1)), later)  # so that a fault at the start is an answer
    columns = columns_for(job.request, with_lines)
    # Werkzeug would not match a type that has a parameter, such as a charset.
    accepted = MIMEAccept([(kind.partition(";")[0], q) for kind, q in request.accept_mimetypes])
    wanted = accepted.best_match([_NDJSON, _CSV], _NDJSON)
    text = as_csv(pages, columns) if wanted == _CSV else _as_ndjson(pages, columns)
    headers = NOT_TO_BE_CACHED | {"Vary": "Accept"}
    return Response(whole_or_broken_off(text), mimetype=wanted, headers=headers)
