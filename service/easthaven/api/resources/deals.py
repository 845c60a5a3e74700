"""Deals, by their seed or chosen for the caller."""

from typing import Any

from marshmallow import ValidationError, fields

from easthaven import timeouts
from easthaven.analysis.deals import ChosenDeal, DealRequest, DealSearch, random_seed
from easthaven.analysis.ease import check_grade
from easthaven.analysis.games import Deal, deal
from easthaven.api.http.context import context
from easthaven.api.http.fields import Parsed, RequestSchema, Word, about, flag, one_of, parsed
from easthaven.api.http.idempotency import REPLAYED_IN_THE_DOCUMENT, once
from easthaven.api.http.limits import slot_for_a_deal_search
from easthaven.api.http.problems import Problem
from easthaven.api.http.routing import POSTS, READS, Blueprint
from easthaven.api.http.sockets import watch_for_the_client
from easthaven.api.resources.game_schemas import EXAMPLE_SEED, SEED_TEXT, DealSchema
from easthaven.api.resources.rules import DEFAULT_RULES, RulesSchema, rules_field
from easthaven.jobs.searches import SECONDS_TO_FIND_A_DEAL, FindDealJob
from easthaven.rules.errors import InvalidInput
from easthaven.rules.options import Rules
from easthaven.rules.seeds import PLAIN_SEED, PLAIN_SPELLING, parse_seed
from easthaven.store.receipts import Receipt

routes = Blueprint("deals", __name__, description="Decks, by seed or chosen for you.")

PROBLEMS_OF_CHOOSING = (
    "key_reused",
    "queue_full",
    "over_quota",
    "too_busy",
    "store_unavailable",
    "deal_not_ready",
)


def parse_name(value: object) -> str:
    if not isinstance(value, str) or not PLAIN_SEED.fullmatch(value):
        raise InvalidInput(f"must be a string of {PLAIN_SPELLING}")  # and it may hold a secret
    return value


class DealRequestSchema(RequestSchema):
    rules = rules_field()
    winnable = flag(
        "True for a proven win. False, the default, gives any deal, and not a lost one."
    )
    difficulty = one_of("Difficulty", "Implies `winnable`.")
    name = Parsed(
        parse_name,
        "With the same other fields, a name gives the same deal for good.",
        {"type": "string", "pattern": f"^{PLAIN_SEED.pattern}$"},
    )

    def build(
        self,
        rules: Rules = DEFAULT_RULES,
        winnable: bool | None = None,
        difficulty: str | None = None,
        name: str | None = None,
    ) -> Any:
        if difficulty and winnable is False:
            message = "cannot be false: a deal with a difficulty is winnable"
            raise ValidationError({"winnable": [message]})
        return DealRequest(rules, bool(winnable or difficulty), difficulty, name)


class ChosenDealSchema(DealSchema):
    rules = fields.Nested(RulesSchema, required=True)
    winnable = fields.Boolean(allow_none=True, **about("Null if it was not checked."))
    difficulty = Word("Difficulty", allow_none=True)
    name = fields.String(required=True, allow_none=True)


_EXAMPLE_REQUEST = {"rules": "open", "winnable": True, "name": "2027-01-01"}


def seed_in_path(example: str) -> list[dict[str, object]]:
    return [{"in": "path", "name": "seed", "schema": SEED_TEXT, "example": example}]


@routes.get("/v1/deals/<path:seed>", parameters=seed_in_path(EXAMPLE_SEED))
@routes.operation("get_deal", *READS)
@routes.response(200, DealSchema)
def get_deal(seed: str) -> tuple[Deal, dict[str, str]]:
    """Get the deck that a seed names, for ever"""
    audience = "private" if context().settings.api_keys else "public"
    headers = {"Cache-Control": f"{audience}, max-age=31536000, immutable"}
    if context().settings.cors_origins:
        headers["Vary"] = "Origin"  # flask-cors says so only to the origins that it allows
    return deal(parsed(parse_seed, seed, "seed")), headers


@routes.post("/v1/deals")
@routes.operation("choose_deal", *POSTS, *PROBLEMS_OF_CHOOSING)
@routes.query()
@routes.arguments(DealRequestSchema(), example=_EXAMPLE_REQUEST)
@routes.idempotency_key()
@routes.response(200, ChosenDealSchema, headers=REPLAYED_IN_THE_DOCUMENT)
def choose_deal(request: DealRequest, idempotency_key: str | None) -> ChosenDeal:
    """Get a fresh deal, or a named one"""

    def choose(receipt: Receipt) -> str:
        seed = seed_for(request)
        if receipt.key:  # A plain deal needs no Redis otherwise.
            context().app.receipts.keep(receipt, seed)
        return seed

    seed = once(idempotency_key, choose, lambda receipt: receipt.made)
    asked: dict[str, Any] = vars(request) | {"winnable": request.winnable or None}
    return ChosenDeal(**vars(deal(seed)), **asked)


def seed_for(request: DealRequest) -> str:
    if not request.winnable and not request.name:
        return random_seed()
    # A name that is stored answers even if no new deal of its grade is to be had.
    if request.name and (seed := context().app.names.seed_of(request)):
        return seed
    parsed(lambda grade: check_grade(grade, request.rules), request.difficulty, "difficulty")
    with slot_for_a_deal_search():
        seed = _winnable_seed(request) if request.winnable else random_seed()
    return context().app.names.claim(request, seed) if request.name else seed


def _winnable_seed(request: DealRequest) -> str:
    jobs = context().app.jobs
    job = jobs.submit(FindDealJob, DealSearch(request.rules, request.difficulty))
    seconds = timeouts.seconds("TO_FIND", SECONDS_TO_FIND_A_DEAL)
    job = jobs.wait(job, seconds, watch_for_the_client()) or job
    if job.result is None:
        jobs.cancel(job)
        cause = jobs.why_none_will_run() or "no such deal was found in time"
        raise Problem("deal_not_ready", f"{cause}; it is safe to ask again")
    return job.result.seed
