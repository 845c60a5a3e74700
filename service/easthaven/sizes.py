"""Amounts of memory, as people write and read them."""

import re

from easthaven.rules.errors import InvalidInput, quoted

_BYTES_IN = {"": 1, "K": 2**10, "M": 2**20, "G": 2**30, "T": 2**40}
_SIZE = re.compile(r"([0-9]{1,15}(?:\.[0-9]{1,6})?) *(?:([KMGT])I?)?B?", re.ASCII | re.IGNORECASE)


def parse_size(text: str) -> int:
    """A kilobyte is 1,024 bytes, as in Redis's own settings."""
    if not (match := _SIZE.fullmatch(text.strip())):
        raise InvalidInput(f"{quoted(text)} is no size: write bytes, or as in 512MB or 1.5GB")
    return int(float(match[1]) * _BYTES_IN[(match[2] or "").upper()])


def size_in_words(size: int) -> str:
    for unit in "TGMK":
        if size >= _BYTES_IN[unit]:
            return f"{size / _BYTES_IN[unit]:.1f} {unit}B"
    return f"{size} B"
