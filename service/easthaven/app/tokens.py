"""A token opens one held game. It holds that game's id, so nothing need list the tokens."""

import re
import secrets

from easthaven.store.game_lists import ID_LENGTH

_TOKEN = re.compile(f"game-([0-9a-f]{{{ID_LENGTH}}})-[0-9a-f]{{32}}")


def new_token(game_id: str) -> str:
    return f"game-{game_id}-{secrets.token_hex(16)}"


def game_id_in(token: str) -> str | None:
    """None unless it has the form of a token."""
    match = _TOKEN.fullmatch(token)
    return match[1] if match else None
