"""What only the socket can tell of a client, or tell to it."""

import errno
import logging
import socket
import struct
from collections.abc import Callable, Iterator
from functools import partial

from flask import request

from easthaven.api.http.context import context
from easthaven.store import StoreError

log = logging.getLogger(__name__)


def watch_for_the_client() -> Callable[[], bool]:
    """Gives False once it has closed the connection, as a proxy does when its own client goes."""
    return partial(_is_there, request.environ.get("gunicorn.socket"))


def _is_there(client: socket.socket | None) -> bool:
    try:
        return client is None or bool(client.recv(1, socket.MSG_PEEK | socket.MSG_DONTWAIT))
    except BlockingIOError:
        return True
    except OSError:
        return False


def whole_or_broken_off(chunks: Iterator[bytes]) -> Iterator[bytes]:
    """Resets the connection unless all are sent, even if this process is killed.

    In HTTP/1.0, which nginx speaks to us unless told otherwise, a plain close is an answer's end.
    """
    client, shared = request.environ.get("gunicorn.socket"), context()
    if client is None:
        return chunks

    def reset_on_close(wanted: bool) -> None:
        client.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", wanted, 0))

    def guarded() -> Iterator[bytes]:
        reset_on_close(True)
        try:
            yield from chunks
        except Exception as fault:
            why = shared.describe(fault) if isinstance(fault, StoreError) else repr(fault)
            log.warning("an answer was broken off: %s", why)
            client.close()
            raise ConnectionResetError(errno.ECONNRESET, why) from None
        reset_on_close(False)

    return guarded()
