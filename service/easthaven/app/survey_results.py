"""Surveys as their clients see them."""

import math
from collections.abc import Iterator
from typing import Any

from easthaven.app.surveys import seed_at
from easthaven.solver.verdict import VERDICTS
from easthaven.store import Store
from easthaven.store.jobs import Job
from easthaven.store.surveys import totals_of

COLUMNS = ("seed", "outcome", "positions", "moves")
_Z_95 = 1.959963984540054


def share(count: int, total: int) -> dict[str, float]:
    """With its 95% Wilson interval."""
    weight = total + _Z_95**2
    centre = (count + _Z_95**2 / 2) / weight
    reach = _Z_95 * math.sqrt(count * (total - count) / total + _Z_95**2 / 4) / weight
    return {
        "count": count,
        "share": round(count / total, 6),
        "low": round(max(0.0, centre - reach), 6),
        "high": round(min(1.0, centre + reach), 6),
    }


def present(survey: Job) -> dict[str, Any]:
    totals = totals_of(survey)
    fields = survey.as_dict()
    fields["progress"] = {"done": totals.done, "total": survey.request["count"]}
    if totals.done:
        by_solver = survey.request["player"] == "solver"
        outcomes = VERDICTS if by_solver else ("won", "lost")
        fields["result"] = {
            "deals": totals.done,
            "outcomes": {name: share(totals.outcomes[name], totals.done) for name in outcomes},
            "frozen_openings": share(totals.frozen, totals.done),
            "hidden_aces": round(totals.hidden_aces / totals.done, 6),
            "solver" if by_solver else "player_version": totals.version,
        }
    return fields


def pages_of_rows(store: Store, survey: Job) -> Iterator[list[tuple[Any, ...]]]:
    """Each row is in the order of COLUMNS."""
    for page in store.surveys.pages(survey.id or ""):
        yield [
            (seed_at(survey.request, index), row.outcome, row.positions, row.moves)
            for index, row in page
        ]
