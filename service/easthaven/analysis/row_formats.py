"""A survey's rows as CSV."""

import csv
import io
from collections.abc import Iterable, Iterator, Sequence

from easthaven.analysis.surveys import SurveyedDeal, SurveyRequest


def columns_for(request: SurveyRequest, with_lines: bool) -> list[str]:
    return (
        ["seed", "outcome", "positions", "moves"]
        + ["deck"] * bool(request.decks)
        + ["line"] * with_lines
    )


def as_csv(pages: Iterable[Sequence[SurveyedDeal]], columns: list[str]) -> Iterator[str]:
    """Every cell starts with a letter or a digit, so none can be taken for a formula."""
    yield ",".join(columns) + "\r\n"
    for page in pages:
        text = io.StringIO()
        csv.writer(text).writerows(
            [_cell(getattr(deal, name)) for name in columns] for deal in page
        )
        yield text.getvalue()


def _cell(value: object) -> object:
    return " ".join(value) if isinstance(value, list) else value
