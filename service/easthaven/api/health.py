"""Whether the service is alive, and ready for jobs."""

from marshmallow import fields

from easthaven.api.context import context
from easthaven.api.problems import Problem
from easthaven.api.routing import Blueprint
from easthaven.api.schemas.base import Answer

routes = Blueprint("operating", __name__, description="For whoever runs the service.")

_WELL = {"status": "ok"}


class HealthSchema(Answer):
    status = fields.String(required=True)


@routes.get("/healthz")
@routes.operation("get_health", security=[])
@routes.response(200, HealthSchema, example=_WELL)
def get_health() -> dict[str, str]:
    """Check that the process serves"""
    return _WELL


@routes.get("/readyz")
@routes.operation("get_readiness", "store_unavailable", "no_worker", security=[])
@routes.response(200, HealthSchema, example=_WELL)
def get_readiness() -> dict[str, str]:
    """Check that the store takes new jobs and a worker is alive"""
    context().whole_store.room.check()
    if why := context().whole_store.tasks.why_none_will_run():
        raise Problem("no_worker", f"Redis answers, but {why}")
    return _WELL
