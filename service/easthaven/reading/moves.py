"""A game's moves: as a list, as pasted text, or as a sheet with a move in each row."""

import re
from collections.abc import Mapping

from easthaven.reading.cards import parse_list
from easthaven.reading.files import Note, lines_in
from easthaven.reading.sheets import Row, Sheet, sheet_in
from easthaven.reading.tokens import has_a_move, is_moves, items_in, plainly, require_upwards
from easthaven.rules.errors import InvalidInput, quoted
from easthaven.rules.notation import MAX_MOVES, MOVES, UNDO, Move, column_move, move_in_fields

# As `easthaven solve` prints it above a solution.
VERDICT_LINE = re.compile(
    r"^\ufeff?(?P<seed>\S+): (?P<verdict>winnable|unwinnable|undecided) [^()\r\n]*\([^()\r\n]*\)"
    r"(?: under (?P<rules>\S+))?",
    re.MULTILINE,
)
_DATE = re.compile(
    r"([0-9]+-)?(JAN|FEB|MAR|APR|MAY|JUN|JUL)[A-Z]*(-[0-9]+)?"
    r"|[0-9]+([/.][0-9]*){1,2}|[0-9]{4}(-[0-9]+){2}"
)

# What a sheet's columns may be called.
_PARTS = ("move", "moves", "action", "type", "event", "from", "to", "card", "count", "cards")
_NUMBERS = r"n|no|nr|num|number|index|idx|seq|sequence|order|id"
_MOVE_NUMBER = re.compile(rf"(move|step|turn|ply|row)?[\W_]*({_NUMBERS})?\.?")
_GAMES = "game|deal|hand|session|match|attempt|run|trial|episode|level|player|user|name|file"
_GAME = re.compile(rf"({_GAMES})[\W_]*({_NUMBERS}|name|[ug]uid|key|code|ref)?\.?|.*seed.*")
_MOMENT = re.compile(r"\d{4}-\d\d-\d\d[ T]\d\d:\d\d(:\d\d)?|1\d{9}(?=(\d{3}|\.\d+)?$)")
_LIKE_A_COUNT = re.compile("count|cards|^(n|num|size|length|amount)$")


def parse_move(move: object) -> Move:
    if isinstance(move, Mapping):
        return move_in_fields(dict(move))
    plain = plainly(move).rstrip("!? ")  # as in `2C-2!`, where the move is praised
    if parsed := MOVES.get(plain) or MOVES.get(plain.lower()) or column_move(plain, move):
        return parsed
    if _DATE.fullmatch(plain):
        remedy = "a spreadsheet has made a date of 4-2 or the like. Import the moves again, as text"
    else:
        remedy = "write deal, undo, a card's move as in 6D-3 and AS-F, or a column's as in 4-2x3"
    raise InvalidInput(f"{quoted(move)} is no move: {remedy}")


def parse_moves(moves: object, note: Note = lambda _: None) -> list[Move]:
    written = _written_in(moves, note) if isinstance(moves, str) else moves
    return parse_list(written, "moves", MAX_MOVES, MOVES, parse_move)


def parse_without_undos(moves: object, why: str = "a solution takes no move back") -> list[Move]:
    if UNDO in (parsed := parse_moves(moves)):
        raise InvalidInput(f"undo is refused: {why}", parsed.index(UNDO))
    return parsed


def _written_in(text: str, note: Note) -> list[str]:
    if verdicts := list(VERDICT_LINE.finditer(text)):
        if verdicts[1:]:
            raise InvalidInput(f"these are the answers for {len(verdicts)} games: give one")
        if (verdict := verdicts[0])["verdict"] != "winnable":
            raise InvalidInput(f"this answer has no moves: it says {verdict['verdict']}")
        parse_without_undos(solution := items_in(text[verdict.end() :]))
        return _written_in(text[: verdict.start()], note) + solution
    sheet = sheet_in(text, "moves?|from|action")
    # Such a word among moves, or in a comment in braces, is no header.
    top = "".join(lines_in(text)[: sheet.header.number]) if sheet else ""
    if not sheet or "{" in top or has_a_move(top):
        return items_in(text)
    _require_one_game(sheet)
    sheet.tell(note)
    if len(sheet.header.filled) == 1 and all(row.key for row in sheet.rows):
        return items_in("\n".join(sheet.read_each(lambda row: row.key)))
    # Each move is parsed here too, so that a fault in it names its line.
    rows = sheet.read_each(lambda row: list(filter(parse_move, _moves_in_a_row(row))))
    return [move for moves in rows for move in moves]


def _cells_of(row: Row) -> dict[str, str]:
    """Where a column has gaps, pandas writes 4.0 for 4, and R writes NA for a gap."""
    cells = row.named.items()
    return {name.lower(): re.sub(r"^(\d+)\.0$|^NaN$|^NA$", r"\1", c.strip()) for name, c in cells}


def _require_one_game(sheet: Sheet) -> None:
    lines, columns = [row.number for row in sheet.rows], dict[str, list[str]]()
    if lines and any(lines[0] < row.number < lines[-1] for row in sheet.passed_over):
        raise InvalidInput("a header or a footer stands between its moves: give one game")
    for name, cell in (each for row in sheet.rows for each in _cells_of(row).items()):
        columns.setdefault(name, []).extend([cell] if cell else [])
    lacks_a_count = "from" in columns and not {"count", "cards", "card"} & columns.keys()
    for place, (name, cells) in enumerate(columns.items()):
        numbers = [int(n[1]) for cell in cells if (n := re.fullmatch(r"#?(\d{1,18})[.):]?", cell))]
        # An `id` is a game's, unless it numbers single moves.
        is_a_games = _GAME.fullmatch(name) or (name == "id" and ("moves" in columns or not numbers))
        if name in ("seed", "deck", "table") or (is_a_games and len(set(cells)) > 1):
            remedy = "keep one game's rows and delete that column, or use easthaven replay --batch"
            raise InvalidInput(f"its column {quoted(name)} shows a list of games: {remedy}")
        if lacks_a_count and place and _LIKE_A_COUNT.search(name):
            raise InvalidInput(f"the column {quoted(name)} may count the cards: head it `count`")
        if "undo" in name or (name not in _PARTS and UNDO in map(str.lower, cells)):
            raise InvalidInput(f"write each undo as a move, and delete the column {quoted(name)}")
        if (moments := [m[0] for m in map(_MOMENT.match, cells) if m]) != sorted(moments):
            raise InvalidInput(f"the column {quoted(name)} goes back in time: sort the moves by it")
        # Any first column may number the moves, unless it is the same throughout or is a clock.
        is_first = not place and len(set(cells)) > 1 and not re.search("time|sec", name)
        is_a_number = _MOVE_NUMBER.fullmatch(name) and (name != "id" or len(set(cells)) > 1)
        if name not in _PARTS[1:] and (is_first or is_a_number):
            require_upwards(numbers)


def _moves_in_a_row(row: Row) -> list[str]:
    cells = _cells_of(row)
    card, source, target = (cells.get(name, "") for name in ("card", "from", "to"))
    count = "" if card else cells.get("count") or cells.get("cards")
    parts = f"{card or source}-{target}" + (f"x{count}" if count else "")
    if whole := {cells[name] for name in _PARTS if has_a_move(cells.get(name, ""))}:
        # An undo may repeat the columns of the move that it takes back.
        forms = set(map(plainly, whole))
        forms |= {plainly(parts)} if is_moves(parts) and forms != {"UNDO"} else set()
        if len({form.partition("-")[2][:1] or form for form in forms}) > 1:
            raise InvalidInput("it has two different moves: keep one")
        return items_in(max(sorted(whole), key=len))
    if cells.get("action", "").lower() not in ("", "move", "play"):
        return [cells["action"]]
    if not (moves := [parts] if target else items_in(card or source or row.key)):
        raise InvalidInput("it has no move")
    return moves
