"""The API's socket."""

import errno
import socket
import struct
import time

from easthaven import timeouts
from easthaven.config import SetupError

_SECONDS_TO_WAIT_FOR_A_READER = 30


def listen(host: str, port: int) -> socket.socket:
    """Opens the socket, so that we can give a plain error and keep the port through a restart."""
    listener = _bound(host, port)
    # Each connection inherits these, and so is closed if its client stops reading. The first, which
    # every system has, starts again whenever a buffer takes a little more.
    seconds = int(timeouts.seconds("FOR_A_READER", _SECONDS_TO_WAIT_FOR_A_READER))
    listener.setsockopt(socket.SOL_SOCKET, socket.SO_SNDTIMEO, struct.pack("ll", seconds, 0))
    if hasattr(socket, "TCP_USER_TIMEOUT"):
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, 1000 * seconds)
    return listener


def _bound(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    # A service that was killed a moment ago may still hold the port.
    deadline = time.monotonic() + 2
    while True:
        try:
            return socket.create_server((host, port), family=family, backlog=2048)
        except (OSError, TypeError) as fault:
            if getattr(fault, "errno", None) != errno.EADDRINUSE:
                raise SetupError(
                    f"cannot listen on {host!r}, port {port}: check --host and --port ({fault})"
                ) from None
            if time.monotonic() > deadline:
                raise SetupError(
                    f"port {port} is in use: stop what listens there, or choose another --port"
                ) from None
            time.sleep(0.1)
