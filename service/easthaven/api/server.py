"""gunicorn's settings and worker: `gunicorn -c python:easthaven.api.server`."""

import json
import socket
import struct
import time
from concurrent.futures import Future
from contextlib import suppress
from typing import Any

from gunicorn.http.body import LengthReader
from gunicorn.http.errors import ParseException
from gunicorn.util import close_graceful
from gunicorn.workers.gthread import ThreadWorker

from easthaven.api.problems import MEDIA_TYPE, Problem
from easthaven.api.schemas.jobs import LONGEST_WAIT
from easthaven.config import Settings
from easthaven.logs import log_to_stderr

_SECONDS_TO_SEND_A_REQUEST = LONGEST_WAIT + 10
_LARGEST_DRAINED_BODY = 64 * 1024
_SEND_TIMEOUT = struct.pack("ll", 30, 0)
_settings = Settings.from_environment()

wsgi_app = "easthaven.api.factory:create_app()"
worker_class = "easthaven.api.server.Worker"
workers = _settings.api_processes
preload_app = True
# Threads are made as they are needed. There are enough that slow clients and waits leave most free.
threads = 1000
worker_connections = 2000
limit_request_line = 8190
keepalive = 30
graceful_timeout = 1
control_socket_disable = True
loglevel = "warning"


def on_starting(_: object) -> None:
    log_to_stderr(_settings.log_level)


def pre_request(_: object, request: Any) -> None:
    """gunicorn drops a connection whose body was left unread, and must say so in the answer."""
    reader = request.body.reader
    if not isinstance(reader, LengthReader) or reader.length > _LARGEST_DRAINED_BODY:
        request.force_close()


class Worker(ThreadWorker):  # type: ignore[misc]
    """gunicorn's threaded worker, which by itself waits for ever on a client that stalls."""

    def init_process(self) -> None:
        self._deadlines: dict[Any, float] = {}  # oldest first
        super().init_process()

    def enqueue_req(self, conn: Any) -> None:
        self._deadlines[conn] = time.monotonic() + _SECONDS_TO_SEND_A_REQUEST
        super().enqueue_req(conn)

    def handle(self, conn: Any) -> object:
        if not conn.initialized:
            conn.sock.setsockopt(socket.SOL_SOCKET, socket.SO_SNDTIMEO, _SEND_TIMEOUT)
        keep_open = super().handle(conn)
        if not keep_open:
            # This waits for the client, so it must not be left to the thread that serves them all.
            close_graceful(conn.sock)
        return keep_open

    def handle_error(
        self, req: object, client: socket.socket, addr: object, exc: Exception
    ) -> None:
        """gunicorn would answer in HTML, and log the request line, which may hold a secret."""
        if not isinstance(exc, ParseException):
            super().handle_error(req, client, addr, exc)
            return
        body = json.dumps(Problem("bad_http", str(exc)[:200]).as_dict())
        head = f"Connection: close\r\nContent-Type: {MEDIA_TYPE}\r\nContent-Length: {len(body)}"
        with suppress(OSError):
            client.sendall(f"HTTP/1.1 400 Bad Request\r\n{head}\r\n\r\n{body}".encode())

    def finish_request(self, conn: Any, fs: Future[object]) -> None:
        self._deadlines.pop(conn, None)
        if not fs.cancelled() and not fs.exception() and not fs.result():
            self.nr_conns -= 1
        else:
            super().finish_request(conn, fs)

    def murder_pending(self) -> None:
        super().murder_pending()
        while self._deadlines:
            conn, deadline = next(iter(self._deadlines.items()))
            if deadline > time.monotonic():
                break
            del self._deadlines[conn]
            # Ends a read that is stuck, and leaves an answer that is being sent alone.
            with suppress(OSError):
                conn.sock.shutdown(socket.SHUT_RD)
