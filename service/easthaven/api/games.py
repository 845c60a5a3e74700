"""Rules and replays, which need no Redis."""

from dataclasses import replace

from easthaven.analysis import games
from easthaven.analysis.grades import DIFFICULTIES, grades_under
from easthaven.analysis.requests import GameRequest
from easthaven.api import examples
from easthaven.api.access import open_to_a_token
from easthaven.api.context import context
from easthaven.api.limits import room_for_a_costly_check
from easthaven.api.routing import POSTS, Blueprint
from easthaven.api.schemas.games import GameSchema, ReplaySchema
from easthaven.api.schemas.rules import Catalogue, CatalogueSchema, FewerGrades
from easthaven.config import Settings
from easthaven.rules.game import Replay
from easthaven.rules.options import ALL_RULES, DEFAULT_PRESET, OPTIONS, PRESETS

routes = Blueprint("games", __name__, description="The rules, and checking moves by them.")

_MISSING_GRADES = [
    FewerGrades(rules, grades, [grade for grade in DIFFICULTIES if grade not in grades])
    for rules in ALL_RULES
    if (grades := grades_under(rules)) != DIFFICULTIES
]
_CATALOGUE = Catalogue(
    DEFAULT_PRESET, PRESETS, OPTIONS, DIFFICULTIES, _MISSING_GRADES, Settings.max_budget
)


@routes.get("/v1/rules")
@open_to_a_token
@routes.operation("get_rules", "unauthorized", "store_unavailable")
@routes.response(200, CatalogueSchema, example=CatalogueSchema().dump(_CATALOGUE))
def get_rules() -> Catalogue:
    """List the presets, options and grades, and the largest budget"""
    return replace(_CATALOGUE, max_budget=context().settings.max_budget)


@routes.post("/v1/replays")
@routes.operation("replay", *POSTS, "too_busy")
@routes.query()
@routes.arguments(GameSchema(), example=examples.REPLAY_REQUEST)
@routes.response(200, ReplaySchema, example=ReplaySchema().dump(examples.REPLAY))
def post_replay(request: GameRequest) -> Replay:
    """Check a list of moves

    Give exactly one of `seed`, `deck` and `table`. An illegal move is an answer, not an error.
    Nothing in the answer depends on a card that the player has not seen.
    """
    return games.replay(request.game(), room_for_a_costly_check)
