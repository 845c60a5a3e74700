"""A table as text, and a position as text and as a picture."""

from itertools import zip_longest

from easthaven.rules.cards import RANKS, RED_SUITS, card_of
from easthaven.rules.position import STOCK_SIZES
from easthaven.rules.table import COLUMNS, Position, Table

_WIDTH, _HEIGHT, _GAP, _OVERLAP = 52, 70, 8, 20
_SYMBOLS = dict(zip("CDHS", "♣♦♥♠", strict=True))
_FACE_DOWN = "##"


def as_text(table: Table) -> str:
    """Writes every card, in the form that `reading.tables` reads."""
    home = (f"{suit}-{RANKS[rank - 1] if rank else 0}" for suit, rank in table.foundations.items())
    lines = [" ".join(["Foundations:", *home])] if table.home else []
    lines.append(" ".join(["Stock:", *table.stock]))
    columns = [
        [*(f"<{card}>" for card in column[:hidden]), *column[hidden:]]
        for column, hidden in zip(table.columns, table.hidden, strict=True)
    ]
    if len(table.stock) == STOCK_SIZES[0] and not any(table.hidden):
        columns[0].insert(0, "<>")
    return "\n".join([*lines, *(" ".join(column) or ":" for column in columns)])


def draw_position(position: Position) -> str:
    foundations = [
        card_of(rank, suit) if rank else "--" for suit, rank in position["foundations"].items()
    ]
    lines = [
        f"stock {position['stock']}   foundations {' '.join(foundations)}",
        "",
        "  ".join(f"{number:2}" for number in range(1, COLUMNS + 1)),
        *("  ".join(row).rstrip() for row in zip_longest(*_columns_of(position), fillvalue="  ")),
    ]
    return "\n".join(lines)


def svg_of(position: Position) -> str:
    columns, top = _columns_of(position), _HEIGHT + 4 * _GAP
    shapes = [_slot(0, _GAP, "#2f55a4" if position["stock"] else "none", str(position["stock"]))]
    for place, (suit, rank) in enumerate(position["foundations"].items(), start=3):
        shapes += [_card(place, _GAP, card_of(rank, suit)) if rank else _slot(place, _GAP)]
    for place, column in enumerate(columns):
        shapes += [_text(place, top - 20, str(place + 1), "#fff"), _slot(place, top)]
        shapes += [_card(place, top + _OVERLAP * depth, card) for depth, card in enumerate(column)]
    width = COLUMNS * (_WIDTH + _GAP) + _GAP
    height = top + _OVERLAP * max(1, *map(len, columns)) + _HEIGHT
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'font-family="sans-serif" font-size="15"><rect width="{width}" height="{height}" rx="8" '
        f'fill="#1d6b43"/>{"".join(shapes)}</svg>'
    )


def _columns_of(position: Position) -> list[list[str]]:
    return [[_FACE_DOWN] * column["hidden"] + column["cards"] for column in position["columns"]]


def _card(place: int, top: int, card: str) -> str:
    if card == _FACE_DOWN:
        return _slot(place, top, "#2f55a4")
    rank, suit = card[0].replace("T", "10"), card[1]
    return _slot(
        place, top, "#fff", rank + _SYMBOLS[suit], "#c01c28" if suit in RED_SUITS else "#111"
    )


def _slot(place: int, top: int, fill: str = "none", label: str = "", ink: str = "#fff") -> str:
    return (
        f'<rect x="{_left(place)}" y="{top}" width="{_WIDTH}" height="{_HEIGHT}" rx="5" '
        f'fill="{fill}" stroke="#9ab"/>{_text(place, top, label, ink) if label else ""}'
    )


def _text(place: int, top: int, label: str, ink: str) -> str:
    return f'<text x="{_left(place) + 4}" y="{top + 16}" fill="{ink}">{label}</text>'


def _left(place: int) -> int:
    return _GAP + place * (_WIDTH + _GAP)
