"""The page on which to play: static files that use only the public API."""

from flask import Blueprint, Response

routes = Blueprint("page", "easthaven", static_folder="web", static_url_path="/web")

_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)


@routes.get("/")
def get_page() -> Response:
    return routes.send_static_file("index.html")


@routes.after_request
def confine(response: Response) -> Response:
    response.headers["Content-Security-Policy"] = _POLICY
    response.headers["X-Content-Type-Options"] = "nosniff"
    response.headers["Referrer-Policy"] = "same-origin"
    return response
