"""The kinds of job, each with the types of its request, its input and its result.

The request is what a job shows its caller. The input is what its worker is given, and may hold
what the caller must not see.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from easthaven.analysis.requests import SearchInput, SearchRequest
from easthaven.store import codecs
from easthaven.store.codecs import Codec
from easthaven.store.tasks import INTERACTIVE, SURVEYS

Request = TypeVar("Request")
Input = TypeVar("Input")
Result = TypeVar("Result")

KEPT_SECONDS = 7 * 24 * 3600


@dataclass(frozen=True)
class JobKind(Generic[Request, Input, Result]):
    name: str  # also that of its function in `easthaven_workers.functions`
    request: Codec[Request]
    input: Codec[Input]
    result: Codec[Result]
    # For a job that an earlier release stored, with no input of its own.
    input_from: Callable[[Request], Input]
    queue: str = INTERACTIVE
    kept_seconds: int = KEPT_SECONDS


def _search(name: str, result: Codec[Result]) -> JobKind[SearchRequest, SearchInput, Result]:
    return JobKind(name, codecs.SEARCH_REQUEST, codecs.SEARCH_INPUT, result, SearchRequest.input)


def _with_no_secret(
    name: str, request: Codec[Request], result: Codec[Result], **options: Any
) -> JobKind[Request, Request, Result]:
    return JobKind(name, request, request, result, lambda asked: asked, **options)


_NO_RESULT: Codec[None] = codecs.PLAIN

SOLVE = _search("solve", codecs.VERDICT)
PROOF = _search("proof", codecs.EVIDENCE)
REVIEW = _search("review", codecs.REVIEW)
# A survey's figures are made from its totals.
SURVEY = _with_no_secret("survey", codecs.SURVEY_REQUEST, _NO_RESULT, queue=SURVEYS)
# No caller is told of this job, so it need not be kept.
FIND_DEAL = _with_no_secret("find_deal", codecs.DEAL_SEARCH, codecs.SEED, kept_seconds=60)
