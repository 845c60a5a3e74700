"""`easthaven replay --batch`."""

import json
from collections import Counter
from typing import IO, Any

import click

from easthaven.cli.misreadings import note_default_rules
from easthaven.cli.output import counting
from easthaven.cli.reading import from_json, lines_of, whole_line
from easthaven.library.questions import replay
from easthaven.rules.errors import InvalidInput, quoted
from easthaven.rules.game import WON
from easthaven.rules.options import Rules
from easthaven.rules.seeds import is_pysol

_FIELDS = ("id", "seed", "deck", "table", "rules", "moves")
_BAD, _ILLEGAL, _NOT_WON = "bad line(s)", "with an illegal move", "legal and not won"


def replay_all(file: IO[bytes], rules: Rules, must_win: bool) -> int:
    """Gives the exit status."""
    tally = Counter(dict.fromkeys((WON, _NOT_WON, _ILLEGAL, _BAD), 0))
    noted = False
    with counting("replaying", None) as advance:
        for number, line in lines_of(file):
            fields: dict[str, Any] = {}
            try:
                fields = _object_in(whole_line(line))
                result = replay(**_game_in(fields, rules))
                answer = result.as_dict()
                if not noted and is_pysol(str(fields.get("seed"))) and not fields.get("rules"):
                    note_default_rules()
                    noted = True
                tally[_ILLEGAL if result.error else WON if result.status == WON else _NOT_WON] += 1
            except InvalidInput as fault:
                error = {"code": "invalid_request", "message": f"line {number}: {fault}"}
                answer = {"valid": False, "error": error}
                tally[_BAD] += 1
            click.echo(json.dumps({"id": fields.get("id"), "line_number": number} | answer))
            advance(1)
    click.echo(", ".join(f"{count:,} {what}" for what, count in tally.items()), err=True)
    return 2 if tally[_BAD] else int(bool(tally[_ILLEGAL] or (must_win and tally[_NOT_WON])))


def _object_in(line: str) -> dict[str, Any]:
    fields = from_json(line)
    if not isinstance(fields, dict):
        raise InvalidInput(f"a game is a JSON object, not {quoted(fields)}")
    return fields


def _game_in(fields: dict[str, Any], rules: Rules) -> dict[str, Any]:
    for name in fields:
        if name not in _FIELDS:
            raise InvalidInput(f"{quoted(name)} is not one of {', '.join(_FIELDS)}")
    given = {name: value for name, value in fields.items() if name != "id" and value is not None}
    return {"rules": rules} | given
