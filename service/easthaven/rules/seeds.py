"""A seed names one deck for ever. Nothing here may change what it gives for a valid seed."""

import re
from functools import lru_cache
from hashlib import sha256

from pysol_cards.cards import ms_rearrange
from pysol_cards.random import LCRandom31, MTRandom

from easthaven.rules import solvitaire
from easthaven.rules.cards import CARDS, RANKS
from easthaven.rules.errors import InvalidInput, quoted
from easthaven.rules.table import DEALT_AT_START, Table

DASHES = "-\u2010\u2011\u2012\u2013\u2014\u2015\u2212\ufe58\ufe63\uff0d"
MAX_JSON_INTEGER = 2**53 - 1
PLAIN_SEED = re.compile(r"[A-Za-z0-9][A-Za-z0-9._-]{0,127}")
PLAIN_SPELLING = "1 to 128 letters, digits, '.', '_' or '-', starting with a letter or digit"

_PYSOL = "pysol:"
_PUNCTUATION = f"{DASHES}# \u00a0"
# These patterns are JavaScript's too, which has no way to ignore case within one.
_PYSOL_AS_TYPED = re.compile(f"[Pp][Yy][Ss][Oo][Ll]:[{ascii(_PUNCTUATION)[1:-1]}MmSs0-9]{{1,74}}")
_PYSOL_SEED = re.compile(r"pysol:(ms)?([0-9]{1,20})")
_AS_PYSOL_SHOWS_IT = str.maketrans("", "", _PUNCTUATION)
# One number in groups: as in `#1234-5678`, or with all 20 digits. Any others may be a range.
_IN_GROUPS = re.compile(
    rf"#\s?[0-9]{{4}}([{DASHES}][0-9]{{4}})+"
    rf"|(#\s?)?[0-9]{{4}}[{DASHES}][0-9]{{4}}([{DASHES}\s][0-9]{{4}}){{3}}"
    rf"|(#\s?)?[0-9]{{5}}([{DASHES}][0-9]{{5}}){{3}}"
)
_FIRST_MERSENNE_GAME = 32_000
_LAST_MICROSOFT_GAME = 2**33 - 1
_PYSOL_ORDER = [rank + suit for suit in "CSHD" for rank in RANKS]

_SOLVITAIRE = "solvitaire:"
_SOLVITAIRE_SEED = re.compile("[Ss][Oo][Ll][Vv][Ii][Tt][Aa][Ii][Rr][Ee]: ?#? ?([0-9]{1,10})")
_LAST_SOLVITAIRE_DEAL = 2**31 - 1
_SOLVITAIRE_ORDER = [rank + suit for rank in RANKS for suit in "CHSD"]

# Every valid seed fits this.
SEED = re.compile("|".join(s.pattern for s in (PLAIN_SEED, _PYSOL_AS_TYPED, _SOLVITAIRE_SEED)))

_PROGRAM_OF_PREFIX = {_PYSOL: "PySolFC", _SOLVITAIRE: "Solvitaire"}
_CARDS_IN_BYTES = [(card.encode(), card) for card in CARDS]


def parse_seed(value: object) -> str:
    if type(value) is int:
        if value < 0:
            raise InvalidInput("a seed cannot be a negative number")
        if value > MAX_JSON_INTEGER:
            raise InvalidInput(
                "send a seed above 2^53 - 1 as a string: JavaScript rounds numbers that large"
            )
        return str(value)
    if not isinstance(value, str):
        raise InvalidInput(f"a seed is a string or a whole number, not {quoted(value)}")
    if _starts(value, _SOLVITAIRE):
        return _plain_solvitaire(value)
    if _starts(value, _PYSOL):
        _pysol_game(value)
        number = value[len(_PYSOL) :].strip()
        if len(re.findall("[0-9]+", number)) > 1 and not _IN_GROUPS.fullmatch(number):
            raise InvalidInput(
                f"{quoted(value)} could be a range, or several numbers: give each game by itself, "
                "with its digits together"
            )
        return _plain_pysol(value)
    if not PLAIN_SEED.fullmatch(value):
        raise InvalidInput(
            f"{quoted(value)} is no seed: use {PLAIN_SPELLING}, or pysol:N or solvitaire:N"
        )
    return value


# A front end sends the same seed with every move of a game.
@lru_cache(maxsize=1024)
def deck_of(seed: str) -> tuple[str, ...]:
    """Gives the 52 cards of a valid seed, in dealing order."""
    if _starts(seed, _SOLVITAIRE):
        number = int(_plain_solvitaire(seed).removeprefix(_SOLVITAIRE))
        cards = solvitaire.shuffled(_SOLVITAIRE_ORDER, number)
        return (*reversed(cards[:DEALT_AT_START]), *cards[DEALT_AT_START:])
    if not _starts(seed, _PYSOL):
        start = f"{seed}:".encode()
        by_digest = {sha256(start + name).digest(): card for name, card in _CARDS_IN_BYTES}
        return tuple(map(by_digest.__getitem__, sorted(by_digest)))
    number, microsoft = _pysol_game(seed)
    # The generator is chosen here because pysol-cards switches one game later than PySolFC.
    if microsoft or number < _FIRST_MERSENNE_GAME:
        shuffled = LCRandom31(number).shuffle(ms_rearrange(_PYSOL_ORDER))
    else:
        shuffled = MTRandom(number).shuffle(list(_PYSOL_ORDER))
    return tuple(reversed(shuffled))


def start_of(seed: str) -> Table:
    return Table.from_deck(deck_of(seed))


def program_of(seed: str) -> str | None:
    """Names the other program whose deal this is, if any. Both play the `pysol` rules."""
    return next((name for start, name in _PROGRAM_OF_PREFIX.items() if _starts(seed, start)), None)


def _starts(seed: str, prefix: str) -> bool:
    return seed[: len(prefix)].lower() == prefix


def _plain_solvitaire(seed: str) -> str:
    match = _SOLVITAIRE_SEED.fullmatch(seed)
    if not match or int(match[1]) > _LAST_SOLVITAIRE_DEAL:
        raise InvalidInput(
            f"{quoted(seed)} is no Solvitaire deal: write solvitaire:N with N from 0 to "
            f"{_LAST_SOLVITAIRE_DEAL}"
        )
    return _SOLVITAIRE + match[1]


def _plain_pysol(seed: str) -> str:
    return seed.lower().translate(_AS_PYSOL_SHOWS_IT)


def _pysol_game(seed: str) -> tuple[int, bool]:
    is_negative = seed[len(_PYSOL) :].lower().lstrip("# ms").startswith(tuple(DASHES))
    is_hopeless = is_negative or not _PYSOL_AS_TYPED.fullmatch(seed)
    match = None if is_hopeless else _PYSOL_SEED.fullmatch(_plain_pysol(seed))
    if not match or int(match[2]) == 0 or (match[1] and int(match[2]) > _LAST_MICROSOFT_GAME):
        raise InvalidInput(
            f"{quoted(seed)} is no PySolFC game: write pysol:N with N from 1 and up to 20 digits, "
            f"or pysol:msN with N from 1 to {_LAST_MICROSOFT_GAME}"
        )
    return int(match[2]), bool(match[1])
