"""The back end of a daily contest. docs/contests.md explains it."""

import os
import secrets
from datetime import UTC, datetime
from hashlib import sha256

import requests
from flask import Flask, Response, session

SERVICE, SECRET = os.environ["EASTHAVEN_URL"], os.environ["CONTEST_SECRET"]
KEY = {"Authorization": f"Bearer {os.environ['EASTHAVEN_API_KEY']}"}
app = Flask(__name__, static_url_path="")
app.config.update(SECRET_KEY=SECRET, SESSION_COOKIE_SAMESITE="Lax")


def todays_name() -> str:
    return sha256(f"{datetime.now(UTC):%Y-%m-%d} {SECRET}".encode()).hexdigest()


def list_games(**query: str) -> requests.Response:
    query["name"] = todays_name()
    return requests.get(f"{SERVICE}/v1/games", query, headers=KEY, timeout=30)


@app.before_request
def know_the_player() -> None:
    """The label comes with the page, so that two presses of Play are one player's."""
    session.permanent = True
    session.setdefault("player", f"guest-{secrets.token_hex(10)}")  # Use your own log-in here.


@app.get("/")
def page() -> Response:
    return app.send_static_file("index.html")


@app.post("/play")
def play() -> tuple[dict[str, object], int]:
    body = {"name": todays_name(), "player": session["player"], "rules": "open", "winnable": True}
    answer = requests.post(f"{SERVICE}/v1/games", json=body, headers=KEY, timeout=30)
    return answer.json() | {"service": SERVICE}, answer.status_code


@app.get("/attempt")
def attempt() -> tuple[dict[str, object], int]:
    answer = list_games(player=session["player"])
    return answer.json(), answer.status_code


@app.get("/standings")
def standings() -> tuple[dict[str, object], int]:
    answer = list_games(limit="10")
    return answer.json(), answer.status_code
