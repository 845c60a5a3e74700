"""`easthaven replay --batch`."""

import json
from collections import Counter
from typing import IO

import click

from easthaven.cli.files import note, text_in
from easthaven.cli.misreadings import note_default_rules
from easthaven.cli.output import counting
from easthaven.library.questions import replay
from easthaven.reading.batches import Entry, Fraction, games_in
from easthaven.rules.errors import InvalidInput
from easthaven.rules.game import WON
from easthaven.rules.options import Rules
from easthaven.rules.seeds import program_of

_BAD, _ILLEGAL, _NOT_WON = "bad line(s)", "with an illegal move", "legal and not won"


def replay_all(file: IO[bytes], rules: Rules, must_win: bool) -> int:
    """Gives the exit status."""
    tally = Counter(dict.fromkeys((WON, _NOT_WON, _ILLEGAL, _BAD), 0))
    noted = False
    with text_in(file) as text, counting("replaying", None) as advance:
        for entry in games_in(text, note):
            echoed = '"id": null'
            try:
                echoed = _echo_of(entry)
                if entry.fault:
                    raise InvalidInput(entry.fault)
                result = replay(**dict(entry.game, rules=entry.game.get("rules", rules)))
                answer = result.as_dict()
                program = program_of(str(entry.game.get("seed")))
                if program and not noted and "rules" not in entry.game:
                    note_default_rules(f"{program}'s")
                    noted = True
                tally[_ILLEGAL if result.error else WON if result.status == WON else _NOT_WON] += 1
            except InvalidInput as fault:
                error = {"code": "invalid_request", "message": f"line {entry.number}: {fault}"}
                answer = {"valid": False, "error": error}
                tally[_BAD] += 1
            click.echo(f"{{{echoed}, {json.dumps({'line_number': entry.number} | answer)[1:]}")
            advance(1)
        if not tally.total():
            raise InvalidInput("it holds no game")
    click.echo(", ".join(f"{count:,} {what}" for what, count in tally.items()), err=True)
    return 2 if tally[_BAD] else int(bool(tally[_ILLEGAL] or (must_win and tally[_NOT_WON])))


def _echo_of(entry: Entry) -> str:
    """Writes the game's `id`, and as `extra` its fields that we do not know."""
    try:
        return _as_json({"id": entry.id} | ({"extra": entry.extra} if entry.extra else {}))[1:-1]
    except RecursionError:
        raise InvalidInput("it is nested too deep") from None


def _as_json(value: object) -> str:
    match value:
        case Fraction(text):
            return text
        case list():
            return f"[{', '.join(map(_as_json, value))}]"
        case dict():
            pairs = (f"{json.dumps(name)}: {_as_json(part)}" for name, part in value.items())
            return f"{{{', '.join(pairs)}}}"
    return json.dumps(value)
