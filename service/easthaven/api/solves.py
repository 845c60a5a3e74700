"""Solves, and the verdicts that they store."""

from typing import Any

from flask import Response, jsonify

from easthaven.api.context import context
from easthaven.api.deals import SEED_IN_PATH
from easthaven.api.jobs import add_job_routes
from easthaven.api.metrics import STORE_HITS
from easthaven.api.problems import Problem
from easthaven.api.routing import READS, Blueprint
from easthaven.api.schemas.fields import parsed
from easthaven.api.schemas.games import game_of
from easthaven.api.schemas.jobs import budget_of
from easthaven.api.schemas.solves import (
    SearchRequestSchema,
    SolveSchema,
    VerdictQuerySchema,
    VerdictSchema,
)
from easthaven.app import solves
from easthaven.rules.options import Rules
from easthaven.rules.seeds import deck_of, parse_seed
from easthaven.rules.table import Table
from easthaven.solver.verdict import UNWINNABLE, Verdict
from easthaven.store.jobs import Job

routes = Blueprint("solves", __name__, description="Whether a game can be won.")


def _submit(body: dict[str, Any]) -> Job:
    game, budget = game_of(body), budget_of(body)
    job = solves.submit(context().store, game, budget, context().settings.max_queued)
    if job.id is None:
        STORE_HITS.inc()
    return job


add_job_routes(
    routes,
    solves.KIND,
    summary="Ask whether a game can be won, with every card in view",
    submit=_submit,
    request_schema=SearchRequestSchema,
    example={"seed": "1", "rules": "open", "budget": 100_000},
    job_schema=SolveSchema,
)


@routes.get("/v1/verdicts/<path:seed>", parameters=SEED_IN_PATH)
@routes.doc(operationId="get_verdict")
@routes.problems(*READS, "store_unavailable")
@routes.arguments(VerdictQuerySchema, location="query")
@routes.response(200, VerdictSchema, example=Verdict(UNWINNABLE, None, 96, 0.001, True).as_dict())
def get_verdict(query: dict[str, Rules], seed: str) -> Response:
    """Get the stored verdict for a deal's start"""
    table = Table.from_deck(deck_of(parsed(parse_seed, seed, "seed")))
    verdict = context().store.verdicts.get(table, query["rules"])
    if verdict is None:
        raise Problem("not_found", f"seed {seed} has not been solved under {query['rules']}")
    STORE_HITS.inc()
    return jsonify(verdict.as_dict())
