"""Solves, and the verdicts that they store."""

from easthaven.analysis.requests import SearchRequest
from easthaven.api import examples
from easthaven.api.context import context
from easthaven.api.deals import seed_in_path
from easthaven.api.jobs import JobExamples, add_job_routes
from easthaven.api.problems import Problem
from easthaven.api.request_metrics import count_store_hit
from easthaven.api.routing import READS, Blueprint
from easthaven.api.schemas.fields import parsed
from easthaven.api.schemas.jobs import SearchRequestSchema
from easthaven.api.schemas.queries import VerdictQuerySchema
from easthaven.api.schemas.solves import SolveResultSchema, SolveSchema
from easthaven.app.kinds import SOLVE
from easthaven.app.searches import StoredAnswer, submit_solve
from easthaven.rules.options import Rules
from easthaven.rules.seeds import parse_seed, start_of
from easthaven.solver.verdict import Verdict
from easthaven.store.jobs import Job

routes = Blueprint("solves", __name__, description="Whether a game can be won.")


def _submit(request: SearchRequest) -> Job[SearchRequest, Verdict] | StoredAnswer:
    answer = submit_solve(context().data, request)
    if isinstance(answer, StoredAnswer):
        count_store_hit()
    return answer


add_job_routes(
    routes,
    SOLVE,
    summary="Ask whether a game can be won, with every card in view",
    submit=_submit,
    request_schema=SearchRequestSchema(),
    job_schema=SolveSchema(),
    examples=JobExamples(
        examples.SOLVE_REQUEST, examples.while_queued(examples.SOLVE), examples.SOLVE
    ),
)


@routes.get("/v1/verdicts/<path:seed>", parameters=seed_in_path(examples.SOLVED_SEED))
@routes.operation("get_verdict", *READS, "store_unavailable")
@routes.query(VerdictQuerySchema)
@routes.response(200, SolveResultSchema, example=SolveResultSchema().dump(examples.STORED_VERDICT))
def get_verdict(seed: str, rules: Rules) -> Verdict:
    """Get the stored verdict for a deal's start"""
    verdict = context().data.verdicts.get(start_of(parsed(parse_seed, seed, "seed")), rules)
    if verdict is None:
        raise Problem("not_found", f"seed {seed} has not been solved under {rules}")
    count_store_hit()
    return verdict
