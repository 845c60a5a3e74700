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


@app.get("/")
def page() -> Response:
    return app.send_static_file("index.html")


@app.post("/play")
def play() -> tuple[dict[str, object], int]:
    session.permanent = True
    player = session.setdefault("player", f"guest-{secrets.token_hex(3)}")  # use your log-in here
    body = {"name": todays_name(), "player": player, "rules": "open", "winnable": True}
    answer = requests.post(f"{SERVICE}/v1/games", json=body, headers=KEY, timeout=30)
    return answer.json() | {"service": SERVICE}, answer.status_code


@app.get("/standings")
def standings() -> tuple[dict[str, object], int]:
    answer = requests.get(f"{SERVICE}/v1/games", {"name": todays_name()}, headers=KEY, timeout=30)
    return answer.json(), answer.status_code
