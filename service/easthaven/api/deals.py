"""Deals."""

from typing import Any

from flask import Response, jsonify
from marshmallow import ValidationError

from easthaven.api.context import context
from easthaven.api.jobs import waited_for
from easthaven.api.routing import POSTS, READS, Blueprint
from easthaven.api.schemas.deals import ChosenDealSchema, WishSchema
from easthaven.api.schemas.fields import SEED_TEXT, parsed
from easthaven.api.schemas.games import DealSchema
from easthaven.app import deals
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
    if context().settings.cors_origins:
        response.vary.add("Origin")  # flask-cors says so only to the origins that it allows
    return response


@routes.post("/v1/deals")
@routes.doc(operationId="choose_deal")
@routes.problems(*POSTS, "queue_full", "store_unavailable", "deal_not_ready")
@routes.arguments(WishSchema, example={"rules": "open", "winnable": True, "name": "2027-01-01"})
@routes.response(200, ChosenDealSchema)
def choose_deal(body: dict[str, Any]) -> Response:
    """Get a fresh deal, or a named one"""
    difficulty = body["difficulty"]
    if difficulty and body["winnable"] is False:
        raise ValidationError(
            {"winnable": ["cannot be false: a deal with a difficulty is winnable"]}
        )
    wish = deals.Wish(body["rules"], bool(body["winnable"] or difficulty), difficulty, body["name"])
    if wish.winnable or wish.name:
        seed = deals.choose(context().store, wish, context().settings.max_queued, waited_for)
    else:
        seed = deals.random_seed()
    asked = vars(wish) | {"rules": wish.rules.as_dict(), "winnable": wish.winnable or None}
    return jsonify(deal(seed).as_dict() | asked)
