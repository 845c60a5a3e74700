"""Whether the service is alive, and ready for jobs."""

from marshmallow import fields

from easthaven.api.http.context import context
from easthaven.api.http.fields import AnswerSchema
from easthaven.api.http.problems import Problem
from easthaven.api.http.routing import Blueprint
from easthaven.jobs.sweeper import is_swept
from easthaven.store.server import require_no_new_eviction

routes = Blueprint("operating", __name__, description="For whoever runs the service.")

_WELL = {"status": "ok"}


class HealthSchema(AnswerSchema):
    status = fields.String(required=True)


@routes.get("/healthz")
@routes.operation("get_health", security=[])
@routes.response(200, HealthSchema)
def get_health() -> dict[str, str]:
    """Check that the process serves"""
    return _WELL


@routes.get("/readyz")
@routes.operation("get_readiness", "store_unavailable", "no_worker", "no_sweeper", security=[])
@routes.response(200, HealthSchema)
def get_readiness() -> dict[str, str]:
    """Check that the store takes new jobs, and that they will be run"""
    jobs = context().all_jobs
    jobs.store.capacity.check()
    require_no_new_eviction(jobs.store.redis)
    if why := jobs.tasks.why_none_will_run():
        raise Problem("no_worker", f"Redis answers, but {why}")
    if not is_swept(jobs.store.redis):
        cause = "sweeps keep failing, so a dead worker's job would not be rescued: see the log"
        raise Problem("no_sweeper", cause)
    return _WELL
