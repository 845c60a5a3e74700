"""The files that commands read, as people and programs save them."""

import json
import math
import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO, Any, NamedTuple

import click
from charset_normalizer import from_bytes

from easthaven.analysis.games import Start
from easthaven.checker import without_repeats
from easthaven.rules.errors import InvalidInput, quoted
from easthaven.rules.notation import VERDICT_LINE, Move, parse_deck, parse_moves
from easthaven.rules.options import Rules, parse_rules
from easthaven.rules.written_tables import could_be_a_deck, parse_table

LARGEST_FILE = 256 * 1024  # and the longest line of a batch
_ENCODINGS = ["utf_8", "utf_16", "cp1252"]  # The first that fits is taken.
_START_OF_JSON = re.compile(r'\s*(\[|\{\s*["}])')  # Other braces hold a comment.


class MovesFile(NamedTuple):
    """One that we wrote may say which game its moves are for."""

    moves: list[Move]
    seed: str | None = None
    rules: Rules | None = None


def note(text: str) -> None:
    click.echo(f"easthaven: note: {text}", err=True)


def name_of(file: IO[bytes]) -> str:
    return click.format_filename(getattr(file, "name", "<stdin>"))


def read_moves(file: IO[bytes]) -> MovesFile:
    with blaming(file):
        content = _content_of(file)
        if isinstance(content, dict):
            return _moves_in_an_answer(content)
        moves = parse_moves(content)
        if isinstance(content, str) and (line := VERDICT_LINE.search(content)):
            seed = None if line["game"] in ("deck", "table") else line["game"]
            return MovesFile(moves, seed, parse_rules(line["rules"]) if line["rules"] else None)
        return MovesFile(moves)


def read_start(file: IO[bytes]) -> tuple[Start, Rules | None]:
    """Reads a table or a deck, alone or in one of our answers, and any rules that come with it."""
    with blaming(file):
        content, rules, named = _content_of(file), None, None
        while isinstance(content, dict) and (name := _first(content, "table", "deck", "proof")):
            content, rules, named = content[name], content.get("rules") or rules, name
        is_a_deck = isinstance(content, list) or (
            isinstance(content, str) and could_be_a_deck(content)
        )
        if named == "deck" or (named is None and is_a_deck):
            return Start(deck=parse_deck(content)), rules and parse_rules(rules)
        return Start(table=parse_table(content)), rules and parse_rules(rules)


def text_of(file: IO[bytes], most_bytes: int = -1) -> str:
    """Is the one place where a file's bytes become text."""
    content = file.read(most_bytes + 1 or -1)
    if 0 <= most_bytes < len(content):
        raise InvalidInput(f"it is larger than {most_bytes // 1024:,} KiB")
    # Cards and moves look like noise to the library, so it may neither reject nor rank by looks.
    readings = from_bytes(content, cp_isolation=_ENCODINGS, threshold=math.inf)
    if not readings:
        raise InvalidInput("it is not text that we can read: save it as UTF-8")
    return str(min(readings, key=lambda reading: _ENCODINGS.index(reading.encoding)))


def from_json(text: str, **options: Any) -> Any:
    try:
        return json.loads(text, object_pairs_hook=without_repeats, **options)
    except RecursionError:
        raise InvalidInput("it is nested too deep") from None
    except ValueError as fault:
        raise InvalidInput(f"it is not one JSON value: {fault}") from None


@contextmanager
def blaming(file: IO[bytes]) -> Iterator[None]:
    """Puts the file's name before any fault that is found in it."""
    try:
        yield
    except InvalidInput as fault:
        raise fault.within(name_of(file)) from None


def _content_of(file: IO[bytes]) -> Any:
    text = text_of(file, LARGEST_FILE)
    return from_json(text) if _START_OF_JSON.match(text) else text


def _first(fields: dict[str, Any], *names: str) -> str:
    return next((name for name in names if fields.get(name) is not None), "")


def _moves_in_an_answer(answer: dict[str, Any]) -> MovesFile:
    """Reads the moves of a solve, proof, hint, game or survey's row, or of a job that holds one."""
    if {"from", "to"} <= answer.keys():
        return MovesFile(parse_moves([answer]))
    request, result = answer.get("request"), answer.get("result")
    if not (isinstance(request, dict) and isinstance(result, dict)):
        # Beside a verdict, `moves` are those that came before it.
        bare = answer | {"moves": None}
        request, result = (answer, bare) if "verdict" in answer else (bare, answer)
    if result.get("winnable_until"):
        raise InvalidInput("a review's solution starts in the middle of its game")
    moves = result.get(_first(result, "solution", "line", "moves"))
    if moves is None or isinstance(moves, int):
        said = result.get(_first(result, "verdict", "outcome", "state"))
        raise InvalidInput(
            "this answer has no moves" + (f": it says {quoted(said)}" if said else "")
        )
    before = [] if "winnable_until" in result else parse_moves(request.get("moves") or [])
    seed, rules = request.get("seed"), request.get("rules")
    return MovesFile(before + parse_moves(moves), seed and str(seed), rules and parse_rules(rules))
