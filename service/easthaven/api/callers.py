"""Who is calling: an app, or a client's address where there are no keys."""

from functools import lru_cache
from ipaddress import ip_address
from wsgiref.types import WSGIEnvironment

# Where in the WSGI environment these are left, once a request's key or token has been checked.
APP, CALLER = "easthaven.app", "easthaven.caller"


def caller_in(environ: WSGIEnvironment) -> str:
    return environ.get(CALLER) or _address(environ.get("REMOTE_ADDR", ""))


@lru_cache(maxsize=1024)
def _address(text: str) -> str:
    """It may have come from a header, and goes into keys and logs."""
    try:
        return str(ip_address(text.partition("%")[0]))
    except ValueError:
        return "unknown"
