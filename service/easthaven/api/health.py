"""Whether the service is alive, and ready for jobs."""

from flask import Response, jsonify
from marshmallow import Schema, fields

from easthaven.api.context import context
from easthaven.api.problems import Problem
from easthaven.api.routing import Blueprint

routes = Blueprint("operating", __name__, description="For whoever runs the service.")


class HealthSchema(Schema):
    status = fields.String(required=True, metadata={"examples": ["ok"]})


@routes.get("/healthz")
@routes.doc(operationId="get_health", security=[])
@routes.response(200, HealthSchema)
def get_health() -> Response:
    """Check that the process serves"""
    return jsonify(status="ok")


@routes.get("/readyz")
@routes.doc(operationId="get_readiness", security=[])
@routes.problems("store_unavailable", "no_worker")
@routes.response(200, HealthSchema)
def get_readiness() -> Response:
    """Check that Redis answers and a worker is alive"""
    if not context().store.tasks.live_workers():
        raise Problem("no_worker", "Redis answers, but no worker is alive")
    return jsonify(status="ok")
