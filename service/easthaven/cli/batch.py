"""`easthaven replay --batch`, which reads lines of JSON, a JSON array or CSV."""

import json
import re
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from difflib import get_close_matches
from functools import partial
from typing import IO, Any, NoReturn

import click

from easthaven.cli.lists import is_respelt
from easthaven.cli.misreadings import note_default_rules
from easthaven.cli.output import counting
from easthaven.cli.reading import LARGEST_FILE, blaming, from_json, note, text_of
from easthaven.library.questions import replay
from easthaven.rules.errors import InvalidInput, quoted
from easthaven.rules.game import WON
from easthaven.rules.notation import parse_moves
from easthaven.rules.options import OPTIONS, PRESETS, Rules
from easthaven.rules.seeds import program_of
from easthaven.rules.sheets import Sheet, lines_in, sheet_in

_FIELDS = ("id", "seed", "deck", "table", "rules", "moves")
# A game is still replayed without these two, so a field that may be meant for one is refused.
_SIGNS_OF = {
    "rules": re.compile("rule|^(preset|foundation_return)$"),
    "moves": re.compile("(?<!re)move|^(solution|line|from)$"),
}
_BAD, _ILLEGAL, _NOT_WON = "bad line(s)", "with an illegal move", "legal and not won"


@dataclass(frozen=True)
class _Fraction:
    """A number of JSON as it was written, since a float would change `1.10` or `1e400`."""

    text: str

    def __repr__(self) -> str:
        return self.text


class _Row(dict[str, str]):
    """A game's fields as they came from CSV, where a spreadsheet may have changed them."""


def replay_all(file: IO[bytes], rules: Rules, must_win: bool) -> int:
    """Gives the exit status."""
    tally = Counter(dict.fromkeys((WON, _NOT_WON, _ILLEGAL, _BAD), 0))
    noted = False
    with blaming(file), counting("replaying", None) as advance:
        for number, read in _games_in(text_of(file)):
            echoed = '"id": null'
            try:
                fields = read()
                if not isinstance(fields, dict):
                    raise InvalidInput(f"a game is a JSON object, not {quoted(fields)}")
                echoed = _echo_of(fields)
                result = replay(**_game_in(fields, rules))
                answer = result.as_dict()
                program = program_of(str(fields.get("seed")))
                if program and not noted and not fields.get("rules"):
                    note_default_rules(f"{program}'s")
                    noted = True
                tally[_ILLEGAL if result.error else WON if result.status == WON else _NOT_WON] += 1
            except InvalidInput as fault:
                error = {"code": "invalid_request", "message": f"line {number}: {fault}"}
                answer = {"valid": False, "error": error}
                tally[_BAD] += 1
            click.echo(f"{{{echoed}, {json.dumps({'line_number': number} | answer)[1:]}")
            advance(1)
        if not tally.total():
            raise InvalidInput("it holds no game")
    click.echo(", ".join(f"{count:,} {what}" for what, count in tally.items()), err=True)
    return 2 if tally[_BAD] else int(bool(tally[_ILLEGAL] or (must_win and tally[_NOT_WON])))


def _games_in(text: str) -> Iterator[tuple[int, Callable[[], Any]]]:
    """Gives a number and a reader for each game, so that one bad game stops no other."""
    if text.lstrip().startswith("["):
        games = _from_json(text)
        yield from ((index + 1, partial(games.__getitem__, index)) for index in range(len(games)))
        return
    lines = lines_in(text)
    sheet = None if text.lstrip().startswith("{") else sheet_in(lines, "seed|deck|table")
    if sheet and not any("{" in line for _, line in sheet.title):
        if any(line.strip(",;\t\r\n ") for _, line in sheet.title):
            note(f"{len(sheet.title):,} line(s) above the header were passed over as a title")
        yield from ((number, partial(_in_a_row, sheet, cells)) for number, cells in sheet.rows())
    else:
        yield from ((number, partial(_on_a_line, line)) for number, line in lines if line.strip())


def _on_a_line(line: str) -> Any:
    if len(line) > LARGEST_FILE:
        raise InvalidInput(f"it is longer than {LARGEST_FILE // 1024} KiB")
    return _from_json(line.lstrip("\ufeff"))


def _in_a_row(sheet: Sheet, cells: list[str]) -> _Row:
    """Our own columns are known in any letter case, and the others keep theirs."""
    as_headed = dict(zip(sheet.names, sheet.header, strict=True))
    row = _Row()
    for name, cell in sheet.by_name(cells).items():
        if name in _FIELDS:
            row[name] = cell if name == "id" else cell.strip()
        else:
            row[as_headed[name]] = cell
    return row


def _from_json(text: str) -> Any:
    def refuse(name: str) -> NoReturn:
        raise ValueError(f"{name} is not JSON")

    return from_json(text, parse_float=_Fraction, parse_constant=refuse)


def _game_in(fields: dict[str, Any], default_rules: Rules) -> dict[str, Any]:
    game = {name: fields[name] for name in _FIELDS[1:] if fields.get(name) is not None}
    for name, value in fields.items():
        if name not in _FIELDS and (meant := _meant_by(name.strip().lower(), value, game)):
            raise InvalidInput(f"{quoted(name)} may be meant as {meant}: rename it")
    if isinstance(fields, _Row) and is_respelt(seed := fields.get("seed", "")):
        raise InvalidInput(
            f"seed: {quoted(seed)} looks like a spreadsheet's doing: if it is not, use JSON"
        )
    return {"rules": default_rules} | game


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


def _echo_of(fields: dict[str, Any]) -> str:
    """Writes the game's `id`, and as `extra` its fields that we do not know."""
    extra = {name: value for name, value in fields.items() if name not in _FIELDS}
    try:
        return _as_json({"id": fields.get("id")} | ({"extra": extra} if extra else {}))[1:-1]
    except RecursionError:
        raise InvalidInput("it is nested too deep") from None


def _as_json(value: object) -> str:
    match value:
        case _Fraction(text):
            return text
        case list():
            return f"[{', '.join(map(_as_json, value))}]"
        case dict():
            pairs = (f"{json.dumps(name)}: {_as_json(part)}" for name, part in value.items())
            return f"{{{', '.join(pairs)}}}"
    return json.dumps(value)
