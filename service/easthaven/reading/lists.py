"""Lists of seeds and of decks. Almost any word is a seed, so what may be none is picked out."""

import re
from collections.abc import Callable, Iterator

from easthaven.reading.cards import parse_deck
from easthaven.reading.files import Note, from_json, is_json
from easthaven.reading.sheets import Row, Sheet, bare, column_in, sheet_in
from easthaven.reading.tokens import ERROR_CELL
from easthaven.rules.errors import InvalidInput, Item, parse_each, quoted
from easthaven.rules.seeds import PLAIN_SEED, parse_seed, program_of

_FOR_SEEDS = r"[\w ]*seeds?([ _.](no\.?|number|id))?"
_KNOWN_HEADERS = "(seed|game|deal|id|name|number|value)s?"
_LABEL = re.compile(r"[^\W\d][^0-9]*|[A-Za-z_.]+[0-9]{1,4}")  # as in `x` and `Column1`
_NUMBER = re.compile(r"[-+]?[0-9][0-9.,'\u2019 \u00a0\u202f]*(e[-+]?[0-9]+)?", re.IGNORECASE)
_NUMBERED = re.compile(r"\S*\d\W*$")
_THOUSANDS = re.compile(r"\d{1,3}(,\d{3})+")
_GAP = re.compile(rf"N/?A|NaN|Inf|NULL|None|{ERROR_CELL}", re.IGNORECASE)
_SEVERAL_CELLS = "it has several cells: head the seeds' column `seed`, or give each seed a line"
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
        sheet = _cell_by_cell(column_in(text, _KNOWN_HEADERS), as_written)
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
        sheet = sheet_in(text, "decks?") or column_in(text, "decks?")
        decks = _from_a_sheet(sheet, "deck", parse_deck, note)
    return list(map(" ".join, decks))


def mark_doubtful_seeds(rows: list[Row], is_all_numbers: bool) -> None:
    """Gives a fault to each row whose key may be a valid seed that was meant as something else."""
    cells = [bare(row.key) for row in rows]
    # Among words, `NA` and `1.0` are seeds like any other.
    numbers = sum(bool(_NUMBER.fullmatch(cell)) for cell in cells)
    is_of_numbers = is_all_numbers or 2 * numbers > sum(not _GAP.fullmatch(cell) for cell in cells)
    long = {cell for cell in cells if cell.isdecimal() and cell[_DIGITS_IN_A_SPREADSHEET + 1 :]}
    rounded = () if any(cell[_DIGITS_IN_A_SPREADSHEET:].strip("0") for cell in long) else long
    odd = set(_odd_ends_of(cells, [row.cells[0].strip() for row in rows])) if rows[1:] else ()
    for place, (row, cell) in enumerate(zip(rows, cells, strict=True)):
        if is_a_range(cell):
            doubt = f"{quoted(cell)} looks like a range: list each of its seeds"
        elif is_of_numbers and (_is_respelt(cell) or cell in rounded):
            doubt = f"{quoted(cell)} may be a spreadsheet's doing: write one whole number, in full"
        elif place in odd and not row.is_of_a_game:
            doubt = f"{quoted(row.text)} is unlike the rest: delete any header or footer"
        else:
            continue
        or_else = ". If it is a seed as it stands, give the list as JSON"
        row.fault = row.fault or doubt + or_else * bool(PLAIN_SEED.fullmatch(cell))


def is_a_range(cell: str) -> bool:
    ends = re.fullmatch(r"([0-9]{1,20})(?:-|\.\.)([0-9]{1,20})", cell)
    return bool(ends and int(ends[1]) < int(ends[2]))


def _odd_ends_of(keys: list[str], labels: list[str]) -> Iterator[int]:
    """Finds the first or the last row, if it is unlike the rest. `labels` are the first cells."""
    shapes, last = [re.sub("[0-9]+", "0", key) for key in keys], len(keys) - 1
    # A header and a footer must not vouch for each other.
    others = range(1, last) if keys[3:] else range(last + 1)
    for end in (0, last):
        rest = [shapes[place] for place in others if keys[place] not in ("", keys[end])]
        ends_series = rest[1:] and {*rest} == {rest[0]} - {shapes[end]}  # as `demo-1`, `demo-2`
        if keys[end].isdecimal() and rest[1:] and "0" not in rest:
            # The only number may be a count, a year, or the 0 with which pandas heads a column.
            is_odd = keys[end] in ("0", str(last)) or (ends_series and not _is_a_number(rest[0]))
        else:
            is_lone = "0" not in shapes[end] and rest and all("0" in each for each in rest)
            is_odd = bool(_LABEL.fullmatch(keys[end])) and (is_lone or (ends_series and not end))
        if is_odd:
            yield end
    # A footer's label may be a word below numbers or beside a sum, or the only one that is empty.
    *above, label = labels
    stands_out = all(each[:1].isdecimal() for each in above) or _ends_in_a_sum(keys)
    if (stands_out and _LABEL.fullmatch(label)) or (above[1:] and all(above) and not label):
        yield last


def _ends_in_a_sum(keys: list[str]) -> bool:
    """An even series such as 10, 20, 30 ends in one only by chance."""
    *terms, total = [float(key if key.isdecimal() else "nan") for key in keys]
    return bool(terms[1:]) and total == sum(terms) != 2 * terms[-1] - terms[-2]


def _is_respelt(cell: str) -> bool:
    """Says whether a spreadsheet may have made this of a whole number, or of an empty cell."""
    return bool(_GAP.fullmatch(cell) or (_NUMBER.fullmatch(cell) and not cell.isdecimal()))


def _is_a_number(cell: str) -> bool:
    return bool(re.fullmatch("#?[0-9][-0-9]*", cell) or _is_respelt(cell) or program_of(cell))


def _with_a_named_column(text: str, note: Note) -> Sheet | None:
    """Finds a name such as `Deal seed`. Above a list of one column, that is only a title."""
    sheet = sheet_in(text, _FOR_SEEDS)
    header = sheet.header.filled if sheet else []
    names = [name for name in header if re.fullmatch(_FOR_SEEDS, name, re.IGNORECASE)]
    if not sheet or len(names) != 1 or not (header[1:] and any(r.filled[1:] for r in sheet.rows)):
        return None
    note(f"the seeds were taken from the column {quoted(names[0])}")
    return sheet


def _cell_by_cell(sheet: Sheet, as_written: bool) -> Sheet:
    """Makes a row of each cell of a list that has no header: it has one column, or one line."""
    lines, passed_over, rows = sheet.rows, sheet.passed_over, []
    is_numeric = [_is_a_number(bare(line.filled[0])) for line in lines]
    first = is_numeric.index(True) if any(is_numeric) else 0
    if as_written:
        lines, passed_over = sorted(lines + passed_over, key=lambda line: line.number), []
    # Words above numbers are a title, unless they are a series such as `demo-1` and `demo-2`.
    elif all(is_numeric[first:]) and sum(bool(_NUMBERED.match(r.text)) for r in lines[:first]) < 2:
        lines, passed_over = lines[first:], lines[:first] + passed_over
    # One line may hold the whole list, unless it could be one number such as 100,000.
    is_one_line = len(lines) == 1 and not (passed_over or _THOUSANDS.fullmatch(bare(lines[0].text)))
    for line in lines:
        fault = _SEVERAL_CELLS if line.uncommented[1:] and not (as_written or is_one_line) else ""
        rows += [Row(line.number, cell, [cell], fault, key=cell) for cell in line.uncommented]
    return Sheet(sheet.header, rows, passed_over)


def _from_a_sheet(sheet: Sheet, kind: str, parse: Callable[[str], Item], note: Note) -> list[Item]:
    for row in sheet.rows:
        row.fault = row.fault or f"it has no {kind}" * (not bare(row.key))
    if not (items := sheet.read_each(lambda row: parse(row.key))):
        raise InvalidInput(f"it is empty: it has no {kind}")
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
