"""The document's examples. Each answer is worked out from its request, so it is a true one."""

from dataclasses import replace
from typing import Any

from easthaven.analysis import games, proofs, reviews, surveys
from easthaven.analysis.choosing import DealRequest
from easthaven.analysis.figures import totals_of
from easthaven.analysis.requests import GameRequest, SearchRequest
from easthaven.api.problems import Problem
from easthaven.app import kinds
from easthaven.app.deals import chosen
from easthaven.app.job_lists import ListedJob
from easthaven.app.survey_progress import so_far
from easthaven.rules.options import PRESETS
from easthaven.rules.seeds import start_of
from easthaven.solver.search import search
from easthaven.solver.verdict import DEFAULT_BUDGET
from easthaven.store.jobs import DONE, QUEUED, Job

SEED = "1"
JOB_ID = "5be1d07c4a90f3e23723237563d2b830"
_CLASSIC = PRESETS["classic"]
_SECONDS = 0.002  # in place of a time that would change the document on every run


def _job(kind: kinds.Kind[Any, Any, Any], request: Any, result: Any) -> Job[Any, Any]:
    return Job(JOB_ID, kind, DONE, "2027-01-01T09:30:00.000Z", request, result)


def while_queued(job: Job[Any, Any]) -> Job[Any, Any]:
    return replace(job, state=QUEUED, result=None)


DEAL = games.deal(SEED)

# A chosen seed is random. This one was chosen once, and can be won.
DEAL_REQUEST = {"rules": "open", "winnable": True, "name": "2027-01-01"}
CHOSEN_DEAL = chosen(
    DealRequest(PRESETS["open"], True, None, "2027-01-01"), "8b66d37dc582d4fb06e99130c52198ef"
)

REPLAY_REQUEST = {"seed": SEED, "rules": "classic", "moves": ["2C-2", "deal"]}
REPLAY = games.replay(GameRequest(SEED, rules=_CLASSIC, moves=REPLAY_REQUEST["moves"]).game())

HINT_REQUEST = {"position": DEAL.position, "rules": "classic"}
HINT = games.hint(DEAL.position, _CLASSIC)

# Not the README's seed, whose verdict may be stored already and would make no job to read.
SOLVED_SEED = "example"
SOLVE_REQUEST = {"seed": SOLVED_SEED, "rules": "classic"}
_VERDICT = replace(search(start_of(SOLVED_SEED), _CLASSIC, DEFAULT_BUDGET), seconds=_SECONDS)
SOLVE = _job(
    kinds.SOLVE, SearchRequest(SOLVED_SEED, rules=_CLASSIC, budget=DEFAULT_BUDGET), _VERDICT
)
STORED_VERDICT = replace(_VERDICT, cached=True)

PROOF_REQUEST = {"seed": "25", "rules": "classic"}
_TO_PROVE = SearchRequest("25", rules=_CLASSIC, budget=proofs.DEFAULT_PROOF_BUDGET)
_EVIDENCE = proofs.prove(_TO_PROVE.game().table(), _CLASSIC, _TO_PROVE.budget)
PROOF = _job(kinds.PROOF, _TO_PROVE, replace(_EVIDENCE, seconds=_SECONDS))

REVIEW_REQUEST = {"seed": SEED, "rules": "classic", "moves": ["deal"] * 5}
_TO_REVIEW = SearchRequest(
    SEED, rules=_CLASSIC, moves=REVIEW_REQUEST["moves"], budget=DEFAULT_BUDGET
)
_REVIEW = reviews.review(_TO_REVIEW.game(), lambda table: search(table, _CLASSIC, DEFAULT_BUDGET))
REVIEW = _job(kinds.REVIEW, _TO_REVIEW, _REVIEW)

SURVEY_REQUEST = {"rules": "open", "count": 5}
_TO_SURVEY = surveys.SurveyRequest(PRESETS["open"], 5, 1, "", DEFAULT_BUDGET, surveys.SOLVER)
_ROWS = [
    surveys.solver_row(start, _TO_SURVEY.rules, search(start, _TO_SURVEY.rules, DEFAULT_BUDGET))
    for start in map(_TO_SURVEY.start_at, range(_TO_SURVEY.count))
]
_SURVEY_JOB = _job(kinds.SURVEY, _TO_SURVEY, None)
SURVEY = so_far(_SURVEY_JOB, totals_of(_ROWS, _TO_SURVEY.version))
QUEUED_SURVEY = so_far(while_queued(_SURVEY_JOB), totals_of([], ""))
SURVEYED_DEALS = [_TO_SURVEY.deal_at(index, row) for index, row in enumerate(_ROWS)]

JOBS = [ListedJob(JOB_ID, SOLVE.kind.name, DONE, SOLVE.created, "", DEFAULT_BUDGET)]

_UNKNOWN_FIELD = {"field": "colour", "message": "is not a field of this request"}
PROBLEMS = {
    problem.status: problem
    for problem in [
        Problem("bad_http", "Request Line is too large (9023 > 8190)"),
        Problem("unauthorized", "send a valid key, as in `Authorization: Bearer KEY`"),
        Problem("origin_not_allowed", "pages from 'https://a.example' may not call this service"),
        Problem("not_found", "there is nothing at '/v1/nothing'"),
        Problem("stale_version", "the game is at version 3, not 2: read it again"),
        Problem("too_large", "a body may be 256 KiB at most"),
        Problem("invalid_request", ": ".join(_UNKNOWN_FIELD.values()), errors=[_UNKNOWN_FIELD]),
        Problem("queue_full", "10,000 of your jobs are waiting already; ask again shortly"),
        Problem("store_unavailable", "Redis cannot be reached"),
    ]
}
