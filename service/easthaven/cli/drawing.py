"""Tables and lists of moves as plain text."""

import textwrap
from collections.abc import Sequence
from itertools import zip_longest

from easthaven.rules.cards import card_of
from easthaven.rules.table import COLUMNS, Position


def draw_position(position: Position) -> str:
    foundations = [
        card_of(rank, suit) if rank else "--" for suit, rank in position["foundations"].items()
    ]
    columns = [["##"] * column["hidden"] + column["cards"] for column in position["columns"]]
    lines = [
        f"stock {position['stock']}   foundations {' '.join(foundations)}",
        "",
        "  ".join(f"{number:2}" for number in range(1, COLUMNS + 1)),
        *("  ".join(row).rstrip() for row in zip_longest(*columns, fillvalue="  ")),
    ]
    return "\n".join(lines)


def draw_moves(moves: Sequence[str]) -> str:
    return textwrap.fill(" ".join(moves), 80, break_on_hyphens=False)
