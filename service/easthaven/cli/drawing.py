"""Tables and lists of moves as plain text."""

import textwrap
from collections.abc import Sequence
from itertools import zip_longest

from easthaven.analysis.proofs import Evidence
from easthaven.analysis.reviews import Review
from easthaven.rules.cards import card_of
from easthaven.rules.table import COLUMNS, Position
from easthaven.solver.verdict import Verdict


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


def draw_verdict(seed: str, result: Verdict | Evidence) -> str:
    effort = f"({result.positions:,} positions, {result.seconds:.3f} s)"
    if not result.solution:
        return f"{seed}: {result.verdict} {effort}"
    moves = draw_moves(result.solution)
    return f"{seed}: {result.verdict} in {len(result.solution)} moves {effort}\n{moves}"


def draw_review(review: Review, played: int) -> str:
    until, since = review.winnable_until, review.unwinnable_from
    if review.losing_move:
        lines = [f"move {since} ({review.losing_move.move}) lost the game"]
    elif since == 0:
        lines = ["this deal could never be won"]
    elif until == played:
        lines = ["the game can still be won" if review.solution else "the game is won"]
    else:
        lines = [] if until is None else [f"after {until} move(s) the game could be won"]
        lines += [] if since is None else [f"after {since} move(s) it was lost"]
        lines.append("a larger --budget may tell more")
    if review.solution:
        lines += [f"a win from after {until} move(s):", draw_moves(review.solution)]
    return "\n".join(lines)
