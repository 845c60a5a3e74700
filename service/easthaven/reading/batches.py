"""A file of games: lines of JSON, a JSON array or a sheet."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from difflib import get_close_matches
from functools import partial
from typing import Any, NamedTuple, NoReturn

from easthaven.reading.files import Note, from_json, is_json, lines_in, values_in
from easthaven.reading.lists import mark_doubtful_seeds
from easthaven.reading.moves import parse_moves
from easthaven.reading.sheets import Row, sheet_in
from easthaven.rules.errors import InvalidInput, quoted
from easthaven.rules.options import OPTIONS, PRESETS

_FIELDS = ("id", "seed", "deck", "table", "rules", "moves")
# A game is still replayed without these two, so a field that may be meant for one is refused.
_SIGNS_OF = {
    "rules": re.compile("rule|^(preset|foundation_return)$"),
    "moves": re.compile("(?<!re)move|^(solution|line|from)$"),
}


@dataclass(frozen=True)
class Fraction:
    """A number of JSON as it was written, since a float would change `1.10` or `1e400`."""

    text: str

    def __repr__(self) -> str:
        return self.text


class Entry(NamedTuple):
    number: int  # of its line, or of its place in an array
    id: object
    extra: dict[str, Any]  # the fields that are not ours
    game: dict[str, Any]  # those that it has of seed, deck, table, rules and moves, as written
    fault: str  # why the game must not be played, if it must not


def games_in(text: str, note: Note) -> Iterator[Entry]:
    """A game that cannot be read has a `fault`. Only a fault of the whole file is raised."""
    sheet = None if is_json(text) else sheet_in(text, "seed|deck|table")
    if not sheet or any("{" in line for line in lines_in(text)[: sheet.header.number - 1]):
        return (_entry(value.number, value.read) for value in values_in(text, _from_json))
    mark_doubtful_seeds(sheet.rows, is_all_numbers=True)
    sheet.tell(note)
    return (_entry(row.number, partial(_in_a_row, row), row.fault) for row in sheet.rows)


def _from_json(text: str) -> Any:
    def refuse(name: str) -> NoReturn:
        raise ValueError(f"{name} is not JSON")

    return from_json(text, parse_float=Fraction, parse_constant=refuse)


def _in_a_row(row: Row) -> dict[str, str]:
    """Our own columns are known in any letter case, and the others keep theirs."""
    ours = {name: name.lower() for name in row.named if name.lower() in _FIELDS}
    fields = {ours.get(name, name): cell for name, cell in row.named.items() if cell.strip()}
    return fields | {name: fields[name].strip() for name in _FIELDS[1:] if name in fields}


def _entry(number: int, read: Callable[[], Any], fault: str = "") -> Entry:
    try:
        if not isinstance(fields := read(), dict):
            raise InvalidInput(f"a game is a JSON object, not {quoted(fields)}")
    except InvalidInput as unread:
        return Entry(number, None, {}, {}, str(unread))
    game = {name: fields[name] for name in _FIELDS[1:] if fields.get(name) is not None}
    extra = {name: value for name, value in fields.items() if name not in _FIELDS}
    if "outcome" in extra and str(game.get("moves")).removesuffix(".0").isdecimal():
        # In a survey's row, `moves` only counts those of its `line`.
        extra["moves"], game["moves"] = game["moves"], extra.pop("line", None)
        if game["moves"] is None:
            fault = fault or "it is a survey's row with no `line`: survey with --include moves"
    for name, value in extra.items():
        if name != "moves" and (meant := _meant_by(name.strip().lower(), value, game)):
            fault = fault or f"{quoted(name)} may be meant as {meant}: rename it"
    return Entry(number, fields.get("id"), extra, game, fault)


def _meant_by(name: str, value: object, game: dict[str, Any]) -> str | None:
    if name in _FIELDS:
        return name
    values = PRESETS if name in ("variant", "mode", "game", "type") else OPTIONS.get(name, ())
    if "rules" not in game and isinstance(value, str) and value.lower() in values:
        return "rules"
    if _moves_counted_in(value):
        # A spreadsheet may have spread the moves over many columns, with one in each.
        is_spread = isinstance(value, str) and _moves_counted_in(game.get("moves")) == 1
        if is_spread or "moves" not in game:
            return "moves"
    for ours, sign in _SIGNS_OF.items():
        if ours not in game and (sign.search(name) or get_close_matches(name, [ours], cutoff=0.8)):
            return ours
    return None


def _moves_counted_in(value: object) -> int:
    try:
        return len(parse_moves(value))
    except InvalidInput:
        return 0
