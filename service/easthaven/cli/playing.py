"""The commands that work on one game, in this process."""

import json
from dataclasses import asdict
from typing import BinaryIO

import click

from easthaven import library
from easthaven.analysis import games
from easthaven.analysis.reviews import review as review_game
from easthaven.cli.drawing import draw_moves, draw_position, draw_review, draw_verdict
from easthaven.cli.options import (
    MOVES_FILE,
    SEED,
    budget_option,
    json_option,
    read_moves,
    rules_option,
)
from easthaven.rules.game import Game
from easthaven.rules.options import Rules
from easthaven.rules.seeds import start_of
from easthaven.solver.search import search


@click.command()
@click.argument("seed", type=SEED)
@rules_option
@json_option
def deal(seed: str, rules: Rules, as_json: bool) -> None:
    """Draw the table that SEED deals."""
    dealt = library.deal(seed)
    if as_json:
        click.echo(json.dumps(dealt.as_dict()))
    else:
        click.echo(draw_position(dealt.position))
        click.echo(f"\nlegal moves: {' '.join(library.replay(seed, rules=rules).legal_moves)}")


@click.command()
@click.argument("seed", type=SEED)
@click.argument("file", type=MOVES_FILE)
@click.option("--won", is_flag=True, help="Exit 1 unless the moves also win.")
@rules_option
@json_option
def replay(seed: str, file: BinaryIO, won: bool, rules: Rules, as_json: bool) -> None:
    """Check the moves in FILE, or - for standard input. Exit 1 if one is illegal."""
    result = library.replay(seed, read_moves(file), rules=rules)
    if as_json:
        click.echo(json.dumps(result.as_dict()))
    else:
        status = result.status.replace("_", " ")
        click.echo(result.error or f"valid: {result.applied} move(s), {status}")
        if won and result.valid and result.status != "won":
            click.echo("but these moves do not win")
        if result.status != "won":
            click.echo(f"\n{draw_position(result.position)}")
            click.echo(f"\nlegal moves: {' '.join(result.legal_moves) or 'none'}")
    if not result.valid or (won and result.status != "won"):
        raise click.exceptions.Exit(1)


@click.command()
@click.argument("seeds", metavar="SEED...", type=SEED, nargs=-1, required=True)
@budget_option()
@rules_option
@json_option
def solve(seeds: tuple[str, ...], budget: int, rules: Rules, as_json: bool) -> None:
    """Say whether each deal can be won, and how."""
    for seed in seeds:
        result = library.solve(seed, rules=rules, budget=budget)
        if as_json:
            click.echo(json.dumps({"seed": seed} | result.as_dict()))
        else:
            click.echo(draw_verdict(seed, result))


@click.command()
@click.argument("seed", type=SEED)
@click.argument("file", type=MOVES_FILE, required=False)
@rules_option
@json_option
def hint(seed: str, file: BinaryIO | None, rules: Rules, as_json: bool) -> None:
    """Give the fair player's next line, after the moves in FILE."""
    table = Game(start_of(seed), rules, read_moves(file) if file else ()).table()
    given = games.hint(table.position(), rules)
    if as_json:
        click.echo(json.dumps(asdict(given)))
    elif given.moves:
        click.echo(draw_moves(given.moves))
    else:
        click.echo(
            "the game is won" if table.won else "no way to turn a card or to win is in sight"
        )


@click.command()
@click.argument("seed", type=SEED)
@click.argument("file", type=MOVES_FILE)
@budget_option()
@rules_option
@json_option
def review(seed: str, file: BinaryIO, budget: int, rules: Rules, as_json: bool) -> None:
    """Find the move in FILE that lost the game, and a win from just before it."""
    game = Game(start_of(seed), rules, read_moves(file))
    result = review_game(game, lambda table: search(table, rules, budget))
    click.echo(json.dumps(asdict(result)) if as_json else draw_review(result, len(game.moves)))
