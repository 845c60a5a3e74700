"""Rules and replays, which need no Redis."""

from typing import Any

from flask import Response, jsonify

from easthaven.api.routing import POSTS, Blueprint
from easthaven.api.schemas.games import CatalogueSchema, GameSchema, ReplaySchema, game_of
from easthaven.library import replay
from easthaven.rules.options import DEFAULT_PRESET, OPTIONS, PRESETS
from easthaven.solver.stuck import is_stuck

routes = Blueprint("games", __name__, description="The rules, and checking moves by them.")

_EXAMPLE: dict[str, Any] = {"seed": "1", "rules": "classic", "moves": ["2C-2", "deal"]}


@routes.get("/v1/rules")
@routes.doc(operationId="get_rules")
@routes.problems("unauthorized")
@routes.response(200, CatalogueSchema)
def get_rules() -> Response:
    """List the presets and options"""
    presets = {name: rules.as_dict() for name, rules in PRESETS.items()}
    return jsonify(default=DEFAULT_PRESET, presets=presets, options=OPTIONS)


@routes.post("/v1/replays")
@routes.doc(operationId="replay")
@routes.problems(*POSTS)
@routes.arguments(GameSchema, example=_EXAMPLE)
@routes.response(200, ReplaySchema, example=replay(**_EXAMPLE).as_dict())
def post_replay(body: dict[str, Any]) -> Response:
    """Check a list of moves

    Give exactly one of `seed` and `deck`. An illegal move is an answer, not an error. Nothing in
    the answer depends on a card that the player has not seen.
    """
    return jsonify(game_of(body).replay(is_stuck).as_dict())
