"""The grades, put to a test by a player much simpler than the fair one.

python -m benchmarks.player
"""

import click

from benchmarks.report import print_table
from easthaven.analysis.deals import DIFFICULTIES, grade_of
from easthaven.rules.cards import FITS_ON
from easthaven.rules.moves import legal_moves
from easthaven.rules.notation import CARD_MOVES, DEAL, FOUNDATION
from easthaven.rules.options import PRESETS, Rules
from easthaven.rules.table import Table
from easthaven.solver.search import search
from tests.support.tables import start_of


def appeal(table: Table, move: str) -> int:
    """A beginner's liking for a move, with no look ahead. One that undoes nothing gets 0."""
    if move == DEAL:
        return 1
    card, target = CARD_MOVES[move]
    if target == FOUNDATION:
        return 5
    source = table.column_of[card]
    depth = table.columns[source].index(card)
    turns = depth > 0 and depth == table.hidden[source]
    seated = depth > 0 and not turns and table.columns[source][depth - 1] in FITS_ON[card]
    if seated or not (depth or table.columns[target]):
        return 0
    return 2 + turns + bool(table.columns[target])


def beginner_wins(table: Table, rules: Rules) -> bool:
    table = table.copy()
    while moves := [move for move in legal_moves(table, rules) if appeal(table, move)]:
        table.apply(max(moves, key=lambda move: appeal(table, move)))
    return table.won


def grade_figures(preset: str, deals: int) -> list[tuple[str, ...]]:
    rules = PRESETS[preset]
    graded: dict[str, list[bool]] = {difficulty: [] for difficulty in DIFFICULTIES}
    for table in (start_of(f"grades-{number}") for number in range(deals)):
        if search(table, rules, 20_000).solution:
            graded[grade_of(table, rules, lambda: None)].append(beginner_wins(table, rules))
    return [
        (f"`{preset}`", grade, f"{len(wins) / deals:.0%}", f"{sum(wins) / len(wins):.1%}")
        for grade, wins in graded.items()
    ]


@click.command()
@click.option("--deals", default=1000)
def main(deals: int) -> None:
    presets = ("open", "classic")
    header = ["rules", "grade", "share of all deals", "won by the beginner"]
    print_table(header, [row for preset in presets for row in grade_figures(preset, deals)])


if __name__ == "__main__":
    main()
