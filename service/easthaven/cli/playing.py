"""The commands that work on one game, in this process."""

import json
from dataclasses import asdict
from typing import IO

import click

from easthaven.analysis import games, reviews
from easthaven.cli.drawing import draw_moves, draw_review, draw_verdict
from easthaven.cli.games import Given, label_of, moves_option, takes_a_game
from easthaven.cli.options import INPUT, budget_option, json_option
from easthaven.library.drawing import as_text, draw_position
from easthaven.rules.game import WON
from easthaven.rules.moves import legal_moves
from easthaven.rules.seeds import deck_of
from easthaven.solver.search import search


@click.command()
@takes_a_game("SEED")
@click.option("--text", is_flag=True, help="Print every card, in the form that --table reads.")
@json_option
def deal(given: Given, text: bool, as_json: bool) -> None:
    """Draw the table that SEED deals."""
    if text and as_json:
        raise click.UsageError("give --text or --json, not both")
    start, _ = given.split(0, 0)
    table = start.first_table()
    if text:
        click.echo(as_text(table))
    elif as_json:
        deck = deck_of(start.seed) if start.seed else start.deck
        cards = {"seed": start.seed, "deck": deck} if deck else {"table": table.as_dict()}
        click.echo(json.dumps(cards | {"position": table.position()}))
    else:
        click.echo(draw_position(table.position()))
        click.echo(f"\nlegal moves: {' '.join(legal_moves(table, given.rules))}")


@click.command()
@takes_a_game("SEED FILE")
@click.option("--won", is_flag=True, help="Exit 1 unless the moves also win.")
@click.option(
    "--batch", type=INPUT, help="In place of both: games as lines of JSON, a JSON array or CSV."
)
@json_option
def replay(given: Given, won: bool, batch: IO[bytes] | None, as_json: bool) -> int:
    """Check the moves in FILE, or - for standard input. Exit 1 if one is illegal."""
    if batch:
        if given.words or given.has_a_start:
            raise click.UsageError("with --batch, each line of the file names its own game")
        from easthaven.cli.batch import replay_all  # its progress bar is slow to import

        return replay_all(batch, given.rules, won)
    result = games.replay(given.game(1, 1))
    if as_json:
        click.echo(json.dumps(result.as_dict()))
    else:
        made = f"{result.applied} move(s)" + f" with {result.undos} undo(s)" * bool(result.undos)
        said = result.error or f"valid: {made}, {result.status.replace('_', ' ')}"
        click.echo(f"{said} (under {result.rules})")
        if won and result.valid and result.status != WON:
            click.echo("but these moves do not win")
        if result.status != WON:
            click.echo(f"\n{draw_position(result.position)}")
            click.echo(f"\nlegal moves: {' '.join(result.legal_moves) or 'none'}")
    return int(not result.valid or (won and result.status != WON))


@click.command()
@takes_a_game("SEED...")
@moves_option
@budget_option()
@json_option
def solve(given: Given, moves_file: str | None, budget: int, as_json: bool) -> None:
    """Say whether each deal can be won, and how."""
    starts = given.starts()
    for start, game in zip(starts, given.games(starts, moves_file), strict=True):
        verdict = search(game.table(), game.rules, budget)
        if as_json:
            answer = {"seed": start.seed} | verdict.as_dict() | {"rules": game.rules.as_dict()}
            click.echo(json.dumps(answer))
        else:
            click.echo(draw_verdict(label_of(start), game.rules, len(game.moves), verdict))


@click.command()
@takes_a_game("SEED [FILE]")
@json_option
def hint(given: Given, as_json: bool) -> None:
    """Give the fair player's next line, after the moves in FILE."""
    table = given.game(0, 1).table()
    advice = games.hint(table.position(), given.rules)
    if as_json:
        click.echo(json.dumps(asdict(advice)))
    elif advice.moves:
        click.echo(draw_moves(advice.moves))
    else:
        click.echo(
            "the game is won" if table.won else "no way to a new card or to a win is in sight"
        )


@click.command()
@takes_a_game("SEED FILE")
@budget_option()
@json_option
def review(given: Given, budget: int, as_json: bool) -> None:
    """Find the move in FILE that lost the game, and weigh luck against play."""
    game = given.game(1, 1)
    result = reviews.review(game, lambda table: search(table, game.rules, budget))
    drawn = draw_review(result, game.rules, len(game.moves))
    click.echo(json.dumps(result.as_dict()) if as_json else drawn)
