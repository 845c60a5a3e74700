"""The routes that all kinds of job have alike."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from flask import request as http_request
from flask import url_for
from marshmallow import Schema

from easthaven.api.context import context
from easthaven.api.limits import allowed_wait
from easthaven.api.problems import NOT_TO_BE_CACHED, Problem
from easthaven.api.request_log import JOB_ID
from easthaven.api.routing import POSTS, READS, Blueprint
from easthaven.api.schemas.queries import WaitSchema
from easthaven.app.searches import StoredAnswer
from easthaven.rules.errors import quoted
from easthaven.store.job_kind import JobKind, Request, Result
from easthaven.store.jobs import Job

JOB_ID_IN_PATH = [
    {
        "in": "path",
        "name": "job_id",
        "schema": {"type": "string"},
        "description": "The `id` in the answer to the `POST`. A stored verdict has none.",
    }
]
_JOB_ID = re.compile(r"[0-9a-f]{32}")
_LOCATION = {"Location": {"description": "The job's address.", "schema": {"type": "string"}}}

Headers = dict[str, str]


@dataclass(frozen=True)
class JobExamples:
    request: dict[str, Any]
    queued: object
    done: object


def find_job(kind: JobKind[Request, Any, Result], job_id: str) -> Job[Request, Result]:
    job = context().data.job(kind, job_id) if _JOB_ID.fullmatch(job_id) else None
    if job is None:
        cause = f"there is no {kind.name} {quoted(job_id)}; jobs are kept for 7 days"
        raise Problem("not_found", cause)
    return job


def _waited_for(job: Job[Request, Result], seconds: float) -> Job[Request, Result]:
    if job.ended or not seconds:
        return job
    with allowed_wait(seconds) as allowed:
        return context().data.wait(job, allowed)


def add_job_routes(
    routes: Blueprint,
    kind: JobKind[Request, Any, Result],
    *,
    summary: str,
    submit: Callable[[Request], Job[Request, Result] | StoredAnswer],
    request_schema: Schema,
    job_schema: Schema,
    examples: JobExamples,
    present: Callable[[Job[Request, Result]], object] = lambda job: job,
    more_problems: tuple[str, ...] = (),
) -> None:
    """`present` makes what `job_schema` writes."""
    name, path = kind.name, f"/v1/{kind.name}s"
    queued, done = job_schema.dump(examples.queued), job_schema.dump(examples.done)
    problems = (*POSTS, "illegal_move", "queue_full", "store_unavailable", *more_problems)

    @routes.post(path)
    @routes.operation(f"submit_{name}", *problems, summary=summary)
    @routes.arguments(request_schema, example=examples.request)
    @routes.query(WaitSchema)
    @routes.response(
        200, job_schema, description="The job has ended.", headers=_LOCATION, example=done
    )
    @routes.alt_response(
        202,
        schema=job_schema,
        description="The job goes on.",
        headers=_LOCATION,
        example=queued,
        success=True,
    )
    def submit_job(request: Request, wait: float) -> tuple[object, int, Headers]:
        job = submit(request)
        if isinstance(job, StoredAnswer):
            return job, 200, NOT_TO_BE_CACHED
        http_request.environ[JOB_ID] = job.id
        job = _waited_for(job, wait)
        headers = NOT_TO_BE_CACHED | {"Location": url_for(".get_job", job_id=job.id)}
        return present(job), 200 if job.ended else 202, headers

    @routes.get(f"{path}/<job_id>", parameters=JOB_ID_IN_PATH)
    @routes.operation(
        f"get_{name}", *READS, "store_unavailable", summary=f"Read a {name}, or wait for it"
    )
    @routes.query(WaitSchema)
    @routes.response(200, job_schema, example=done)
    def get_job(job_id: str, wait: float) -> tuple[object, Headers]:
        return present(_waited_for(find_job(kind, job_id), wait)), NOT_TO_BE_CACHED

    @routes.delete(f"{path}/<job_id>", parameters=JOB_ID_IN_PATH)
    @routes.operation(
        f"cancel_{name}",
        "unauthorized",
        "origin_not_allowed",
        "not_found",
        "store_unavailable",
        summary=f"Cancel a {name}, unless it has ended",
    )
    @routes.response(200, job_schema, example=done)
    def cancel_job(job_id: str) -> tuple[object, Headers]:
        if not (job := find_job(kind, job_id)).ended:
            context().data.cancel(job)
        return present(find_job(kind, job_id)), NOT_TO_BE_CACHED
