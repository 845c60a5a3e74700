"""The back end of a daily contest. docs/contests.md explains it."""

import os
import secrets
import threading
from collections import Counter
from datetime import UTC, date, datetime, timedelta
from hashlib import sha256
from typing import Any

import requests
from flask import Flask, Response, session

SERVICE, SECRET = os.environ["EASTHAVEN_URL"], os.environ["CONTEST_SECRET"]
KEY = {"Authorization": f"Bearer {os.environ['EASTHAVEN_API_KEY']}"}
app = Flask(__name__, static_url_path="")
app.config.update(SECRET_KEY=SECRET, SESSION_COOKIE_SAMESITE="Lax")

# Keep these two in your own database.
games: dict[str, dict[str, Any]] = {}
feed = "/v1/games?order=changed&limit=200"
reading_the_feed = threading.Lock()


def today() -> date:
    return datetime.now(UTC).date()


def name_of(day: date) -> str:
    return sha256(f"{day} {SECRET}".encode()).hexdigest()


def ask(method: str, path: str, **options: Any) -> dict[str, Any]:
    answer = requests.request(method, SERVICE + path, headers=KEY, timeout=30, **options)
    answer.raise_for_status()
    return dict(answer.json())


@app.errorhandler(requests.RequestException)
def explain(error: requests.RequestException) -> tuple[dict[str, str], int]:
    answer = error.response
    if answer is None or answer.status_code >= 500:
        app.logger.warning("%s", answer.text if answer is not None else type(error).__name__)
        return {"detail": "the game service is down"}, 503
    return answer.json(), answer.status_code


@app.before_request
def know_the_player() -> None:
    """The label comes with the page, so that two presses of Play are one player's."""
    session.permanent = True
    session.setdefault("player", f"guest-{secrets.token_hex(10)}")  # Use your own log-in here.


@app.get("/")
def page() -> Response:
    return app.send_static_file("index.html")


@app.post("/play")
def play() -> dict[str, Any]:
    day = today()
    body = {"name": name_of(day), "player": session["player"], "rules": "open", "winnable": True}
    body |= {"tag": str(day), "closes": f"{day + timedelta(days=1)}T00:00:00Z"}
    return ask("POST", "/v1/games", json=body) | {"service": SERVICE}


@app.get("/attempt")
def attempt() -> dict[str, Any]:
    return ask("GET", "/v1/games", params={"name": name_of(today()), "player": session["player"]})


@app.get("/standings")
def standings() -> dict[str, Any]:
    return ask("GET", "/v1/games", params={"name": name_of(today()), "limit": 10})


@app.get("/week")
def week() -> list[tuple[str, int]]:
    """Gives the ten players who have brought most cards home in the last seven days."""
    global feed
    days = {str(today() - timedelta(days=ago)) for ago in range(7)}
    home = Counter[str]()
    with reading_the_feed:
        while (changes := ask("GET", feed))["games"]:
            games.update((game["id"], game) for game in changes["games"])
            feed = changes["next"]
        for game in games.values():
            if game["tag"] in days:
                home[game["player"]] += game["home"]
    return home.most_common(10)
