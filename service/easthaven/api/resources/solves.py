"""Solves, and the verdicts that they store."""

from marshmallow import fields

from easthaven.analysis.games import SearchRequest
from easthaven.api.http.context import context
from easthaven.api.http.fields import (
    TEXT,
    Parsed,
    RequestSchema,
    Word,
    about,
    parsed,
    schema_for,
)
from easthaven.api.http.problems import Problem
from easthaven.api.http.request_metrics import count_store_hit
from easthaven.api.http.routing import READS, Blueprint
from easthaven.api.resources.deals import seed_in_path
from easthaven.api.resources.jobs import (
    JobErrorSchema,
    JobSchema,
    SearchRequestSchema,
    StoredAnswer,
    add_job_routes,
)
from easthaven.api.resources.rules import DEFAULT_RULES
from easthaven.jobs.records import DONE, Job, timestamp
from easthaven.jobs.searches import SolveJob
from easthaven.rules.options import Rules, parse_rules
from easthaven.rules.seeds import parse_seed, start_of
from easthaven.solver.verdict import Verdict
from easthaven.store.receipts import Receipt

SolveResultSchema = schema_for(
    Verdict,
    "SolveResult",
    verdict=Word("VerdictKind"),
    solution="To play after the request's `moves`.",
    positions="How many were searched.",
    cached="Whether it was stored already.",
    solver="The solver's version.",
)


class SolveSchema(JobSchema):
    """A solve's job, or a stored answer, which has no id, state or error of its own."""

    id = fields.String(allow_none=True, dump_default=None, **about("Null if no job was needed."))
    state = Word("JobState", dump_default=DONE)
    result = fields.Nested(SolveResultSchema, required=True, allow_none=True)
    error = fields.Nested(
        JobErrorSchema, allow_none=True, dump_default=None, **about("If the job has failed.")
    )


class VerdictQuerySchema(RequestSchema):
    rules = Parsed(
        parse_rules,
        "A preset, `classic` by default, or options as in `space=any,move=runs`.",
        TEXT,
        allow_none=False,
        example="classic",
    )

    def build(self, rules: Rules = DEFAULT_RULES) -> dict[str, Rules]:
        return {"rules": rules}


# Not the README's seed, whose verdict may be stored already and would make no job to read.
_EXAMPLE_SEED = "example"

routes = Blueprint("solves", __name__, description="Whether a game can be won.")


def _submit(asked: SearchRequest, receipt: Receipt) -> Job[SearchRequest, Verdict] | StoredAnswer:
    (table, request), app = asked.played_out(), context().app
    stored = app.verdicts.get(table, request.rules)
    if not stored or not stored.answers(request.budget):
        return app.jobs.submit(SolveJob, request, receipt)
    app.receipts.keep(receipt)
    count_store_hit()
    return StoredAnswer(timestamp(), request, stored)


add_job_routes(
    routes,
    SolveJob,
    summary="Ask whether a game can be won, with every card in view",
    submit=_submit,
    request_schema=SearchRequestSchema(),
    job_schema=SolveSchema(),
    example={"seed": _EXAMPLE_SEED, "rules": "classic"},
)


@routes.get("/v1/verdicts/<path:seed>", parameters=seed_in_path(_EXAMPLE_SEED))
@routes.operation("get_verdict", *READS, "store_unavailable")
@routes.query(VerdictQuerySchema)
@routes.response(200, SolveResultSchema)
def get_verdict(seed: str, rules: Rules) -> Verdict:
    """Get the stored verdict for a deal's start"""
    verdict = context().app.verdicts.get(start_of(parsed(parse_seed, seed, "seed")), rules)
    if verdict is None:
        raise Problem("not_found", f"seed {seed} has not been solved under {rules}")
    count_store_hit()
    return verdict
