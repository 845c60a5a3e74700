"""The commands that work on one game, in this process."""

import json
from dataclasses import asdict
from typing import IO

import click

from easthaven.analysis import games
from easthaven.cli.batch import batch_option, replay_all
from easthaven.cli.drawing import draw_moves
from easthaven.cli.games import Given, takes_a_game
from easthaven.cli.options import json_option
from easthaven.library.drawing import as_text, draw_position
from easthaven.rules.game import WON
from easthaven.rules.moves import legal_moves
from easthaven.rules.seeds import deck_of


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
@batch_option
@json_option
def replay(given: Given, won: bool, batch: IO[bytes] | None, as_json: bool) -> int:
    """Check the moves in FILE, or - for standard input. Exit 1 if one is illegal."""
    if batch:
        return replay_all(batch, given, won)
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
