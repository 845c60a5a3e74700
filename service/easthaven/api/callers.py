"""Who is calling: a key, or a client's address where there are no keys."""

from functools import lru_cache
from ipaddress import ip_address
from wsgiref.types import WSGIEnvironment

KEY_NAME = "easthaven.key"  # where in the WSGI environment the name of a valid key is left


def caller_in(environ: WSGIEnvironment) -> str:
    return environ.get(KEY_NAME) or _address(environ.get("REMOTE_ADDR", ""))


@lru_cache(maxsize=1024)
def _address(text: str) -> str:
    """It may have come from a header, and goes into keys and logs."""
    try:
        return str(ip_address(text.partition("%")[0]))
    except ValueError:
        return "unknown"
