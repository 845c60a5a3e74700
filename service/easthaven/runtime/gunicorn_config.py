"""gunicorn's settings and hooks: `gunicorn -c python:easthaven.runtime.gunicorn_config`."""

from typing import Any

from easthaven.config import Settings
from easthaven.logs import log_to_stderr
from easthaven.runtime.gunicorn_worker import Deadlines

_LARGEST_DRAINED_BODY = 64 * 1024
_settings = Settings.from_environment()

wsgi_app = "easthaven.api.factory:create_app()"
worker_class = "easthaven.runtime.gunicorn_worker.Worker"
workers = _settings.api_processes
preload_app = True
# Threads are made as they are needed. There are enough that slow clients and waits leave most free.
threads = 2000
worker_connections = 4000
limit_request_line = 8190
keepalive = 30
graceful_timeout = 1
control_socket_disable = True
loglevel = "warning"


def on_starting(_: object) -> None:
    log_to_stderr(_settings.log_level)


def post_worker_init(worker: Any) -> None:
    worker.deadlines = Deadlines()
    worker.deadlines.start()


def pre_request(_: object, request: Any) -> None:
    """gunicorn drops a connection whose body was left unread, and must say so in the answer."""
    headers = dict(request.headers)
    if (
        "TRANSFER-ENCODING" in headers
        or int(headers.get("CONTENT-LENGTH", 0)) > _LARGEST_DRAINED_BODY
    ):
        request.force_close()
