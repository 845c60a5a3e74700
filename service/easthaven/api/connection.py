"""What the socket tells of a client."""

import socket

from flask import request


def client_is_there() -> bool:
    """False once it has closed the connection, as a proxy does when its own client goes."""
    client = request.environ.get("gunicorn.socket")
    try:
        return client is None or bool(client.recv(1, socket.MSG_PEEK | socket.MSG_DONTWAIT))
    except BlockingIOError:
        return True
    except OSError:
        return False
