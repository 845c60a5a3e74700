"""gunicorn's threaded worker, with the three things for which it has no setting or hook.

It waits for ever on a client that stalls, it waits for a closing client in the thread that serves
them all, and it answers bad HTTP in HTML. `tests/service/test_gunicorn.py` tests the behaviour
that this relies on.
"""

import math
import socket
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from gunicorn.http.errors import ParseException
from gunicorn.util import close_graceful
from gunicorn.workers.gthread import ThreadWorker

from easthaven import timeouts
from easthaven.api.http.request_log import answer_bad_http
from easthaven.api.resources.jobs import LONGEST_WAIT


class Deadlines(threading.Thread):
    """Ends any read of a request that takes too long."""

    def __init__(self) -> None:
        super().__init__(daemon=True)
        self.seconds = timeouts.seconds("FOR_A_REQUEST", LONGEST_WAIT + 10)
        self._ends: dict[socket.socket, float] = {}
        self._of_this_thread = threading.local()

    @contextmanager
    def watching(self, client: socket.socket) -> Iterator[None]:
        self._of_this_thread.client = client
        self.renew()
        try:
            yield
        finally:
            del self._ends[client]

    def renew(self) -> None:
        self._ends[self._of_this_thread.client] = time.monotonic() + self.seconds

    def lift(self) -> None:
        """Ending the read would make a client that waits for its answer look gone."""
        self._ends[self._of_this_thread.client] = math.inf

    def run(self) -> None:
        while True:
            time.sleep(min(1, self.seconds))
            for client, end in self._ends.copy().items():
                if time.monotonic() > end:
                    _stop_reading(client)


class Worker(ThreadWorker):  # type: ignore[misc]
    deadlines: Deadlines  # the `post_worker_init` hook starts one in each process

    def handle(self, conn: Any) -> object:
        with self.deadlines.watching(conn.sock):
            keep_open = super().handle(conn)
        if not keep_open:
            # gunicorn closes the connection after this, and then has nothing left to wait for.
            with suppress(OSError):
                close_graceful(conn.sock.dup())
            _stop_reading(conn.sock)
        return keep_open

    def handle_error(
        self, req: object, client: socket.socket, addr: object, exc: Exception
    ) -> None:
        if isinstance(exc, ParseException):
            # gunicorn's own log line would have the address, which may hold a secret.
            with suppress(OSError):
                client.sendall(answer_bad_http(str(exc)))
        else:
            super().handle_error(req, client, addr, exc)


def _stop_reading(client: socket.socket) -> None:
    """Ends the reading of a request, and leaves any answer that is being sent alone."""
    with suppress(OSError):
        client.shutdown(socket.SHUT_RD)
