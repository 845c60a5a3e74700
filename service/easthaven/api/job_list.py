"""An app's own jobs."""

from urllib.parse import urlencode

from easthaven.api import examples
from easthaven.api.access import require_keys
from easthaven.api.context import context
from easthaven.api.problems import NOT_TO_BE_CACHED
from easthaven.api.routing import Blueprint
from easthaven.api.schemas.job_list import JobList, JobListQuerySchema, JobListSchema
from easthaven.app.job_lists import listed
from easthaven.app.kinds import KINDS, PUBLIC_KINDS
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
    """List this app's jobs, the newest first"""
    require_keys("jobs are listed", "a job's id is all that protects it")
    states = [state] if state else STATES
    kinds = [KINDS[name] for name in ([kind] if kind else PUBLIC_KINDS)]
    page = context().data.page_of_jobs(states, kinds, before, limit)
    query = {"state": state, "kind": kind, "limit": limit, "before": page.last}
    rest = f"{_PATH}?{urlencode({name: value for name, value in query.items() if value})}"
    return JobList(list(map(listed, page.jobs)), rest if page.last else None), NOT_TO_BE_CACHED
