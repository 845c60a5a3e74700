"""Hints, which need no Redis."""

from easthaven.analysis.games import Hint, hint
from easthaven.api import examples
from easthaven.api.limits import room_for_a_costly_check
from easthaven.api.routing import POSTS, Blueprint
from easthaven.api.schemas.hints import HintRequest, HintRequestSchema, HintSchema

routes = Blueprint("hints", __name__, description="Advice from a player that cannot peek.")


@routes.post("/v1/hints")
@routes.operation("hint", *POSTS, "too_busy")
@routes.query()
@routes.arguments(HintRequestSchema(), example=examples.HINT_REQUEST)
@routes.response(200, HintSchema, example=HintSchema().dump(examples.HINT))
def post_hint(request: HintRequest) -> Hint:
    """Get the fair player's next line

    It is empty only if the game is won, or the stock is gone and the player sees no way to turn a
    card or to win.
    """
    return hint(request.position, request.rules, room_for_a_costly_check)
