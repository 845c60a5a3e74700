"""What a survey's rows add up to."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, fields
from typing import Any, NamedTuple

from easthaven.surveys.model import INVALID, Row, SurveyRequest

_Z_95 = 1.959963984540054


class Totals(NamedTuple):
    """The sums of the rows so far, and the version that made them."""

    done: int
    outcomes: Mapping[str, int]
    frozen: int
    hidden_aces: int
    version: str


@dataclass(frozen=True)
class Count:
    count: int


@dataclass(frozen=True)
class Share(Count):
    share: float
    low: float
    high: float


@dataclass(frozen=True)
class Figures:
    deals: int
    outcomes: dict[str, Count]  # each is a Share, but for the invalid games
    frozen_openings: Share
    hidden_aces: float
    solver: str | None  # the versions of whichever played
    player_version: str | None

    def as_dict(self) -> dict[str, Any]:
        own = {field.name: getattr(self, field.name) for field in fields(Figures)}
        return {name: part for name, part in asdict(Figures(**own)).items() if part is not None}


def figures_of(totals: Totals, request: SurveyRequest) -> Figures:
    counts = {name: totals.outcomes[name] for name in request.outcomes}
    valid = totals.done - counts.get(INVALID, 0)
    return Figures(
        totals.done,
        {name: Count(n) if name == INVALID else share(n, valid) for name, n in counts.items()},
        share(totals.frozen, valid),
        round(totals.hidden_aces / max(1, valid), 6),
        *request.versions_in(totals.version),
    )


def totals_of(rows: Sequence[Row], version: str) -> Totals:
    frozen, aces = sum(row.frozen for row in rows), sum(row.hidden_aces for row in rows)
    return Totals(len(rows), Counter(row.outcome for row in rows), frozen, aces, version)


def share(count: int, total: int) -> Share:
    """Gives a share with its 95% Wilson interval."""
    if not total:
        return Share(0, 0.0, 0.0, 1.0)
    weight = total + _Z_95**2
    centre = (count + _Z_95**2 / 2) / weight
    reach = _Z_95 * math.sqrt(count * (total - count) / total + _Z_95**2 / 4) / weight
    low, high = max(0.0, centre - reach), min(1.0, centre + reach)
    return Share(count, round(count / total, 6), round(low, 6), round(high, 6))
