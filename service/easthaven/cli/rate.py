"""`easthaven rate`."""

import json
from collections import Counter
from collections.abc import Iterable
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from typing import Any

import click

from easthaven.analysis import ratings
from easthaven.analysis.ease import DIGITS_OF_EASE
from easthaven.analysis.games import Start
from easthaven.analysis.ratings import Rating
from easthaven.cli.drawing import draw_rating
from easthaven.cli.games import Given, label_of, moves_option, takes_a_game
from easthaven.cli.many_deals import (
    answers_to,
    deals_named_by,
    starts_named_by,
    takes_many_deals,
    workers_option,
)
from easthaven.cli.options import OUTPUT, budget_option, json_option
from easthaven.cli.output import whole_file
from easthaven.solver.verdict import VERDICTS

_COLUMNS = ("seed", "verdict", "par", "difficulty", "ease", "solution")


@click.command()
@takes_a_game("[SEED]...")
@moves_option
@takes_many_deals
@budget_option()
@workers_option
@click.option(
    "--csv", "csv_file", type=OUTPUT, help="Write a row for each deal, and print a count."
)
@json_option
def rate(
    given: Given,
    moves_file: str | None,
    budget: int,
    workers: int | None,
    csv_file: Path | None,
    as_json: bool,
    **options: Any,
) -> None:
    """Give each deal its par, its grade and its ease."""
    starts = starts_named_by(given, deals_named_by([csv_file], **options))
    moves = given.games(starts[:1], moves_file)[0].moves
    question = partial(ratings.rate, budget=budget)
    found = answers_to(question, "rating", starts, given.rules, moves, workers)
    has_decks, tally = starts[0].deck is not None, Counter(dict.fromkeys(VERDICTS, 0))
    with ExitStack() as stack:
        if file := csv_file and stack.enter_context(whole_file(csv_file)):
            file.write(_csv_line([*_COLUMNS, *["deck"] * has_decks]))
        for rating, start in zip(found, starts, strict=True):
            tally[rating.verdict] += 1
            if file:
                file.write(_csv_line(_cells_of(start, rating)))
            if as_json:
                named = {"seed": start.seed} | ({"deck": start.deck} if has_decks else {})
                click.echo(json.dumps(named | rating.as_dict() | {"rules": given.rules.as_dict()}))
            elif not file:
                click.echo(draw_rating(label_of(start), given.rules, len(moves), rating))
    if csv_file:
        counts = ", ".join(f"{count:,} {verdict}" for verdict, count in tally.items())
        click.echo(f"{counts} under {given.rules}", err=as_json)


def _cells_of(start: Start, rating: Rating) -> list[object]:
    # Not every program sorts a number such as 5e-05 as one.
    ease = None if rating.ease is None else f"{rating.ease:.{DIGITS_OF_EASE}f}"
    line = " ".join(rating.solution or ())
    cells: list[object] = [start.seed, rating.verdict, rating.par, rating.difficulty, ease, line]
    return [*cells, " ".join(start.deck)] if start.deck else cells


def _csv_line(cells: Iterable[object]) -> bytes:
    """No cell holds a comma or a quote, or starts as a formula does."""
    return (",".join("" if cell is None else str(cell) for cell in cells) + "\r\n").encode()
