"""Pasted text, split into tokens. Every character belongs to one, and each kind has a rule."""

import re
from itertools import pairwise
from string import ascii_lowercase, ascii_uppercase

from easthaven.rules.errors import InvalidInput, quoted
from easthaven.rules.seeds import DASHES

QUOTES = "\"'\u2018\u2019\u201c\u201d"
CARD = "(?:10|[0A2-9TJQK])[CDHS♣♧♦♢♥♡♠♤][\ufe0e\ufe0f]?"
ERROR_CELL = r"#(?:N/A|NV|[A-Z/0]{3,9}[!?])"  # as a spreadsheet writes #REF! and #DIV/0!

_GAP = r"[^\S\r\n]*+"
_BETWEEN = rf" \t\u00a0\ufeff,;\[\]{QUOTES}"
_ARROW = rf"(?:[{DASHES}]++>?|=>|[\u2192\u27f6\u2794\u27a1]\ufe0f?)"
_MOVE = rf"(?:deal\b|undo\b|(?:{CARD}|[0-9F]){_GAP}{_ARROW}{_GAP}[0-9F])"
_WORD_FOR_A_MOVE = rf"(?:move|step|turn){_GAP}"
_DASH = rf"(?:{_GAP}[{DASHES}] )?"
# At each place in the text, the first of these that matches is the token.
_KINDS = {
    "separator": rf"(?:^|[\r\n])\ufeff?{_GAP}[{DASHES}*\u2022](?=\s)|[{_BETWEEN}]++|\s",
    "move": rf"{_MOVE}(?:{_GAP}[x\u00d7]{_GAP}[0-9]++)?(?:{_GAP}[!?]++)?(?![^\s{_BETWEEN}#{{])",
    # As in `3.`, `3)`, `(3)` and `Move 3:`.
    "number": rf"(?:{_WORD_FOR_A_MOVE}|\()?[0-9]{{1,9}}[.):]{_DASH}(?![0-9]+(?:[.,;\s]|$))",
    # These could be a comment or a count, so they are numbers only just before a move.
    "marked_number": rf"(?:#|{_WORD_FOR_A_MOVE})[0-9]{{1,9}}[.):{_BETWEEN}]++{_DASH}(?={_MOVE})",
    "bare_number": rf"[0-9]{{1,9}}(?:\.0)?[{_BETWEEN}]++{_DASH}(?={_MOVE}|{CARD})",
    "spoilt_cell": rf"(?-i:{ERROR_CELL})(?![^,;\t\r\n{QUOTES}])",
    # Braces hold a comment, unless they hold a move's fields.
    "comment": rf"#[^\r\n]*|\{{(?!\s*+[{QUOTES}]|[^{{}}]*?\bfrom\s*[:=])[^{{}}]*+\}}",
    "word": rf"\{{|[^\s{_BETWEEN}#{{]++",
}
_TOKEN = re.compile("|".join(f"(?P<{kind}>{form})" for kind, form in _KINDS.items()), re.IGNORECASE)
_LIKE_A_NUMBERED_MOVE = re.compile(r"#([0-9]{1,9})[.:),;\t ]")
_ANY_ARROW = re.compile(_ARROW)
_TEN = re.compile(r"^1?0(?=[CDHS])")
_AROUND_A_MARK = re.compile(r" ?([-X]) ?")
# Only ASCII letters are changed, since upper() would turn a long s into S. Phones follow a suit
# symbol with a variation selector, which is dropped.
_PLAIN = str.maketrans(
    f"♣♧♦♢♥♡♠♤\u00d7{ascii_lowercase}", f"CCDDHHSSX{ascii_uppercase}", "\ufe0e\ufe0f"
)


def tokens_in(text: str) -> list[tuple[str, str]]:
    """Gives the kind and the text of each token but the separators."""
    return [(t.lastgroup or "", t[0]) for t in _TOKEN.finditer(text) if t.lastgroup != "separator"]


def has_a_move(text: str) -> bool:
    return any(kind == "move" for kind, _ in tokens_in(text))


def is_moves(text: str) -> bool:
    return has_a_move(text) and all(kind != "word" for kind, _ in tokens_in(text))


def items_in(text: str) -> list[str]:
    """Gives all that must be moves or cards, as written, once the rest has been accounted for."""
    items, numbers, tokens = list[str](), list[int](), tokens_in(text)
    comments = [written for kind, written in tokens if kind == "comment"]
    tokens = [token for token in tokens if token[0] != "comment"]
    for kind, written in tokens:
        # A bare number may be the count of the move before it, unless the text starts with one.
        if kind in ("number", "marked_number") or kind == tokens[0][0] == "bare_number":
            if not numbers and tokens[0][0] == "move":  # That move counts as number 1.
                numbers.append(1)
            numbers.append(int(re.findall("[0-9]+", written)[0]))
        else:
            items.append(written)
    require_upwards(numbers)
    used = set(numbers)
    may_be_numbered = not items or any(kind.endswith("_number") for kind, _ in tokens)
    for comment in comments:
        like = _LIKE_A_NUMBERED_MOVE.match(comment)
        if like and may_be_numbered and int(like[1]) not in used:
            remedy = "correct the move, or put a space after the #"
            raise InvalidInput(f"{quoted(comment)} could be a numbered move or a comment: {remedy}")
        if not items and comment[0] == "{" and re.search(_MOVE, comment, re.IGNORECASE):
            raise InvalidInput("braces hold a comment, and all the moves are in braces")
    return items


def require_upwards(numbers: list[int]) -> None:
    for earlier, later in pairwise(numbers):
        if later <= earlier:
            cause = f"number {later} follows {earlier}, so these are two games or are out of order"
            raise InvalidInput(f"{cause}: give one game, sorted by number")


def plainly(item: object) -> str:
    """Gives our own spelling: capitals, T for ten, letters for suits, and a hyphen for an arrow."""
    spaced_once = " ".join(item.split()).translate(_PLAIN) if isinstance(item, str) else ""
    return _TEN.sub("T", _AROUND_A_MARK.sub(r"\1", _ANY_ARROW.sub("-", spaced_once)))
