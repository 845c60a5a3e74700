"""The files behind `survey --seeds` and `--decks`."""

import re
from typing import IO

from easthaven.cli.misreadings import note
from easthaven.cli.reading import from_json, name_of, read_list
from easthaven.rules.errors import InvalidInput, quoted
from easthaven.rules.notation import parse_deck
from easthaven.rules.pasted import DASHES, QUOTES, items_in
from easthaven.rules.seeds import parse_seed

_COMMENT = re.compile(r"(^|(?<=[^\s:])\s+)#.*")
_AS_PYSOL_SHOWS_IT = re.compile(rf"#\s*[0-9][{DASHES}0-9 ]*")
_HEADINGS = ("seed", "seeds")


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
