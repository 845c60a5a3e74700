"""The routes that all kinds of job have alike."""

import logging
import re
from collections.abc import Callable
from typing import Any

from flask import Response, jsonify, request, url_for
from marshmallow import Schema

from easthaven.api.context import context
from easthaven.api.problems import Problem
from easthaven.api.request_log import JOB_ID
from easthaven.api.routing import POSTS, READS, Blueprint
from easthaven.api.schemas.jobs import WaitSchema
from easthaven.rules.errors import shown
from easthaven.store.jobs import Job

log = logging.getLogger(__name__)

_JOB_ID = re.compile(r"[0-9a-f]{32}")
_LOCATION = {"Location": {"description": "The job's address.", "schema": {"type": "string"}}}


def find_job(kind: str, job_id: str) -> Job:
    job = context().store.jobs.get(job_id) if _JOB_ID.fullmatch(job_id) else None
    if job is None or job.kind != kind:
        raise Problem("not_found", f"there is no {kind} {shown(job_id)}; jobs are kept for 7 days")
    return job


def waited_for(job: Job, seconds: float) -> Job:
    """Returns at once if too many are waiting already."""
    if job.ended or not seconds or not context().waiters.acquire(blocking=False):
        return job
    try:
        return context().store.jobs.wait(job, seconds)
    finally:
        context().waiters.release()


def add_job_routes(
    routes: Blueprint,
    kind: str,
    *,
    summary: str,
    submit: Callable[[dict[str, Any]], Job],
    request_schema: type[Schema],
    example: dict[str, Any],
    job_schema: type[Schema],
    present: Callable[[Job], dict[str, Any]] = Job.as_dict,
) -> None:
    path = f"/v1/{kind}s"

    @routes.post(path)
    @routes.doc(summary=summary, operationId=f"submit_{kind}")
    @routes.problems(*POSTS, "illegal_move", "queue_full", "store_unavailable")
    @routes.arguments(request_schema, example=example)
    @routes.arguments(WaitSchema, location="query")
    @routes.response(200, job_schema, description="The job has ended.", headers=_LOCATION)
    @routes.alt_response(
        202, schema=job_schema, description="The job goes on.", headers=_LOCATION, success=True
    )
    def submit_job(body: dict[str, Any], query: dict[str, float]) -> Response:
        job = submit(body)
        request.environ[JOB_ID] = job.id
        job = waited_for(job, query["wait"])
        response = jsonify(present(job))
        response.status_code = 200 if job.ended else 202
        if job.id:
            response.location = url_for(".get_job", job_id=job.id)
        return response

    @routes.get(f"{path}/<job_id>")
    @routes.doc(summary=f"Read a {kind}, or wait for it", operationId=f"get_{kind}")
    @routes.problems(*READS, "store_unavailable")
    @routes.arguments(WaitSchema, location="query")
    @routes.response(200, job_schema)
    def get_job(query: dict[str, float], job_id: str) -> Response:
        return jsonify(present(waited_for(find_job(kind, job_id), query["wait"])))

    @routes.delete(f"{path}/<job_id>")
    @routes.doc(summary=f"Cancel a {kind}, unless it has ended", operationId=f"cancel_{kind}")
    @routes.problems("unauthorized", "origin_not_allowed", "not_found", "store_unavailable")
    @routes.response(200, job_schema)
    def cancel_job(job_id: str) -> Response:
        if not find_job(kind, job_id).ended and context().store.jobs.cancel(job_id):
            log.info("job=%s kind=%s state=cancelled", job_id, kind)
        return jsonify(present(find_job(kind, job_id)))
