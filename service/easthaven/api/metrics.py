"""Prometheus metrics: the API's own, summed over its processes, and the store's."""

from flask import Response
from prometheus_client import CollectorRegistry, generate_latest

from easthaven.api.request_metrics import RequestMetrics
from easthaven.api.routing import Blueprint
from easthaven.api.store_metrics import StoreMetrics

routes = Blueprint("metrics", __name__, description="For Prometheus.")

_REGISTRY = CollectorRegistry()
_REGISTRY.register(RequestMetrics())
_REGISTRY.register(StoreMetrics())


@routes.get("/metrics")
@routes.operation("get_metrics", "unauthorized")
@routes.response(
    200, {"type": "string"}, content_type="text/plain", example="easthaven_store_up 1.0\n"
)
def get_metrics() -> Response:
    """Get the metrics as Prometheus text"""
    return Response(
        generate_latest(_REGISTRY), content_type="text/plain; version=0.0.4; charset=utf-8"
    )
