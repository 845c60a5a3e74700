"""Lists as people paste them, with the marks that editors, spreadsheets and phones put in."""

import re
from string import ascii_lowercase, ascii_uppercase

DASHES = "-\u2010\u2011\u2012\u2013\u2014\u2015\u2212\ufe58\ufe63\uff0d"
QUOTES = "\"'\u2018\u2019\u201c\u201d"
_TIMES = "\u00d7"

_DASHES = re.escape(DASHES)
_BETWEEN = rf"\s,;\[\]{QUOTES}"
_SPACES = r"[^\S\r\n]*+"
_ARROW = rf"(?:[{_DASHES}]++>?|=>|[\u2192\u27f6\u2794\u27a1]\ufe0f?)"
_COUNT = rf"{_SPACES}[xX{_TIMES}]{_SPACES}[0-9]+(?![^{_BETWEEN}#])"
_WORD = rf"[^{_BETWEEN}#{_DASHES}\u2192\u27f6\u2794\u27a1]"
# What is not in the group is passed over: a comment, an item's number, or a bullet.
_ITEM = re.compile(
    rf"#[^\r\n]*|[0-9]++[.)]|^{_SPACES}[{_DASHES}*\u2022](?=\s)"
    rf"|((?:(?<!\s){_SPACES}{_ARROW}{_SPACES}|{_ARROW}|{_WORD})+(?:{_COUNT})?)",
    re.MULTILINE,
)
_ANY_ARROW = re.compile(_ARROW)
_AROUND_A_MARK = re.compile(r" ?([-X]) ?")
# Only ASCII letters, since upper() would turn a long s into S. Phones follow a suit symbol with a
# variation selector, which is dropped.
_PLAIN = str.maketrans(
    f"♣♧♦♢♥♡♠♤{_TIMES}{ascii_lowercase}", f"CCDDHHSSX{ascii_uppercase}", "\ufe0e\ufe0f"
)


def items_in(text: str) -> list[str]:
    """Splits text into its cards or moves, each as it was written."""
    return [item for item in _ITEM.findall(text.removeprefix("\ufeff")) if item]


def plainly(item: str) -> str:
    """Respells text in capitals, with letters for suits and a hyphen for any dash or arrow."""
    spaced_once = " ".join(item.split()).translate(_PLAIN)
    return _AROUND_A_MARK.sub(r"\1", _ANY_ARROW.sub("-", spaced_once))
