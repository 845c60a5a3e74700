"""Deals."""

from easthaven.analysis.choosing import ChosenDeal, DealRequest, random_seed
from easthaven.analysis.games import Deal, deal
from easthaven.analysis.grades import check_grade
from easthaven.api import examples
from easthaven.api.connection import watch_for_the_client
from easthaven.api.context import context
from easthaven.api.limits import room_for_a_deal_search
from easthaven.api.routing import POSTS, READS, Blueprint
from easthaven.api.schemas.deals import ChosenDealSchema, DealRequestSchema
from easthaven.api.schemas.fields import parsed
from easthaven.api.schemas.games import SEED_TEXT, DealSchema
from easthaven.app import deals
from easthaven.rules.seeds import parse_seed

routes = Blueprint("deals", __name__, description="Decks, by seed or chosen for you.")


def seed_in_path(example: str) -> list[dict[str, object]]:
    return [{"in": "path", "name": "seed", "schema": SEED_TEXT, "example": example}]


@routes.get("/v1/deals/<path:seed>", parameters=seed_in_path(examples.SEED))
@routes.operation("get_deal", *READS)
@routes.response(200, DealSchema, example=DealSchema().dump(examples.DEAL))
def get_deal(seed: str) -> tuple[Deal, dict[str, str]]:
    """Get the deck that a seed names, for ever"""
    audience = "private" if context().settings.api_keys else "public"
    headers = {"Cache-Control": f"{audience}, max-age=31536000, immutable"}
    if context().settings.cors_origins:
        headers["Vary"] = "Origin"  # flask-cors says so only to the origins that it allows
    return deal(parsed(parse_seed, seed, "seed")), headers


@routes.post("/v1/deals")
@routes.operation(
    "choose_deal", *POSTS, "queue_full", "too_busy", "store_unavailable", "deal_not_ready"
)
@routes.query()
@routes.arguments(DealRequestSchema(), example=examples.DEAL_REQUEST)
@routes.response(200, ChosenDealSchema, example=ChosenDealSchema().dump(examples.CHOSEN_DEAL))
def choose_deal(request: DealRequest) -> ChosenDeal:
    """Get a fresh deal, or a named one"""
    return deals.chosen(request, seed_for(request))


def seed_for(request: DealRequest) -> str:
    if not request.winnable and not request.name:
        return random_seed()
    # A name that is stored answers even if no new deal of its grade is to be had.
    if request.name and (seed := context().data.names.seed_of(request)):
        return seed
    parsed(lambda grade: check_grade(grade, request.rules), request.difficulty, "difficulty")
    with room_for_a_deal_search():
        return deals.new_seed(context().data, request, watch_for_the_client())
