"""`--batch`, which gives a command a file of games."""

from collections import Counter
from collections.abc import Iterator
from typing import IO, Any

import click

from easthaven.analysis.batches import UNREADABLE, replayed
from easthaven.cli.files import note, text_in
from easthaven.cli.games import Given
from easthaven.cli.misreadings import note_default_rules
from easthaven.cli.options import INPUT
from easthaven.cli.output import counting
from easthaven.reading.batches import Entry, games_in
from easthaven.reading.verbatim import as_json
from easthaven.rules.errors import InvalidInput
from easthaven.rules.game import WON
from easthaven.rules.seeds import program_of

_BAD, _ILLEGAL, _NOT_WON = "bad line(s)", "with an illegal move", "legal and not won"

batch_option = click.option(
    "--batch", type=INPUT, help="In place of one game: many, as lines of JSON, a JSON array or CSV."
)


def entries_in(file: IO[bytes], given: Given) -> Iterator[Entry]:
    if given.words or given.has_a_start:
        raise click.UsageError("with --batch, each line of the file names its own game")
    is_empty, is_noted = True, False
    with text_in(file) as text:
        for entry in games_in(text, note):
            program = program_of(str(entry.game.get("seed")))
            if program and not is_noted and "rules" not in entry.game:
                note_default_rules(f"{program}'s")
                is_noted = True
            is_empty = False
            yield entry
        if is_empty:
            raise InvalidInput("it holds no game")


def line_for(entry: Entry, answer: dict[str, Any]) -> str:
    """Puts the game's `id` before its answer, and as `extra` its fields that we do not know."""
    echo = {"id": entry.id} | ({"extra": entry.extra} if entry.extra else {})
    return as_json(echo | {"line_number": entry.number} | answer)


def placed(error: dict[str, Any], entry: Entry) -> dict[str, Any]:
    """Says which line could not be read."""
    if error["code"] != UNREADABLE:
        return error
    return error | {"message": f"line {entry.number}: {error['message']}"}


def replay_all(file: IO[bytes], given: Given, must_win: bool) -> int:
    """Gives the exit status."""
    tally = Counter(dict.fromkeys((WON, _NOT_WON, _ILLEGAL, _BAD), 0))
    with counting("replaying", None) as advance:
        for entry in entries_in(file, given):
            answer = replayed(entry, given.rules)
            if error := answer["error"]:
                answer["error"] = placed(error, entry)
                tally[_BAD if error["code"] == UNREADABLE else _ILLEGAL] += 1
            else:
                tally[WON if answer["status"] == WON else _NOT_WON] += 1
            click.echo(line_for(entry, answer))
            advance(1)
    click.echo(", ".join(f"{count:,} {what}" for what, count in tally.items()), err=True)
    return 2 if tally[_BAD] else int(bool(tally[_ILLEGAL] or (must_win and tally[_NOT_WON])))
