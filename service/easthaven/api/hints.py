"""Hints, which need no Redis."""

from typing import Any

from flask import Response, jsonify

from easthaven.api.routing import POSTS, Blueprint
from easthaven.api.schemas.hints import HintRequestSchema, HintSchema
from easthaven.library import deal
from easthaven.player.hints import PLAYER_VERSION, hint

routes = Blueprint("hints", __name__, description="Advice from a player that cannot peek.")


@routes.post("/v1/hints")
@routes.doc(operationId="hint")
@routes.problems(*POSTS)
@routes.arguments(HintRequestSchema, example={"position": deal("1").position, "rules": "classic"})
@routes.response(200, HintSchema, example={"moves": ["2C-2"], "player_version": PLAYER_VERSION})
def post_hint(body: dict[str, Any]) -> Response:
    """Get the fair player's next line

    It is empty only if the game is won, or the stock is gone and the player sees no way to turn a
    card or to win.
    """
    return jsonify(moves=hint(body["position"], body["rules"]), player_version=PLAYER_VERSION)
