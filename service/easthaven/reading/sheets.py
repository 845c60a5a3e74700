"""CSV as spreadsheets, R and pandas save it, with its title, header, row names and footer."""

import csv
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice

from easthaven.reading import Note
from easthaven.reading.files import lines_in
from easthaven.reading.tokens import ERROR_CELL, QUOTES, kinds_in
from easthaven.rules.errors import InvalidInput, Item, quoted

_DELIMITERS = ",;\t"
_LINES_FOR_A_HEADER = 200
# A # starts no comment in a number such as `#17` or `pysol: #17`, in `#N/A`, or alone in its cell.
_COMMENT = re.compile(
    rf"(?:^\s*+(?!(?:#[0-9][-0-9 ]*+|{ERROR_CELL})(?:[#{_DELIMITERS}]|\s*$))|(?<=[^\s:])\s++)"
    rf"#++(?![{_DELIMITERS}]).*"
)
# R and pandas write a lone column under a name of their own, beside its row names.
_VECTOR = re.compile(r'(?:(?:"")?[,;\t]"?|"(?=x"\s+"1"[,;\t]))(x|0|V1)"?\r?\n(?![,;\t])')
_TOTAL = re.compile(r"\W*(grand |sub-?)?(totals?|sum|summe|gesamt)\b(\W*|[: ].*[0-9].*)", re.I)
_FOOTER = re.compile(r"(average|avg|mean|median|count)(\W*|[: ].*[0-9].*)|\(\d+ rows?\)", re.I)
_OUTCOME = re.compile("(un)?winnable|undecided|won|lost")


@dataclass
class Row:
    number: int  # of its first line, from 1
    text: str
    cells: list[str]
    fault: str = ""
    named: dict[str, str] = field(default_factory=dict)  # the cells, by their header's names
    key: str = ""  # the cell under the name that was looked for

    @property
    def filled(self) -> list[str]:
        return [cell.strip() for cell in self.cells if cell.strip()]

    @property
    def uncommented(self) -> list[str]:
        """The filled cells up to any comment, which may hold delimiters of its own."""
        ends = (place + 1 for place, cell in enumerate(self.filled) if _COMMENT.search(cell))
        return list(filter(None, map(bare, self.filled[: next(ends, None)])))

    @property
    def is_of_a_game(self) -> bool:
        """Says whether it has moves or an outcome, as no header or footer has."""
        return any(_OUTCOME.fullmatch(c) or kinds_in(c) == {"move"} for c in self.filled)


@dataclass
class Sheet:
    title: list[Row]
    header: Row
    rows: list[Row] = field(default_factory=list)
    passed_over: list[Row] = field(default_factory=list)  # footers, and headers of joined files

    def tell(self, note: Note) -> None:
        if self.title:
            first = quoted(self.title[0].text.strip(_DELIMITERS))
            note(
                f"{len(self.title):,} line(s) from {first} were passed over as a title or a header"
            )
        for row in self.passed_over:
            note(f"line {row.number}: {quoted(row.text)} was passed over as a header or a footer")

    def read_each(self, read: Callable[[Row], Item]) -> list[Item]:
        items = []
        for row in self.rows:
            try:
                if row.fault:
                    raise InvalidInput(row.fault)
                items.append(read(row))
            except InvalidInput as fault:
                raise fault.within(f"line {row.number}") from None
        return items


def bare(cell: str) -> str:
    """Drops a comment, and any quotes and spaces around a cell."""
    return _COMMENT.sub("", cell).strip(f"\ufeff\u00a0 \t\r\n{QUOTES}")


def sheet_in(text: str, names: str) -> Sheet | None:
    """Takes for the header the first row that has a cell which matches `names`."""
    lines, vector = lines_in(text), _VECTOR.match(text)
    name = re.compile(vector[1] if vector else names, re.IGNORECASE)
    top = lines[:_LINES_FOR_A_HEADER]
    headers = [
        (row.number, -len(row.cells), order, delimiter)
        for order, delimiter in enumerate(_delimiters_of(top) if any(map(name.search, top)) else ())
        for row in islice((row for row in _rows_in(top, delimiter) if _heads(row, name)), 1)
    ]
    if not headers:
        return None
    number, *_, delimiter = min(headers)
    rows = list(_rows_in(lines, delimiter))
    title = [row for row in rows if row.number < number and not _is_a_comment(row)]
    header, *body = (row for row in rows if row.number >= number)
    return _filled(Sheet(title, header), body, name)


def column_in(text: str) -> Sheet:
    """Reads a list that has no header."""
    lines = lines_in(text)
    rows = _rows_in(lines, _delimiters_of(lines[:_LINES_FOR_A_HEADER])[0])
    return _filled(Sheet([], Row(0, "", [""])), list(rows), re.compile("$^"))


def _delimiters_of(lines: list[str]) -> list[str]:
    """Puts those first that the text has."""
    return sorted("\t;,", key=lambda mark: not any(mark in bare(line) for line in lines))


def _rows_in(lines: Sequence[str], delimiter: str) -> Iterator[Row]:
    """After a row that is no CSV it starts again on the next line, so no other row is lost."""
    first = 0
    while first < len(lines):
        start, rest = first, (lines[index] for index in range(first, len(lines)))
        reader = csv.reader(rest, delimiter=delimiter, skipinitialspace=True, strict=True)
        try:
            for cells in reader:
                stop = start + reader.line_num
                if any(map(str.strip, cells)):
                    yield Row(first + 1, "".join(lines[first:stop]).rstrip("\r\n"), cells)
                first = stop
        except csv.Error as fault:
            line, first = lines[first].rstrip("\r\n"), first + 1
            yield Row(first, line, [line], f"it is no CSV ({fault}): mend its quotes")


def _heads(row: Row, name: re.Pattern[str]) -> bool:
    return bool(name.search(bare(row.text)) and any(name.fullmatch(bare(c)) for c in row.cells))


def _is_a_comment(row: Row, key_at: int = 0) -> bool:
    """A row that starts with # may be data, if it fills a later column that is looked for."""
    if "#" not in row.text or "\n" in row.text:
        return False
    key = "".join(row.cells[key_at : key_at + 1]).strip() if key_at else ""
    is_prose = not key or (", " in row.text and not re.search("[0-9]", key))
    return is_prose and not bare(row.filled[0] if len(row.filled) == 1 else row.text)


def _filled(sheet: Sheet, body: list[Row], name: re.Pattern[str]) -> Sheet:
    """Gives each row its header's names. Joined files may each have a header of their own."""
    parts = [(sheet.header, list[Row]())]
    for row in body:
        if _heads(row, name) and not any(bare(cell).isdecimal() for cell in row.cells):
            parts.append((row, []))
            sheet.passed_over.append(row)
        elif any(map(_TOTAL.fullmatch, row.filled)) and not row.is_of_a_game:
            sheet.passed_over.append(row)
        else:
            parts[-1][1].append(row)
    for header, rows in parts:
        while rows and _FOOTER.fullmatch(rows[-1].filled[0]) and not rows[-1].is_of_a_game:
            sheet.passed_over.append(rows.pop())
        sheet.rows += _under(header, rows, name)
    return sheet


def _under(header: Row, rows: list[Row], name: re.Pattern[str]) -> list[Row]:
    names = [bare(cell) or cell.strip() for cell in header.cells]
    if len({each.lower() for each in names if each}) < len(list(filter(None, names))):
        raise InvalidInput(f"line {header.number}: the header names a column twice")
    names[:0] = [""] * _has_row_names(header, rows)
    while names[1:] and not names[-1]:
        names.pop()
    names[1:] = [each or f"column {place}" for place, each in enumerate(names[1:], start=2)]
    key_at = next((place for place, each in enumerate(names) if name.fullmatch(each)), 0)
    rows = [row for row in rows if not _is_a_comment(row, key_at)]
    for row in rows:
        cells = row.cells
        if len(names) == 1:  # Then a delimiter or a quote is only a part of the one cell.
            cells, row.fault = [",".join(row.filled)], ""
        elif row.text.startswith("# "):
            row.fault = "it could be a comment or a row: delete it, or quote its first cell"
        elif "".join(cells[len(names) :]).strip() and " # " not in " ".join(cells[: len(names)]):
            row.fault = (
                f"it has {len(cells)} cells under a header of {len(names)}: name every column, and "
                "put quotes around a cell that holds the delimiter"
            )
        row.named = dict(zip(names, [*cells, *[""] * len(names)], strict=False))
        row.key = row.named[names[key_at]]
    return rows


def _has_row_names(header: Row, rows: list[Row]) -> bool:
    """R starts each row with a name that has no header. It quotes that, or counts from 1."""
    longer = [row for row in rows if len(row.cells) == len(header.cells) + 1]
    is_quoted = all(
        row.text[:1] == '"' and not kinds_in(row.cells[0]) & {"move"} for row in [header, *longer]
    )
    if 2 * len(longer) <= len(rows) or not (is_quoted or any(r.text[:2] == "1\t" for r in longer)):
        return False
    if all(row.text[-1] in _DELIMITERS for row in longer):
        raise InvalidInput(
            "its rows have one more cell than its header, which could be a row's name at the start "
            "or an empty cell at the end: give that column a name too"
        )
    return True
