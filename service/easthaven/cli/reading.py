"""The files that commands read, as people and programs save them."""

import io
import json
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import IO, Any, NamedTuple

import click

from easthaven.analysis.games import Start
from easthaven.checker import without_repeats
from easthaven.rules.errors import InvalidInput, quoted
from easthaven.rules.notation import VERDICT_LINE, Move, parse_deck, parse_moves, unspaced_cards
from easthaven.rules.options import Rules, parse_rules
from easthaven.rules.pasted import DASHES, QUOTES, items_in
from easthaven.rules.seeds import parse_seed
from easthaven.rules.written_tables import parse_table

LARGEST_FILE = 256 * 1024  # and the longest line of a file that may have any number
_A_COLUMNS_MARK = re.compile("[<:]")

_COMMENT = re.compile(r"(^|(?<=[^\s:])\s+)#.*")
_AS_PYSOL_SHOWS_IT = re.compile(rf"#\s*[0-9][{DASHES}0-9 ]*")
_HEADINGS = ("seed", "seeds")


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
    with _blaming(file):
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
    with _blaming(file):
        content, rules = _content_of(file), None
        while isinstance(content, dict) and (held := _first(content, "table", "deck", "proof")):
            content, rules = held, content.get("rules") and parse_rules(content["rules"])
        if isinstance(content, list) or (isinstance(content, str) and _is_a_deck(content)):
            return Start(deck=parse_deck(content)), rules
        return Start(table=parse_table(content)), rules


def lines_of(file: IO[bytes]) -> Iterator[tuple[int, str | None]]:
    """Gives the lines that are not blank, with their numbers. One that is too long is None."""
    buffered = io.BufferedReader(file)  # type: ignore[type-var]
    text = io.TextIOWrapper(buffered, json.detect_encoding(buffered.peek(4)), errors="replace")
    for number, line in enumerate(iter(lambda: text.readline(LARGEST_FILE + 1), ""), start=1):
        if len(line) > LARGEST_FILE:
            while line and not line.endswith("\n"):
                line = text.readline(LARGEST_FILE)
            yield number, None
        elif line.strip():
            yield number, line.strip()


def read_list(file: IO[bytes], parse: Callable[[str], str | None]) -> list[str]:
    """Reads an item from each line. `parse` gives None for a line that holds none."""
    items = []
    with _blaming(file):
        for number, line in lines_of(file):
            try:
                items.append(parse(whole_line(line)))
            except InvalidInput as fault:
                raise fault.within(f"line {number}") from None
        if not any(items):
            raise InvalidInput("it is empty")
    return list(filter(None, items))


def whole_line(line: str | None) -> str:
    if line is None:
        raise InvalidInput(f"it is longer than {LARGEST_FILE // 1024} KiB")
    return line


def from_json(text: str) -> Any:
    try:
        return json.loads(text, object_pairs_hook=without_repeats)
    except (ValueError, RecursionError) as fault:
        raise InvalidInput(f"it is not one JSON value: {fault}") from None


@contextmanager
def _blaming(file: IO[bytes]) -> Iterator[None]:
    try:
        yield
    except InvalidInput as fault:
        raise fault.within(name_of(file)) from None


def _content_of(file: IO[bytes]) -> Any:
    content = file.read(LARGEST_FILE + 1)
    if len(content) > LARGEST_FILE:
        raise InvalidInput(f"it is larger than {LARGEST_FILE // 1024} KiB")
    try:
        # The standard library's way to read a byte-order mark, as in Notepad's "Unicode" files.
        text = content.decode(json.detect_encoding(content))
    except UnicodeDecodeError:
        raise InvalidInput("it is not UTF-8 text: save it as UTF-8") from None
    return from_json(text) if text.lstrip().startswith(("[", "{")) else text


def _first(fields: dict[str, Any], *names: str) -> Any:
    return next((fields[name] for name in names if fields.get(name) is not None), None)


def _is_a_deck(text: str) -> bool:
    """Tells a deck from a table, which may be just seven lines of face-up cards."""
    lines = [line for line in text.splitlines() if items_in(line)]
    is_many_cards = len(items_in(text)) > 40 or bool(unspaced_cards(text))
    return is_many_cards and len(lines) != 7 and not any(map(_A_COLUMNS_MARK.search, lines))


def _moves_in_an_answer(answer: dict[str, Any]) -> MovesFile:
    """Reads the moves of a solve, proof, hint, game or survey's row, or of a job that holds one."""
    if {"from", "to"} <= answer.keys():
        return MovesFile(parse_moves([answer]))
    request, result = answer.get("request"), answer.get("result")
    if not (isinstance(request, dict) and isinstance(result, dict)):
        request, result = answer | {"moves": None}, answer
    if result.get("winnable_until"):
        raise InvalidInput("a review's solution starts in the middle of its game")
    moves = _first(result, "solution", "line", "moves")
    if moves is None or isinstance(moves, int):
        said = _first(result, "verdict", "outcome", "state")
        raise InvalidInput(
            "this answer has no moves" + (f": it says {quoted(said)}" if said else "")
        )
    before = [] if "winnable_until" in result else parse_moves(request.get("moves") or [])
    seed, rules = request.get("seed"), request.get("rules")
    return MovesFile(before + parse_moves(moves), seed and str(seed), rules and parse_rules(rules))


def read_seeds(file: IO[bytes]) -> list[str]:
    seeds = read_list(file, _seed_on)
    if seeds[0].lower() in _HEADINGS:
        note(f"{quoted(seeds[0])}, at the top of {name_of(file)}, was taken for a seed")
    return seeds


def read_decks(file: IO[bytes]) -> list[str]:
    return read_list(file, _deck_on)


def _seed_on(line: str) -> str | None:
    if _AS_PYSOL_SHOWS_IT.fullmatch(line):
        raise InvalidInput(f"{quoted(line)} is no seed: for PySolFC's game, start it with pysol:")
    seed = _COMMENT.sub("", line).strip(f" \t,;{QUOTES}")
    return seed if seed and parse_seed(seed) else None


def _deck_on(line: str) -> str | None:
    if not items_in(line):
        return None
    return " ".join(parse_deck(from_json(line) if line.startswith("[") else line))
