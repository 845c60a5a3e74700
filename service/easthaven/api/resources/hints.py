"""Hints, which need no Redis."""

from typing import NamedTuple

from easthaven.analysis.games import Hint, deal, hint
from easthaven.api.http.fields import Parsed, RequestSchema, schema_for
from easthaven.api.http.limits import slot_for_a_costly_check
from easthaven.api.http.routing import POSTS, Blueprint
from easthaven.api.http.vocabularies import ref
from easthaven.api.resources.game_schemas import EXAMPLE_SEED
from easthaven.api.resources.rules import DEFAULT_RULES, rules_field
from easthaven.reading.tables import parse_position
from easthaven.rules.options import Rules
from easthaven.rules.table import Position

routes = Blueprint("hints", __name__, description="Advice from a player that cannot peek.")


class HintRequest(NamedTuple):
    position: Position
    rules: Rules


class HintRequestSchema(RequestSchema):
    position = Parsed(parse_position, "As in an answer.", ref("Position"), required=True)
    rules = rules_field()

    def build(self, position: Position, rules: Rules = DEFAULT_RULES) -> HintRequest:
        return HintRequest(position, rules)


HintSchema = schema_for(
    Hint,
    moves="Up to the first new card, or to the win.",
    odds="The fair player's chance of a win. It is 1 or 0 only where the result is sure.",
)

_EXAMPLE_REQUEST = {"position": deal(EXAMPLE_SEED).position, "rules": "classic"}


@routes.post("/v1/hints")
@routes.operation("hint", *POSTS, "too_busy")
@routes.query()
@routes.arguments(HintRequestSchema(), example=_EXAMPLE_REQUEST)
@routes.response(200, HintSchema)
def post_hint(request: HintRequest) -> Hint:
    """Get the fair player's next line

    It is empty only if the game is won, or the player sees no way to a new card or to a win.
    """
    return hint(request.position, request.rules, slot_for_a_costly_check)
