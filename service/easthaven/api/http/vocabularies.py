"""The sets of words that fields take. Each is a named type in the OpenAPI document."""

from collections.abc import Iterable
from typing import Any

from easthaven.analysis.ease import DIFFICULTIES
from easthaven.contests.lists import BY_CHANGE, ORDERS
from easthaven.contests.referee import GAME_STATES
from easthaven.jobs.kind import FAILURE_CODES
from easthaven.jobs.records import STATES
from easthaven.kinds import PUBLIC_KINDS
from easthaven.rules.game import STATUSES
from easthaven.rules.moves import REFUSAL_CODES
from easthaven.rules.options import PRESETS, DealRule, MoveRule, SpaceRule
from easthaven.solver.verdict import VERDICTS
from easthaven.surveys.model import OUTCOMES, PLAYERS, QUESTIONS

STATUS_OF_PROBLEM = {
    "malformed_json": 400,
    "bad_http": 400,
    "host_not_allowed": 400,
    "unauthorized": 401,
    "origin_not_allowed": 403,
    "keys_not_set": 403,
    "not_for_a_token": 403,
    "not_allowed": 403,
    "not_found": 404,
    "method_not_allowed": 405,
    "stale_version": 409,
    "game_over": 409,
    "nothing_to_undo": 409,
    "already_played": 409,
    "other_terms": 409,
    "contest_closed": 409,
    "too_large": 413,
    "bad_range": 416,
    "invalid_request": 422,
    "illegal_move": 422,
    "key_reused": 422,
    "queue_full": 429,
    "over_quota": 429,
    "too_busy": 429,
    "internal_error": 500,
    "store_unavailable": 503,
    "no_worker": 503,
    "no_sweeper": 503,
    "deal_not_ready": 503,
}

VOCABULARIES: dict[str, Iterable[str]] = {
    "MoveRule": MoveRule,
    "SpaceRule": SpaceRule,
    "DealRule": DealRule,
    "Preset": PRESETS,
    "GameStatus": STATUSES,
    "GameState": GAME_STATES,
    "GameOrder": (*ORDERS, BY_CHANGE),
    "Difficulty": DIFFICULTIES,
    "Player": PLAYERS,
    "Question": QUESTIONS,
    "JobKind": PUBLIC_KINDS,
    "JobState": STATES,
    "VerdictKind": VERDICTS,
    "Outcome": OUTCOMES,
    "RowExtra": ("moves",),
    "MoveErrorCode": REFUSAL_CODES,
    "JobErrorCode": FAILURE_CODES,
    "ProblemCode": STATUS_OF_PROBLEM,
}


def words_of(name: str) -> list[str]:
    return [str(word) for word in VOCABULARIES[name]]


def ref(name: str) -> dict[str, Any]:
    return {"$ref": f"#/components/schemas/{name}"}
