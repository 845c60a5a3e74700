"""CSV as spreadsheets save it: with commas, semicolons or tabs, and perhaps under a title."""

import csv
import re
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from easthaven.rules.errors import InvalidInput

DELIMITERS = "\t;,"
ERROR_CELL = r"#(?:N/A|NV|[A-Z/0]{3,9}[!?])"  # as in #REF! and #DIV/0!
_LONGEST_HEADER = 10_000
_COMMENT = re.compile(rf"(?<!\S)#(?![{DELIMITERS}]).*")  # A # alone in its cell heads a column.
_LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+")

Lines = list[tuple[int, str]]  # each with its number, from 1


class Sheet(NamedTuple):
    title: Lines  # whatever stands above the header
    header: list[str]
    delimiter: str
    body: Lines

    @property
    def names(self) -> list[str]:
        return [cell.lower() for cell in self.header]

    def rows(self) -> Iterator[tuple[int, list[str]]]:
        """Passes over any repeat of the header, which two joined files have."""
        for number, cells in rows_in(self.body, self.delimiter):
            if [cell.strip("\ufeff ") for cell in cells] != self.header:
                yield number, cells

    def by_name(self, cells: list[str]) -> dict[str, str]:
        """Gives the cells that are not empty. Raises InvalidInput if some have no column."""
        if len(cells) > len(self.header):
            raise InvalidInput(
                f"it has {len(cells)} cells under a header of {len(self.header)}: put quotes "
                f"around a cell that holds {self.delimiter!r}"
            )
        return {name: cell for name, cell in zip(self.names, cells, strict=False) if cell.strip()}


def lines_in(text: str) -> Lines:
    return list(enumerate(_LINE.findall(text), start=1))


def rows_in(lines: Lines, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    """Gives each row that is not empty, with the number of its first line."""
    reader, first = _reader((line for _, line in lines), delimiter), 0
    try:
        for cells in reader:
            while cells and not cells[-1].strip():
                cells.pop()
            if cells:
                yield lines[first][0], cells
            first = reader.line_num
    except csv.Error as fault:
        raise InvalidInput(f"line {lines[first][0]}: it is no CSV ({fault})") from None


def sheet_in(lines: Lines, names: str) -> Sheet | None:
    """Finds the first line that has a cell which matches `names`, and takes it for the header."""
    name = re.compile(names, re.IGNORECASE)
    for index, (number, whole_line) in enumerate(lines):
        line = _COMMENT.sub("", whole_line)
        if len(line) > _LONGEST_HEADER or not name.search(line):
            continue
        delimiter = max(DELIMITERS[::-1], key=line.count)
        cells = [cell.strip() for cell in next(_reader([line], delimiter, strict=False))]
        if any(map(name.fullmatch, cells)):
            named = [cell.lower() for cell in cells if cell]
            if len(set(named)) < len(named):
                raise InvalidInput(f"line {number}: the header names a column twice")
            while not cells[-1]:
                cells.pop()
            return Sheet(lines[:index], cells, delimiter, lines[index + 1 :])
    return None


def _reader(lines: Iterable[str], delimiter: str, strict: bool = True) -> Any:
    return csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=strict)
