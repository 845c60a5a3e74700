"""Replays, which check a list of moves."""

from marshmallow import fields

from easthaven.analysis.games import GameRequest, replay
from easthaven.api.http.fields import AnswerSchema, Strings, Word, about
from easthaven.api.http.limits import slot_for_a_costly_check
from easthaven.api.http.problems import MoveErrorSchema
from easthaven.api.http.routing import POSTS, Blueprint
from easthaven.api.resources.game_schemas import EXAMPLE_SEED, GameSchema, PositionSchema
from easthaven.api.resources.rules import TAG, RulesSchema
from easthaven.rules.game import Replay

routes = Blueprint(TAG, __name__, description="The rules, and checking moves by them.")

_EXAMPLE = {"seed": EXAMPLE_SEED, "rules": "classic", "moves": ["2C-2", "deal"]}


class ReplaySchema(AnswerSchema):
    valid = fields.Boolean(**about("Whether every move was legal."))
    applied = fields.Integer(**about("How many moves were made, undos included."))
    undos = fields.Integer(**about("How many of those were `undo`."))
    status = Word("GameStatus")
    rules = fields.Nested(RulesSchema, required=True)
    error = fields.Nested(MoveErrorSchema, required=True, allow_none=True)
    position = fields.Nested(PositionSchema, required=True)
    legal_moves = Strings()


@routes.post("/v1/replays")
@routes.operation("replay", *POSTS, "too_busy")
@routes.query()
@routes.arguments(GameSchema(), example=_EXAMPLE)
@routes.response(200, ReplaySchema)
def post_replay(request: GameRequest) -> Replay:
    """Check a list of moves

    Give exactly one of `seed`, `deck` and `table`. An illegal move is an answer, not an error.
    Nothing in the answer depends on a card that the player has not seen.
    """
    return replay(request.game(), slot_for_a_costly_check)
