"""Deals."""

from flask import Response, jsonify

from easthaven.api.context import context
from easthaven.api.routing import READS, Blueprint
from easthaven.api.schemas.fields import SEED_TEXT, parsed
from easthaven.api.schemas.games import DealSchema
from easthaven.library import deal
from easthaven.rules.seeds import parse_seed

routes = Blueprint("deals", __name__, description="Decks, by seed or chosen for you.")

SEED_IN_PATH = [{"in": "path", "name": "seed", "schema": SEED_TEXT, "example": "1"}]


@routes.get("/v1/deals/<path:seed>", parameters=SEED_IN_PATH)
@routes.doc(operationId="get_deal")
@routes.problems(*READS)
@routes.response(200, DealSchema, example=deal("1").as_dict())
def get_deal(seed: str) -> Response:
    """Get the deck that a seed names, for ever"""
    response = jsonify(deal(parsed(parse_seed, seed, "seed")).as_dict())
    audience = "private" if context().settings.api_keys else "public"
    response.headers["Cache-Control"] = f"{audience}, max-age=31536000, immutable"
    return response
