"""Many games: those of a request, or a file of lines of JSON, a JSON array or a sheet."""

import json
import re
from collections.abc import Callable, Iterator
from difflib import get_close_matches
from functools import partial
from typing import Any, NamedTuple

from easthaven.reading.files import Note, from_json, is_json, lines_in, values_in
from easthaven.reading.lists import mark_doubtful_seeds
from easthaven.reading.moves import parse_moves
from easthaven.reading.sheets import Row, sheet_in
from easthaven.reading.verbatim import AS_WRITTEN, Repeated
from easthaven.rules.errors import InvalidInput, quoted
from easthaven.rules.options import OPTIONS, PRESETS

_LARGEST_GAME = 256 * 1024
_DEEPEST_NESTING = 100
_FIELDS = ("id", "seed", "deck", "table", "rules", "moves")
# A game is still replayed without these two, so a field that may be meant for one is refused.
_SIGNS_OF = {
    "rules": re.compile("rule|^(preset|foundation_return)$"),
    "moves": re.compile("(?<!re)move|^(solution|line|from)$"),
}

_compact = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"), default=repr).encode


class Entry(NamedTuple):
    number: int  # of its line, or of its place in an array
    id: object
    extra: dict[str, Any]  # the fields that are not ours
    game: dict[str, Any]  # those that it has of seed, deck, table, rules and moves, as written
    fault: str  # why the game must not be played, if it must not


def as_written(text: str) -> Any:
    return from_json(text, **AS_WRITTEN)


def games_in(text: str, note: Note) -> Iterator[Entry]:
    """A game that cannot be read has a `fault`. Only a fault of the whole file is raised."""
    sheet = None if is_json(text) else sheet_in(text, "seed|deck|table")
    if not sheet or any("{" in line for line in lines_in(text)[: sheet.header.number - 1]):
        return (_entry(value.number, value.read) for value in values_in(text, as_written))
    mark_doubtful_seeds(sheet.rows, is_all_numbers=True)
    sheet.tell(note)
    return (_entry(row.number, partial(_in_a_row, row), row.fault) for row in sheet.rows)


def game_as_sent(value: object) -> Entry:
    """Reads a game that a program sent. Unlike one in a file, it may have no field of its own."""
    entry = _sorted_out(0, value)
    if entry.fault:
        return entry
    if len(_compact(value)) > _LARGEST_GAME:
        return entry._replace(fault=f"a game may be {_LARGEST_GAME // 1024} KiB at most")
    if entry.extra:
        unknown = next(iter(entry.extra))[:64]
        return entry._replace(fault=f"{unknown}: is not a field of this request")
    return entry


def _in_a_row(row: Row) -> dict[str, str]:
    """Our own columns are known in any letter case, and the others keep theirs."""
    ours = {name: name.lower() for name in row.named if name.lower() in _FIELDS}
    fields = {ours.get(name, name): cell for name, cell in row.named.items() if cell.strip()}
    return fields | {name: fields[name].strip() for name in _FIELDS[1:] if name in fields}


def _sorted_out(number: int, fields: object) -> Entry:
    if not isinstance(fields, dict):
        return Entry(number, None, {}, {}, f"a game must be a JSON object, not {quoted(fields)}")
    if flaw := _flaw_in(fields):
        return Entry(
            number, None if _flaw_in([fields.get("id")]) else fields.get("id"), {}, {}, flaw
        )
    game = {name: fields[name] for name in _FIELDS[1:] if fields.get(name) is not None}
    extra = {name: value for name, value in fields.items() if name not in _FIELDS}
    return Entry(number, fields.get("id"), extra, game, "")


def _flaw_in(value: object) -> str:
    """Finds what could not be written back as JSON."""
    level = [value]
    for _ in range(_DEEPEST_NESTING):
        inner: list[object] = []
        for part in level:
            if isinstance(part, Repeated):
                return f"{part.name[:64]}: is given twice"
            inner += part.values() if type(part) is dict else part if type(part) is list else ()
        if not (level := [part for part in inner if type(part) is not str]):
            return ""
    return "it is nested too deep"


def _entry(number: int, read: Callable[[], Any], fault: str = "") -> Entry:
    try:
        _, label, extra, game, flaw = _sorted_out(number, read())
    except InvalidInput as unread:
        return Entry(number, None, {}, {}, str(unread))
    fault = fault or flaw
    if type(seed := game.get("seed")) is int and seed >= 0:
        game["seed"] = str(seed)  # No JavaScript has rounded a long number on its way from a file.
    if "outcome" in extra and str(game.get("moves")).removesuffix(".0").isdecimal():
        # In a survey's row, `moves` only counts those of its `line`.
        extra["moves"], game["moves"] = game["moves"], extra.pop("line", None)
        if game["moves"] is None:
            fault = fault or "it is a survey's row with no `line`: survey with --include moves"
    for name, value in extra.items():
        if name != "moves" and (meant := _meant_by(name.strip().lower(), value, game)):
            fault = fault or f"{quoted(name)} may be meant as {meant}: rename it"
    return Entry(number, label, extra, game, fault)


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
