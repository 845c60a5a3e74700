"""gunicorn's settings and hooks: `gunicorn -c python:easthaven.runtime.gunicorn_config`."""

import gc
import logging
import os
import sys
from itertools import count
from typing import Any

from easthaven.api.http.request_metrics import TALLY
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
sendfile = False  # it would ignore the socket's timeout
# In memory where there is such a folder, so that a full disk cannot stop a process from starting.
worker_tmp_dir = "/dev/shm" if os.access("/dev/shm", os.W_OK) else None


def on_starting(_: object) -> None:
    log_to_stderr(_settings.log_level)
    TALLY.divide_among(workers)
    gc.freeze()  # A collection would make each process copy the memory that they share.
    # A client that has stopped reading is no fault of ours, and deserves no traceback.
    logging.getLogger("gunicorn.error").addFilter(
        lambda _: not isinstance(sys.exception(), TimeoutError | BlockingIOError)
    )


def pre_fork(server: Any, worker: Any) -> None:
    """Gives a new process a dead one's region of the tally, so that it goes on with its counts."""
    taken = {other.region for other in server.WORKERS.values()}
    worker.region = next(region for region in count() if region not in taken)


def post_worker_init(worker: Any) -> None:
    TALLY.count_in(worker.region)
    worker.deadlines = Deadlines()
    worker.deadlines.start()


def pre_request(worker: Any, request: Any) -> None:
    if request.method == "GET":  # No route reads its body, so its answer may take any time.
        worker.deadlines.lift()
    # A large body gets `Connection: close`, since gunicorn would not drain it if it were unread.
    headers = dict(request.headers)
    if (
        "TRANSFER-ENCODING" in headers
        or int(headers.get("CONTENT-LENGTH", 0)) > _LARGEST_DRAINED_BODY
    ):
        request.force_close()


def post_request(worker: Any, _: object) -> None:
    worker.deadlines.renew()  # gunicorn goes on to read whatever is left of the body.
