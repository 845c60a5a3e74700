"""Lists of cards and moves as people paste them, with the marks that editors and phones put in."""

import re
from itertools import pairwise
from string import ascii_lowercase, ascii_uppercase

from easthaven.rules.errors import InvalidInput, quoted
from easthaven.rules.sheets import ERROR_CELL, Sheet, lines_in, sheet_in

DASHES = "-\u2010\u2011\u2012\u2013\u2014\u2015\u2212\ufe58\ufe63\uff0d"
QUOTES = "\"'\u2018\u2019\u201c\u201d"
CARD = "(?:10|[0A2-9TJQK])[CDHS♣♧♦♢♥♡♠♤]"
_TIMES = "\u00d7"

_DASHES = re.escape(DASHES)
_BETWEEN = rf"\s\ufeff,;\[\]{QUOTES}"
_SPACES = r"[^\S\r\n]*+"
_ARROW = rf"(?:[{_DASHES}]++>?|=>|[\u2192\u27f6\u2794\u27a1]\ufe0f?)"
_COUNT = rf"{_SPACES}[xX{_TIMES}]{_SPACES}[0-9]+(?![^{_BETWEEN}#{{])"
_WORD = rf"[^{_BETWEEN}#{{{_DASHES}\u2192\u27f6\u2794\u27a1]"
_PASSED_OVER = rf"#[^\r\n]*|[0-9]++[.)]|^\ufeff?{_SPACES}[{_DASHES}*\u2022](?=\s)"
_ITEM = rf"(?:(?<!\s){_SPACES}{_ARROW}{_SPACES}|{_ARROW}|{_WORD})+(?:{_COUNT})?|\{{"
_CARDS = re.compile(rf"{_PASSED_OVER}|({_ITEM})", re.MULTILINE)

_LIKE_A_MOVE = rf"(?i:deal\b|(?:{CARD}[\ufe0e\ufe0f]?|[0-9F]){_SPACES}{_ARROW})"
_AFTER_A_NUMBER = rf"[.:),;\t \u00a0{QUOTES}]++(?:[{_DASHES}] )?(?={_LIKE_A_MOVE})"
_MOVES = re.compile(
    # A move's number is as in `#1 2C-2`, or is the first cell of a row. Braces hold a comment,
    # unless they hold a move's fields. A move that a spreadsheet has spoilt, as `02.04.` or
    # `#NAME?`, is neither numbers nor a comment.
    rf"(?:#|^\ufeff?[ {QUOTES}]*+(?=[0-9]++[{QUOTES}]?[,;\t]))(?P<number>[0-9]{{1,9}})"
    rf"{_AFTER_A_NUMBER}|#(?P<numbered_comment>[0-9]{{1,9}})[.:),;\t ][^\r\n]*"
    rf"|\{{(?!\s*+[{QUOTES}]|[^{{}}]*?\bfrom\s*[:=])[^{{}}]*+\}}"
    rf"|(?P<spoilt>[0-9]++\.[0-9]++\.[0-9]*+(?!\S)|{ERROR_CELL}(?![^,;\t\r\n{QUOTES}]))"
    rf"|{_PASSED_OVER}|(?P<move>{_ITEM})",
    re.MULTILINE,
)
_SIGN_OF_MOVES = re.compile(rf"^[^#]*?(\{{|\b{_LIKE_A_MOVE})|^#[0-9]++{_AFTER_A_NUMBER}")
_LIKE_A_COUNT = re.compile("count|cards|^(n|num|size|length|amount)$")
_ANY_ARROW = re.compile(_ARROW)
_AROUND_A_MARK = re.compile(r" ?([-X]) ?")
# Only ASCII letters are changed, since upper() would turn a long s into S. Phones follow a suit
# symbol with a variation selector, which is dropped.
_PLAIN = str.maketrans(
    f"♣♧♦♢♥♡♠♤{_TIMES}{ascii_lowercase}", f"CCDDHHSSX{ascii_uppercase}", "\ufe0e\ufe0f"
)


def items_in(text: str) -> list[str]:
    """Splits text into its cards, each as it was written, without comments, numbers or bullets."""
    return [item for item in _CARDS.findall(text) if item]


def moves_in(text: str) -> list[str]:
    """Splits text into its moves, each as it was written. It may be CSV under a header."""
    sheet = sheet_in(lines_in(text), "moves?|from")
    # Such a word among moves or in a comment is no header.
    top = [*(line for _, line in sheet.title), *sheet.header] if sheet else []
    if sheet and not any(map(_SIGN_OF_MOVES.search, top)):
        return _moves_under(sheet)
    return _moves_in_a_list(text)


def _moves_in_a_list(text: str) -> list[str]:
    found = list(_MOVES.finditer(text))
    moves = [move for match in found if (move := match["move"] or match["spoilt"])]
    numbers = _in_order([match["number"] for match in found if match["number"]])
    for match in found:
        if numbers and match["numbered_comment"] and int(match["numbered_comment"]) not in numbers:
            raise InvalidInput(
                f"{quoted(match[0])} could be a numbered move that cannot be read, or a comment: "
                "correct the move, or put a space after the #"
            )
        if not moves and match[0].startswith("{") and re.search(_LIKE_A_MOVE, match[0]):
            raise InvalidInput("braces hold a comment, and all the moves are in braces")
    return moves


def plainly(item: str) -> str:
    """Respells text in capitals, with letters for suits and a hyphen for any dash or arrow."""
    spaced_once = " ".join(item.split()).translate(_PLAIN)
    return _AROUND_A_MARK.sub(r"\1", _ANY_ARROW.sub("-", spaced_once))


def _moves_under(sheet: Sheet) -> list[str]:
    if {"seed", "deck", "table"} & {*sheet.names}:
        raise InvalidInput("this is a list of games, and not one game's moves")
    lacks_a_count = "from" in sheet.names and not {"count", "cards", "card"} & {*sheet.names}
    if lacks_a_count and (name := next(filter(_LIKE_A_COUNT.search, sheet.names[1:]), None)):
        raise InvalidInput(f"the column {quoted(name)} may count the cards: head it `count`")
    rows = [(number, cells) for number, cells in sheet.rows() if cells[0][:2] != "# "]
    if sheet.names[0] not in ("from", "to", "count", "cards"):
        _in_order([cells[0].lstrip("#") for _, cells in rows if cells[0].lstrip("#").isdecimal()])
    moves = []
    for number, cells in rows:
        try:
            moves += _moves_in_a_row(sheet, cells)
        except InvalidInput as fault:
            raise fault.within(f"line {number}") from None
    return moves


def _moves_in_a_row(sheet: Sheet, cells: list[str]) -> list[str]:
    if len(sheet.header) == 1:
        return _moves_in_a_list(",".join(cells))
    row = {name: cell.strip() for name, cell in sheet.by_name(cells).items()}
    if "to" in row and "card" in row:
        return [f"{row['card']}-{row['to']}"]
    if "to" in row and "from" in row:
        count = row.get("count") or row.get("cards")
        return [f"{row['from']}-{row['to']}" + (f"x{count}" if count else "")]
    # A deal has no columns, so its word may stand in any of these.
    cell = next(filter(None, map(row.get, ("from", "to", "move", "moves"))), "")
    if not (moves := _moves_in_a_list(cell)):
        raise InvalidInput("it has no move")
    return moves


def _in_order(written: list[str]) -> set[int]:
    """A sorted spreadsheet, or the logs of two games, would otherwise be played as one game."""
    numbers = [int(number[:18]) for number in written]
    for earlier, later in pairwise(numbers):
        if later < earlier:
            raise InvalidInput(f"move number {later} follows {earlier}: give one game, in order")
    return set(numbers)
