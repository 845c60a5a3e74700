"""A key's own jobs."""

from urllib.parse import urlencode

from easthaven.api import examples
from easthaven.api.context import context
from easthaven.api.problems import NOT_TO_BE_CACHED, Problem
from easthaven.api.routing import Blueprint
from easthaven.api.schemas.job_list import JobList, JobListQuerySchema, JobListSchema
from easthaven.app.job_lists import page_of
from easthaven.app.kinds import PUBLIC_KINDS
from easthaven.store.jobs import STATES

routes = Blueprint("jobs", __name__, description="Jobs whose ids you do not have at hand.")

_PATH = "/v1/jobs"


@routes.get(_PATH)
@routes.operation(
    "list_jobs", "unauthorized", "keys_not_set", "invalid_request", "store_unavailable"
)
@routes.query(JobListQuerySchema)
@routes.response(200, JobListSchema, example=JobListSchema().dump(JobList(examples.JOBS, None)))
def list_jobs(
    state: str | None, kind: str | None, limit: int, before: int | None
) -> tuple[JobList, dict[str, str]]:
    """List this key's jobs, the newest first"""
    shared = context()
    if not shared.settings.api_keys:
        raise Problem(
            "keys_not_set",
            "jobs are listed only where EASTHAVEN_API_KEYS is set: without keys, a job's id is "
            "all that protects it",
        )
    states, kinds = [state] if state else STATES, [kind] if kind else PUBLIC_KINDS
    page = page_of(shared.store, shared.caller.name, states, kinds, before, limit)
    query = {"state": state, "kind": kind, "limit": limit, "before": page.last}
    rest = f"{_PATH}?{urlencode({name: value for name, value in query.items() if value})}"
    return JobList(page.jobs, rest if page.last else None), NOT_TO_BE_CACHED
