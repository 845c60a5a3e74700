"""CSV as spreadsheets, R and pandas save it, with its title, header, row names and footer."""

import csv
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from easthaven.reading.files import Note, lines_in
from easthaven.reading.tokens import CARD, ERROR_CELL, QUOTES, has_a_move, is_moves
from easthaven.rules.errors import InvalidInput, Item, faults_within, quoted

_DELIMITERS = ",;\t"
_LINES_FOR_A_HEADER = 200
# A # starts no comment in a number such as `#17` or `pysol: #17`, in `#N/A`, or alone in its cell.
_COMMENT = re.compile(
    rf"(?:^\s*+(?!(?:#[0-9][-0-9 ]*+|{ERROR_CELL})(?:[#{_DELIMITERS}]|\s*$))|(?<=[^\s:])\s++)"
    rf"#++(?![{_DELIMITERS}]).*"
)
# R and pandas write a lone column under a name of their own, beside its row names.
_VECTOR = re.compile(r'(?:(?:"")?[,;\t]"?|"(?=x"))(x|0|V1)"?\r?\n(?![,;\t])')
_FIGURES = r"\b(\W*|[: ]\D*+[0-9].*)"
_TOTALS = r"tota+l[es]?|overall|sum|summe|somme|gesamt\w*|итого|合計|[合总]计|Σ"
_TOTAL = re.compile(rf"\W*(grand |sub-?)?({_TOTALS}){_FIGURES}", re.I)
_FOOTER = re.compile(rf"(all|average|avg|mean|median|count){_FIGURES}|\(\d+ rows?\)", re.I)
_OUTCOME = re.compile("((un)?winnable|undecided|won|lost)$")
_A_NUMBER = re.compile(r"(\w+:)?#?[0-9]")
_SEED = r"(pysol|solvitaire):|(#[-0-9]++|[0-9][0-9.E+]*+)[ \"']*+([,;\t]|$)"
_SEED_OR_DECK = re.compile(rf"^[ {QUOTES}]*({_SEED})|({CARD}\W*+){{40}}", re.I)


@dataclass
class Row:
    number: int  # of its first line, from 1
    text: str
    cells: list[str]
    fault: str = ""
    named: dict[str, str] = field(default_factory=dict)  # the cells, by their header's names
    key: str = ""  # the cell under the name that was looked for

    @cached_property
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
        return bool(self.filled[1:]) and any(_OUTCOME.match(c) or is_moves(c) for c in self.filled)


@dataclass
class Sheet:
    header: Row
    rows: list[Row] = field(default_factory=list)
    passed_over: list[Row] = field(default_factory=list)  # titles, footers and further headers

    def tell(self, note: Note) -> None:
        for row in sorted(self.passed_over, key=lambda row: row.number):
            text = quoted(row.text.strip(_DELIMITERS))
            note(f"line {row.number}: {text} was passed over as a title, a header or a footer")

    def read_each(self, read: Callable[[Row], Item]) -> list[Item]:
        items = []
        for row in self.rows:
            with faults_within(f"line {row.number}"):
                if row.fault:
                    raise InvalidInput(row.fault)
                items.append(read(row))
        return items


def bare(cell: str) -> str:
    """Drops a comment, and any quotes and spaces around a cell."""
    return (_COMMENT.sub("", cell) if "#" in cell else cell).strip(f"\ufeff\u00a0 \t\r\n{QUOTES}")


def sheet_in(text: str, names: str) -> Sheet | None:
    """Takes for the header the first row that has a cell which matches `names`."""
    lines, vector = lines_in(text), _VECTOR.match(text)
    name, top = re.compile(vector[1] if vector else names, re.I), lines[:_LINES_FOR_A_HEADER]
    marks = _delimiters_of(top) if any(map(name.search, top)) else []
    found = [(row, mark) for mark in marks for row in _rows_in(top, mark) if _heads(row, name)]
    if not found:
        return None
    header, delimiter = min(found, key=lambda each: (each[0].number, -len(each[0].cells)))
    sheet, rows = Sheet(header), _rows_in(lines, delimiter)
    for row in (row for row in rows if row.number < header.number and not _is_a_comment(row)):
        is_data = row.is_of_a_game or _SEED_OR_DECK.search(row.text)
        row.fault = "it could be a deal or a title: move it below the header, or delete it"
        (sheet.rows if is_data else sheet.passed_over).append(row)
    return _filled(sheet, [row for row in rows if row.number > header.number], name)


def column_in(text: str, names: str) -> Sheet:
    """Reads a list that needs no header. Any line that matches `names` is passed over."""
    lines = lines_in(text)
    rows = _rows_in(lines, _delimiters_of(lines[:_LINES_FOR_A_HEADER])[0])
    return _filled(Sheet(Row(0, "", [""])), rows, re.compile(names, re.I))


def _delimiters_of(lines: list[str]) -> list[str]:
    """Puts those first that the text has."""
    return sorted("\t;,", key=lambda mark: not any(mark in bare(line) for line in lines))


def _rows_in(lines: Sequence[str], delimiter: str) -> list[Row]:
    """After a row that is no CSV it starts again on the next line, so no other row is lost."""
    rows, first, last_read = [], 0, 0
    while first < len(lines):
        # Lines that a stray quote had swallowed are read one by one, or the work could be squared.
        start, end = first, first + 1 if first < last_read else len(lines)
        rest = (lines[index] for index in range(start, end))
        reader = csv.reader(rest, delimiter=delimiter, skipinitialspace=True, strict=True)
        try:
            for cells in reader:
                stop = start + reader.line_num
                rows.append(Row(first + 1, "".join(lines[first:stop]).rstrip("\r\n"), cells))
                first = stop
        except csv.Error as fault:
            line, first = lines[first].rstrip("\r\n"), first + 1
            last_read = max(last_read, start + reader.line_num - 1)
            cause = f"it is no CSV ({fault}): mend its quotes"
            rows.append(Row(first, line, line.split(delimiter), cause))
    return [row for row in rows if row.filled]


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
        is_a_header = _heads(row, name) and not any(map(_A_NUMBER.match, row.filled))
        if row.cells == sheet.header.cells or (is_a_header and not row.is_of_a_game):
            parts.append((row, []))
            sheet.passed_over.append(row)
        elif _TOTAL.fullmatch(row.filled[0]) and not row.is_of_a_game:
            sheet.passed_over.append(row)
        else:
            parts[-1][1].append(row)
    for header, rows in parts:
        while rows and _FOOTER.fullmatch(rows[-1].filled[0]) and not rows[-1].is_of_a_game:
            sheet.passed_over.append(rows.pop())
        if rows and any(map(_TOTAL.fullmatch, rows[-1].filled)) and not rows[-1].is_of_a_game:
            rows[-1].fault = "it could be a footer: delete it, or change the word for a total"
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
    places = [place for place, each in enumerate(names) if name.fullmatch(each)]
    key_at = max(places or [0], key=lambda place: names[place].lower() == "seed")
    rows = [row for row in rows if not _is_a_comment(row, key_at)]
    for row in rows:
        cells = row.cells
        if len(names) == 1:  # Then a delimiter or a quote is only a part of the one cell.
            cells, row.fault = [",".join(row.filled)], ""
        elif row.text.startswith("# "):
            row.fault = "it could be a comment or a row: delete it, or quote its first cell"
        elif "".join(cells[len(names) :]).strip() and " # " not in " ".join(cells[: len(names)]):
            remedy = "name every column, and put quotes around a cell that holds the delimiter"
            row.fault = f"it has {len(cells)} cells under a header of {len(names)}: {remedy}"
        row.named = dict(zip(names, cells, strict=False))
        row.key = row.named.get(names[key_at], "")
    return rows


def _has_row_names(header: Row, rows: list[Row]) -> bool:
    """R starts each row with a name that has no header. It quotes that, or counts from 1."""
    longer = [row for row in rows if len(row.cells) == len(header.cells) + 1]
    is_quoted = all(r.text[:1] == '"' and not has_a_move(r.cells[0]) for r in [header, *longer])
    if 2 * len(longer) <= len(rows) or not (is_quoted or any(r.text[:2] == "1\t" for r in longer)):
        return False
    if all(row.text[-1] in _DELIMITERS for row in longer):
        raise InvalidInput("its first or its last column has no name in the header: give it one")
    return True
