"""Lists of seeds and of decks. Almost any word is a seed, so what may be none is picked out."""

import re
from collections.abc import Callable
from itertools import pairwise, takewhile

from easthaven.reading import Note
from easthaven.reading.cards import parse_deck
from easthaven.reading.files import from_json, is_json
from easthaven.reading.sheets import Row, Sheet, bare, column_in, sheet_in
from easthaven.reading.tokens import CARD, ERROR_CELL
from easthaven.rules.errors import InvalidInput, Item, parse_each, quoted
from easthaven.rules.seeds import parse_seed, program_of

_FOR_SEEDS = r"[\w ]*seeds?([ _.](no\.?|number|id))?"
_KNOWN_HEADER = re.compile("(game|deal|id|name|number|value)s?", re.IGNORECASE)
_LABEL = re.compile(r"[^\W\d][^0-9]*|[A-Za-z_.]+[0-9]{1,4}")  # as in `x` and `Column1`
_NUMBER = re.compile(r"[-+]?[0-9][0-9.,'\u2019 \u00a0\u202f]*(e[-+]?[0-9]+)?", re.IGNORECASE)
_GAP = re.compile(rf"N/?A|NaN|NULL|None|{ERROR_CELL}", re.IGNORECASE)
_DIGITS_IN_A_SPREADSHEET = 15  # It turns any more to zeros.


def seeds_in(text: str, prefix: str, as_written: bool, note: Note) -> list[str]:
    def seed_in(cell: object) -> str:
        if isinstance(cell, str) and re.match("#[0-9]", cell) and not program_of(prefix):
            raise InvalidInput(f"{quoted(cell)} is no seed: for PySolFC's, add --prefix pysol:")
        parse_seed(prefix + cell if isinstance(cell, str) else cell)
        return f"{prefix}{cell}"

    if is_json(text):
        return _from_an_array(text, seed_in)
    sheet = sheet_in(text, "seeds?") or _with_a_named_column(text, note)
    if not sheet or (as_written and not sheet.header.filled[1:]):
        sheet = _cell_by_cell(column_in(text), as_written)
    if not as_written:
        mark_doubtful_seeds(sheet.rows, is_all_numbers=False)
    seeds = _from_a_sheet(sheet, "seed", lambda cell: seed_in(bare(cell)), note)
    words = [row for row in sheet.rows if not _is_a_number(bare(row.key))]
    if 0 < 2 * len(words) < len(seeds):
        line, word = words[0].number, quoted(words[0].key)
        note(f"line {line}: {word} is a word among numbers, and was taken for a seed")
    return seeds


def decks_in(text: str, note: Note) -> list[str]:
    if re.match(r'\s*\[\s*(\[|"[^"]{52})', text):  # A line with one deck may be an array too.
        decks = _from_an_array(text, parse_deck)
    else:
        decks = _from_a_sheet(sheet_in(text, "decks?") or column_in(text), "deck", parse_deck, note)
    return list(map(" ".join, decks))


def mark_doubtful_seeds(rows: list[Row], is_all_numbers: bool) -> None:
    """Gives a fault to each row whose key may be a valid seed that was meant as something else."""
    cells = [bare(row.key) for row in rows]
    # Among words, `NA` and `1.0` are seeds like any other.
    numbers = sum(bool(_NUMBER.fullmatch(cell)) for cell in cells)
    is_of_numbers = is_all_numbers or 2 * numbers > sum(not _GAP.fullmatch(cell) for cell in cells)
    long = {cell for cell in cells if cell.isdecimal() and cell[_DIGITS_IN_A_SPREADSHEET + 1 :]}
    rounded = () if any(cell[_DIGITS_IN_A_SPREADSHEET:].strip("0") for cell in long) else long
    for row, cell in zip(rows, cells, strict=True):
        if is_a_range(cell):
            doubt = f"{quoted(cell)} looks like a range: list each of its seeds"
        elif is_of_numbers and (_is_respelt(cell) or cell in rounded):
            doubt = f"{quoted(cell)} looks like a spreadsheet's doing: save it as a whole number"
        elif (row is rows[0] or row is rows[-1]) and _is_the_odd_one_out(row, rows):
            doubt = (
                f"{quoted(row.text)} is unlike the rest: delete it if it is a header or a footer"
            )
        else:
            continue
        row.fault = row.fault or f"{doubt}. If it is meant as it stands, give the list as JSON"


def is_a_range(cell: str) -> bool:
    ends = re.fullmatch(r"([0-9]{1,20})(?:-|\.\.)([0-9]{1,20})", cell)
    return bool(ends and int(ends[1]) < int(ends[2]))


def _is_the_odd_one_out(row: Row, rows: list[Row]) -> bool:
    """Looks at the seeds, and at the first column, where a footer has its label."""
    for column in ([bare(each.key) for each in rows], [each.cells[0].strip() for each in rows]):
        cell = column[0 if row is rows[0] else -1]
        labels = set(filter(_LABEL.fullmatch, (column[0], column[-1])))
        rest = [re.sub("[0-9]+", "0", each) for each in column if each and each not in labels]
        if cell in labels and len(rest) >= len(labels) and not row.is_of_a_game:
            shape = re.sub("[0-9]+", "0", cell)
            is_the_only_word = "0" not in shape and all("0" in each for each in rest)
            if is_the_only_word or ("0" in shape and len({*rest}) == 1 and shape != rest[0]):
                return True
    return False


def _is_respelt(cell: str) -> bool:
    """Says whether a spreadsheet may have made this of a whole number, or of an empty cell."""
    return bool(_GAP.fullmatch(cell) or (_NUMBER.fullmatch(cell) and not cell.isdecimal()))


def _is_a_number(cell: str) -> bool:
    return bool(re.fullmatch("#?[0-9][-0-9]*", cell) or _is_respelt(cell) or program_of(cell))


def _with_a_named_column(text: str, note: Note) -> Sheet | None:
    """Finds a name such as `Deal seed`. Above a list of one column, that is only a title."""
    sheet = sheet_in(text, _FOR_SEEDS)
    row = sheet.rows[0] if sheet and sheet.rows else Row(0, "", [])
    names = [name for name in row.named if re.fullmatch(_FOR_SEEDS, name, re.IGNORECASE)]
    if len(names) != 1 or min(len(row.named), len(row.filled)) < 2:
        return None
    note(f"the seeds were taken from the column {quoted(names[0])}")
    return sheet


def _cell_by_cell(sheet: Sheet, as_written: bool) -> Sheet:
    """Makes a row of each cell of a list that has no header: it has one column, or one line."""
    lines = sorted(sheet.rows + sheet.passed_over * as_written, key=lambda row: row.number)
    rows = [Row(line.number, cell, [cell], key=cell) for line in lines for cell in line.uncommented]
    if as_written:
        return Sheet([], sheet.header, rows)
    title = list(takewhile(lambda row: not _is_a_number(row.key), rows))
    if title == rows or not all(_is_a_number(row.key) for row in rows[len(title) :]):
        title = rows[:1] if rows[1:] and _KNOWN_HEADER.fullmatch(rows[0].key) else []
    rows = rows[len(title) :]
    # One line may hold the whole list, unless it could be one number such as 100,000.
    if rows and (
        rows[0].number != rows[-1].number or re.fullmatch(r"\d{1,3}(,\d{3})+", bare(lines[-1].text))
    ):
        for row in (row for row, after in pairwise(rows) if row.number == after.number):
            row.fault = "it has several cells: head the seeds' column `seed`, or give each a line"
    return Sheet(
        list({row.number: row for row in title}.values()), sheet.header, rows, sheet.passed_over
    )


def _from_a_sheet(sheet: Sheet, kind: str, parse: Callable[[str], Item], note: Note) -> list[Item]:
    for row in sheet.title:
        if _is_a_number(bare(row.filled[0])) or re.findall(CARD, row.text, re.IGNORECASE)[40:]:
            raise InvalidInput(
                f"line {row.number}: it could be a deal or a title: move or delete it"
            )
    for row in sheet.rows:
        row.fault = row.fault or f"it has no {kind}" * (not bare(row.key))
    if not (items := sheet.read_each(lambda row: parse(row.key))):
        raise InvalidInput("it is empty")
    if len(sheet.header.filled) == 1:  # This word could have been a seed.
        sheet.passed_over.insert(0, sheet.header)
    sheet.tell(note)
    if "rules" in map(str.lower, sheet.header.filled):
        note("the list's `rules` column was passed over: the rules come from --rules")
    return items


def _from_an_array(text: str, parse: Callable[[object], Item]) -> list[Item]:
    if not (isinstance(items := from_json(text, parse_int=str), list) and items):
        raise InvalidInput("a list in JSON is an array that is not empty, as in [1, 2, 3]")
    return parse_each(items, parse)
