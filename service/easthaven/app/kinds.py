"""The kinds of job. Each is declared here, and nowhere else."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from easthaven.analysis.requests import SearchInput, SearchRequest
from easthaven.analysis.surveys import SurveyRequest
from easthaven.app import deal_search, proofs, reviews, solves, surveys
from easthaven.app.running import RunningJob
from easthaven.store import codecs
from easthaven.store.codecs import Codec
from easthaven.store.job_kind import Input, JobKind, Request, Result
from easthaven.store.lanes import Size

_LARGEST_SMALL_BUDGET = 1_000_000
_MOST_DEALS_IN_A_SMALL_SURVEY = 200

KINDS: dict[str, "Kind[Any, Any, Any]"] = {}


@dataclass(frozen=True, kw_only=True)
class Kind(JobKind[Request, Input, Result]):
    run: Callable[[RunningJob[Input, Result]], None]
    is_public: bool = True  # whether its caller is told of it

    def __post_init__(self) -> None:
        KINDS[self.name] = self


def _size_by_budget(request: SearchRequest | SurveyRequest) -> Size:
    return Size.SMALL if request.budget <= _LARGEST_SMALL_BUDGET else Size.OPEN_ENDED


def _size_of_survey(request: SurveyRequest) -> Size:
    return Size.LARGE if request.count > _MOST_DEALS_IN_A_SMALL_SURVEY else _size_by_budget(request)


def _search(
    name: str, result: Codec[Result], run: Callable[[RunningJob[SearchInput, Result]], None]
) -> Kind[SearchRequest, SearchInput, Result]:
    return Kind(
        name=name,
        request=codecs.SEARCH_REQUEST,
        input=codecs.SEARCH_INPUT,
        result=result,
        input_from=SearchRequest.input,
        size=_size_by_budget,
        run=run,
    )


SOLVE = _search("solve", codecs.VERDICT, solves.run)
PROOF = _search("proof", codecs.EVIDENCE, proofs.run)
REVIEW = _search("review", codecs.REVIEW, reviews.run)
SURVEY = Kind(
    name="survey",
    request=codecs.SURVEY_REQUEST,
    input=codecs.SURVEY_REQUEST,
    result=codecs.NOTHING,  # its figures are made from its totals
    input_from=lambda request: request,
    size=_size_of_survey,
    run=surveys.run,
)
# A survey that keeps its deals' moves, for as long as it takes to pass them on.
FIND_LINES = replace(
    SURVEY,
    name="find_lines",
    run=partial(surveys.run, keep_lines=True),
    is_public=False,
    kept_seconds=60,
)
FIND_DEAL = Kind(
    name="find_deal",
    request=codecs.DEAL_SEARCH,
    input=codecs.DEAL_SEARCH,
    result=codecs.SEED,
    input_from=lambda request: request,
    size=lambda _: Size.SMALL,
    run=deal_search.run,
    is_public=False,
    kept_seconds=60,
)

PUBLIC_KINDS = [name for name, kind in KINDS.items() if kind.is_public]
