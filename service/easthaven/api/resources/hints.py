"""Hints, which need no Redis."""

from typing import NamedTuple

from marshmallow import fields

from easthaven.analysis.games import Hint, hint
from easthaven.api.http.fields import AnswerSchema, Parsed, RequestSchema, Strings, about
from easthaven.api.http.limits import slot_for_a_costly_check
from easthaven.api.http.routing import POSTS, Blueprint
from easthaven.api.http.vocabularies import ref
from easthaven.api.resources.deals import EXAMPLE_DEAL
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


class HintSchema(AnswerSchema):
    moves = Strings("Up to the first new card, or to the win.")
    odds = fields.Float(
        **about("The fair player's chance of a win. It is 1 or 0 only where the result is sure.")
    )
    player_version = fields.String(required=True)


_EXAMPLE_REQUEST = {"position": EXAMPLE_DEAL.position, "rules": "classic"}
_EXAMPLE = hint(EXAMPLE_DEAL.position, DEFAULT_RULES)


@routes.post("/v1/hints")
@routes.operation("hint", *POSTS, "too_busy")
@routes.query()
@routes.arguments(HintRequestSchema(), example=_EXAMPLE_REQUEST)
@routes.response(200, HintSchema, example=HintSchema().dump(_EXAMPLE))
def post_hint(request: HintRequest) -> Hint:
    """Get the fair player's next line

    It is empty only if the game is won, or the player sees no way to a new card or to a win.
    """
    return hint(request.position, request.rules, slot_for_a_costly_check)
