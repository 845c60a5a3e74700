"""The lists behind `survey --seeds` and `--decks`."""

import re
from collections.abc import Callable, Iterable
from typing import IO

from easthaven.cli.reading import blaming, name_of, note, text_of
from easthaven.rules.errors import InvalidInput, quoted
from easthaven.rules.notation import parse_deck
from easthaven.rules.pasted import QUOTES
from easthaven.rules.seeds import parse_seed, program_of
from easthaven.rules.sheets import DELIMITERS, ERROR_CELL, Lines, Sheet, lines_in, rows_in, sheet_in

_NUMBER = re.compile(r"[-+]?[0-9][0-9.,'\u2019 \u00a0\u202f]*(e[-+]?[0-9]+)?", re.IGNORECASE)
_GAP = re.compile(rf"N/?A|NaN|NULL|None|{ERROR_CELL}", re.IGNORECASE)
# After `pysol:`, or before a digit, a # starts a number as PySolFC shows it.
_COMMENT = re.compile(r"(^\s*#(?![0-9][\W0-9]*$)|(?<=[^\s:])\s+#).*", re.DOTALL)
_ROW_THAT_IS_NO_COMMENT = re.compile(rf"(#+|#[0-9][-0-9]*)[{DELIMITERS}]")
_DIGITS_IN_A_SPREADSHEET = 15  # It turns any more to zeros.


def is_respelt(cell: str) -> bool:
    """Says whether a spreadsheet may have made this of a whole number, or of an empty cell."""
    return bool(_GAP.fullmatch(cell) or (_NUMBER.fullmatch(cell) and not cell.isdecimal()))


def read_seeds(file: IO[bytes], prefix: str, as_written: bool) -> list[str]:
    def seed_in(cell: str) -> str:
        if re.match("#[0-9]", cell) and not program_of(prefix):
            raise InvalidInput(f"{quoted(cell)} is no seed: for PySolFC's, add --prefix pysol:")
        parse_seed(prefix + cell)
        return prefix + cell

    with blaming(file):
        lines = _without_comments(text_of(file))
        sheet = sheet_in(lines, "seeds?")
        if sheet and as_written and len(sheet.header) == 1:
            note(f"{quoted(sheet.header[0])}, in {name_of(file)}, was taken for a seed")
            sheet = None
        if sheet:
            title, cells = sheet.title, _column(sheet, "seed")
        else:
            title, lines = ([], lines) if as_written else _title_above_numbers(lines)
            cells = _one_a_line(lines, as_written)
        if not as_written:
            _refuse_a_spreadsheets_doing(cells)
            _note_a_word_among_numbers(cells)
        return _parsed(file, title, cells, seed_in)


def read_decks(file: IO[bytes]) -> list[str]:
    with blaming(file):
        lines = _without_comments(text_of(file))
        sheet = sheet_in(lines, "decks?")
        if sheet and len(sheet.header) > 1:
            lines = _column(sheet, "deck")
        elif sheet:
            lines = [(number, ",".join(cells)) for number, cells in sheet.rows()]
        title = sheet.title if sheet else []
        return _parsed(file, title, lines, lambda cell: " ".join(parse_deck(cell)))


def _without_comments(text: str) -> Lines:
    """Keeps `#N/A`, and a row whose first cell is `#`, `#####` or `#17`."""
    return [
        (number, line)
        for number, line in lines_in(text)
        if _bare(line) or _GAP.fullmatch(_first_cell(line)) or _ROW_THAT_IS_NO_COMMENT.match(line)
    ]


def _bare(cell: str) -> str:
    """Drops a comment, and the quotes and delimiters around a cell."""
    cell = cell.strip()
    return (cell if _GAP.fullmatch(cell) else _COMMENT.sub("", cell)).strip(
        f" {DELIMITERS}{QUOTES}"
    )


def _first_cell(line: str) -> str:
    return _bare(re.split(f"[{DELIMITERS}]", line.strip(f" {DELIMITERS}"), maxsplit=1)[0])


def _column(sheet: Sheet, name: str) -> Lines:
    if "rules" in sheet.names:
        note("the list's `rules` column was passed over: a survey's rules come from --rules")
    cells = []
    for number, row in sheet.rows():
        commented = [index for index, cell in enumerate(row) if " #" in cell]
        if commented and len(row) > len(sheet.header):
            del row[commented[-1] + 1 :]
        try:
            named = sheet.by_name(row)
            if not (cell := _bare(named.get(name) or named.get(f"{name}s", ""))):
                raise InvalidInput(f"it has no {name}")
        except InvalidInput as fault:
            raise fault.within(f"line {number}") from None
        cells.append((number, cell))
    return cells


def _one_a_line(lines: Lines, may_have_several: bool) -> Lines:
    lines = [(n, line if _GAP.match(line) else _COMMENT.sub("", line)) for n, line in lines]
    delimiter = next((each for each in DELIMITERS if any(each in line for _, line in lines)), ",")
    cells = []
    for number, row in rows_in(lines, delimiter):
        found = [(number, cell) for cell in map(_bare, row) if cell]
        if len(found) > 1 and not may_have_several:
            raise InvalidInput(
                f"line {number}: it has {len(found)} cells. If one column holds the seeds, head it "
                "`seed`. If every cell is a seed, add --as-written"
            )
        cells += found
    return cells


def _title_above_numbers(lines: Lines) -> tuple[Lines, Lines]:
    is_numeric = [_is_numeric(line) for _, line in lines]
    first = is_numeric.index(True) if any(is_numeric) else 0
    has_a_seed_above = any(program_of(_first_cell(line)) for _, line in lines[:first])
    first = first if all(is_numeric[first:]) and not has_a_seed_above else 0
    return lines[:first], lines[first:]


def _is_numeric(line: str) -> bool:
    return bool(re.fullmatch("#[-0-9]+|[0-9]+", cell := _first_cell(line))) or is_respelt(cell)


def _refuse_a_spreadsheets_doing(cells: Lines) -> None:
    """Among words, `NA` and `1.0` are seeds like any other."""
    numbers = sum(bool(_NUMBER.fullmatch(cell)) for _, cell in cells)
    is_of_numbers = 2 * numbers > sum(not _GAP.fullmatch(cell) for _, cell in cells)
    long = {cell for _, cell in cells if cell.isdecimal() and cell[_DIGITS_IN_A_SPREADSHEET + 1 :]}
    rounded = () if any(cell[_DIGITS_IN_A_SPREADSHEET:].strip("0") for cell in long) else long
    for number, cell in cells if is_of_numbers else ():
        if is_respelt(cell) or cell in rounded:
            raise InvalidInput(
                f"line {number}: {quoted(cell)} is in a list of numbers, and looks like a "
                "spreadsheet's doing. Save the seeds as whole numbers with no gaps, or add "
                "--as-written to take each cell as a seed"
            )


def _note_a_word_among_numbers(cells: Lines) -> None:
    words = [(n, cell) for n, cell in cells if not (_is_numeric(cell) or program_of(cell))]
    if 0 < 2 * len(words) < len(cells):
        number, word = words[0]
        note(f"line {number}: {quoted(word)} is a word among numbers, and was taken for a seed")


def _parsed(
    file: IO[bytes], title: Lines, cells: Iterable[tuple[int, str]], parse: Callable[[str], str]
) -> list[str]:
    items = []
    for number, line in title:
        if _is_numeric(line) or len(line.split()) == 52:
            raise InvalidInput(
                f"line {number}: it could be a deal or a title: move it or delete it"
            )
    for number, cell in cells:
        try:
            items.append(parse(cell))
        except InvalidInput as fault:
            raise fault.within(f"line {number}") from None
    if not items:
        raise InvalidInput("it is empty")
    if title:
        note(
            f"{len(title):,} line(s) at the top of {name_of(file)}, from "
            f"{quoted(_bare(title[0][1]))}, were passed over as a title or a header"
        )
    return items
