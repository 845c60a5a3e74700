"""A survey's rows as lines of JSON and as CSV. Each row is what `SurveyedDeal.as_dict` gives."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from easthaven.analysis.ease import ease_as_text
from easthaven.reading.verbatim import as_json
from easthaven.surveys.model import PROVE, RATE, REVIEW, SOLVE, SOLVER, SurveyRequest

Shown = dict[str, Any]
Pages = Iterable[Sequence[Shown]]

_COLUMNS_OF = {
    SOLVE: ["positions", "moves"],
    PROVE: ["positions", "solution", "set_aside"],
    RATE: ["par", "difficulty", "ease", "solution"],
    REVIEW: ["winnable_until", "unwinnable_from", "losing_index", "losing_move", "solution"],
}
_FAIR_COLUMNS = ["odds_at_start", "luck", "given_away", "odds_now", "agreement"]
# A spreadsheet that expects semicolons or tabs would start a new cell after each.
_START_OF_A_FORMULA = re.compile(r"""(?:^|(?<=[;\t\r\n]))(?=[\s"]*[-+=@－＋＝＠])|^(?=[\t\r])""")  # noqa: RUF001


def fields_for(request: SurveyRequest, with_lines: bool = False) -> list[str]:
    """Names the fields of a row in JSON."""
    has_a_result = request.has_details and request.player == SOLVER
    middle = _COLUMNS_OF[SOLVE] * (request.question == SOLVE) + ["result"] * has_a_result
    return _around(middle, request, with_lines)


def columns_for(request: SurveyRequest, with_lines: bool = False) -> list[str]:
    is_fair = request.question == REVIEW and request.fair
    return _around(_COLUMNS_OF[request.question] + _FAIR_COLUMNS * is_fair, request, with_lines)


def _around(middle: list[str], request: SurveyRequest, with_lines: bool) -> list[str]:
    of_games = request.games is not None
    last = ["deck"] * bool(request.decks) + ["line"] * with_lines + ["error"] * of_games
    return ["id"] * of_games + ["seed", "outcome", *middle, *last]


def as_json_lines(pages: Pages, fields: list[str]) -> Iterator[bytes]:
    for page in pages:
        lines = (as_json({name: row[name] for name in fields}) + "\n" for row in page)
        yield "".join(lines).encode()


def as_csv(pages: Pages, columns: list[str]) -> Iterator[bytes]:
    yield csv_lines([columns])
    for page in pages:
        yield csv_lines(cells_of(row, columns) for row in page)


def csv_lines(rows: Iterable[Iterable[object]]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue().encode(errors="backslashreplace")  # An id may hold half a surrogate.


def cells_of(row: Shown, columns: list[str]) -> list[object]:
    cells = row | _flattened(row["result"]) if row["result"] else dict(row)
    if (label := row["id"]) is not None:
        cells["id"] = _as_text(label if isinstance(label, str) else as_json(label))
    if error := row["error"]:
        move = f"move {error['index'] + 1} is illegal: " if "index" in error else ""
        cells["error"] = _as_text(move + error["message"])
    return [" ".join(cell) if isinstance(cell, list) else cell for cell in map(cells.get, columns)]


def _flattened(result: dict[str, Any]) -> dict[str, Any]:
    cells: dict[str, Any] = result | result.get("fair", {})
    if proof := result.get("proof"):
        cells["set_aside"] = " / ".join(" ".join(cards) or "none" for cards in proof["set_aside"])
    if losing := result.get("losing_move"):
        cells |= {"losing_index": losing["index"], "losing_move": losing["move"]}
    if (ease := result.get("ease")) is not None:
        cells["ease"] = ease_as_text(ease)
    return cells


def _as_text(callers: str) -> str:
    """Puts an apostrophe wherever a spreadsheet would start a formula."""
    return _START_OF_A_FORMULA.sub("'", callers)
