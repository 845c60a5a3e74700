"""A token opens one held game. It holds that game's id, so nothing need list the tokens."""

import re
import secrets

from easthaven.store import Store
from easthaven.store.game_lists import ID_LENGTH
from easthaven.store.games import Stored
from easthaven.store.keys import short_digest

_TOKEN = re.compile(f"game-([0-9a-f]{{{ID_LENGTH}}})-[0-9a-f]{{32}}")


def new_token(game_id: str) -> str:
    return f"game-{game_id}-{secrets.token_hex(16)}"


def game_id_in(token: str) -> str | None:
    """None unless it has the form of a token."""
    match = _TOKEN.fullmatch(token)
    return match[1] if match else None


def opened_by(store: Store, token: str) -> Stored | None:
    stored = store.games.get(game_id_in(token) or "")
    return stored if stored and store.games.has_token(stored, short_digest(token)) else None
