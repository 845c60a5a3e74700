"""How the values in a job are stored as JSON. The names here are the store's format."""

from collections.abc import Callable
from dataclasses import dataclass, fields
from typing import Any, Generic, TypeVar

from easthaven.analysis.choosing import DealSearch
from easthaven.analysis.fair_review import FairReview, FairStep
from easthaven.analysis.proofs import Evidence
from easthaven.analysis.requests import SearchInput, SearchRequest
from easthaven.analysis.reviews import LosingMove, Review
from easthaven.analysis.surveys import SurveyRequest
from easthaven.rules.game import GameRecord
from easthaven.rules.options import Rules
from easthaven.rules.table import Table
from easthaven.solver.verdict import Verdict

Value = TypeVar("Value")


@dataclass(frozen=True)
class Codec(Generic[Value]):
    write: Callable[[Value], Any]
    read: Callable[[Any], Value]


PLAIN: Codec[Any] = Codec(lambda value: value, lambda stored: stored)
NOTHING: Codec[None] = PLAIN


def record(kind: type[Value], plain: str = "", **nested: Codec[Any]) -> Codec[Value]:
    """For a dataclass, all of whose fields must be named. One that is None may be left out."""
    codecs = dict.fromkeys(plain.split(), PLAIN) | nested
    if set(codecs) != {field.name for field in fields(kind)}:  # type: ignore[arg-type]
        raise TypeError(f"the store's format does not have the fields of {kind.__name__}")

    def write(value: Value) -> dict[str, Any]:
        parts = {name: getattr(value, name) for name in codecs}
        return {name: None if p is None else codecs[name].write(p) for name, p in parts.items()}

    def read(stored: dict[str, Any]) -> Value:
        parts = {name: stored.get(name) for name in codecs}
        return kind(
            **{name: None if p is None else codecs[name].read(p) for name, p in parts.items()}
        )

    return Codec(write, read)


def list_of(item: Codec[Value]) -> Codec[list[Value]]:
    return Codec(lambda items: [*map(item.write, items)], lambda stored: [*map(item.read, stored)])


_RULES = record(Rules, "move space deal foundation_return")
TABLE: Codec[Table] = Codec(
    lambda table: [table.columns, table.hidden, table.foundations, table.stock],
    lambda stored: Table(*stored),
)

SEARCH_REQUEST = record(
    SearchRequest, "seed deck moves budget held_game", rules=_RULES, table=TABLE
)
SEARCH_INPUT = record(
    SearchInput, "budget", game=record(GameRecord, "moves", start=TABLE, rules=_RULES)
)
SURVEY_REQUEST = record(
    SurveyRequest, "count first_seed prefix budget player seeds decks", rules=_RULES
)
DEAL_SEARCH = record(DealSearch, "difficulty", rules=_RULES)

VERDICT = record(Verdict, "verdict solution positions seconds cached solver")
EVIDENCE = record(Evidence, "verdict proof solution positions seconds")
_FAIR_REVIEW = record(
    FairReview,
    "odds_at_start luck given_away odds_now agreement player_version",
    steps=list_of(record(FairStep, "index odds given_away best luck")),
)
REVIEW = record(
    Review,
    "winnable_until unwinnable_from solution",
    losing_move=record(LosingMove, "index move"),
    fair=_FAIR_REVIEW,
)
SEED: Codec[str] = Codec(lambda seed: {"seed": seed}, lambda stored: stored["seed"])
