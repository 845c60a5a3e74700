"""Listing and deleting an app's jobs, whatever their kind."""

from dataclasses import dataclass
from typing import Any
from urllib.parse import urlencode

from marshmallow import fields

from easthaven.api.http.access import require_keys
from easthaven.api.http.context import context
from easthaven.api.http.fields import (
    AnswerSchema,
    RequestSchema,
    Word,
    about,
    number_in_query,
    one_of,
)
from easthaven.api.http.problems import NOT_TO_BE_CACHED
from easthaven.api.http.routing import READS, Blueprint
from easthaven.api.resources.jobs import JOB_ID_IN_PATH, JOB_ID_SPELLING, no_such
from easthaven.api.resources.rules import RulesSchema
from easthaven.jobs.records import STATES, Job
from easthaven.kinds import PUBLIC_KINDS
from easthaven.rules.seeds import MAX_JSON_INTEGER

routes = Blueprint("jobs", __name__, description="Jobs of every kind.")

_PATH = "/v1/jobs"


class JobListQuerySchema(RequestSchema):
    state = one_of("JobState", "Only jobs in this state.", allow_none=False)
    kind = one_of("JobKind", "Only jobs of this kind.", allow_none=False, example="solve")
    limit = number_in_query(1, 200, "The most jobs in a page; 50 by default.")
    before = number_in_query(1, MAX_JSON_INTEGER, "As in the `next` of the page before.")

    def build(
        self,
        state: str | None = None,
        kind: str | None = None,
        limit: int = 50,
        before: int | None = None,
    ) -> dict[str, Any]:
        return {"state": state, "kind": kind, "limit": limit, "before": before}


@dataclass(frozen=True)
class JobList:
    jobs: list[Job[Any, Any]]
    next: str | None


class ListedJobSchema(AnswerSchema):
    id = fields.String(required=True)
    kind = Word("JobKind", grows=True)
    state = Word("JobState")
    created = fields.String(required=True, metadata={"format": "date-time"})
    rules = fields.Nested(RulesSchema, required=True)
    seed = fields.String(allow_none=True, **about("Null unless the request had one."))
    count = fields.Integer(allow_none=True, **about("How many deals, if it is a survey."))
    budget = fields.Integer(required=True)
    location = fields.String(**about("The job's address, which has its request and result."))

    def get_attribute(self, obj: Job[Any, Any], attr: str, default: Any) -> Any:
        if attr in ("rules", "seed", "count"):
            return getattr(obj.request, attr, None)
        made = {"kind": obj.kind.name, "location": f"/v1/{obj.kind.name}s/{obj.id}"}
        return made.get(attr) or getattr(obj, attr)


class JobListSchema(AnswerSchema):
    jobs = fields.List(fields.Nested(ListedJobSchema), required=True)
    next = fields.String(allow_none=True, **about("The next page's address; null on the last."))


@routes.get(_PATH)
@routes.operation(
    "list_jobs", "unauthorized", "keys_not_set", "invalid_request", "store_unavailable"
)
@routes.query(JobListQuerySchema)
@routes.response(200, JobListSchema)
def list_jobs(
    state: str | None, kind: str | None, limit: int, before: int | None
) -> tuple[JobList, dict[str, str]]:
    """List this app's jobs, the newest first

    This needs a service with keys.
    """
    require_keys("jobs are listed", "a job's id is all that protects it")
    states = [state] if state else STATES
    kinds = [PUBLIC_KINDS[kind]] if kind else PUBLIC_KINDS.values()
    page = context().app.jobs.page(states, kinds, before, limit)
    query = {"state": state, "kind": kind, "limit": limit, "before": page.last}
    rest = f"{_PATH}?{urlencode({name: value for name, value in query.items() if value})}"
    return JobList(page.jobs, rest if page.last else None), NOT_TO_BE_CACHED


@routes.delete(f"{_PATH}/<job_id>", parameters=JOB_ID_IN_PATH)
@routes.operation("delete_job", *READS, "origin_not_allowed", "store_unavailable")
@routes.query()
@routes.response(204, description="The job is gone.")
def delete_job(job_id: str) -> tuple[None, dict[str, str]]:
    """Delete a job and its rows, whether or not it has ended"""
    jobs = context().app.jobs
    job = JOB_ID_SPELLING.fullmatch(job_id) and jobs.get_any(PUBLIC_KINDS, job_id)
    if not job or not jobs.delete(job):
        raise no_such("job", job_id)
    return None, NOT_TO_BE_CACHED
