"""The commands that find a proof and check one."""

import click

from easthaven import checker
from easthaven.analysis import proofs
from easthaven.cli.games import Given, moves_option, takes_a_game
from easthaven.cli.options import budget_option, json_option
from easthaven.cli.playing import print_verdict
from easthaven.solver.verdict import UNDECIDED, UNWINNABLE

_NEXT_STEP = {
    UNWINNABLE: "For the proof, add --json and save the output; `easthaven check` checks it.",
    UNDECIDED: "A larger --budget may tell more.",
}


@click.command()
@takes_a_game("SEED")
@moves_option
@budget_option(proofs.DEFAULT_PROOF_BUDGET)
@json_option
def prove(given: Given, moves_file: str | None, budget: int, as_json: bool) -> None:
    """Find a proof that the game is lost, or a solution. `check` reads what --json prints."""
    start, _ = given.split(0, 0)
    [game] = given.games([start], moves_file)
    result = proofs.prove(game.table(), game.rules, budget)
    print_verdict(start, game, result, as_json)
    if not as_json and result.verdict in _NEXT_STEP:
        click.echo(_NEXT_STEP[result.verdict])


@click.command()
@click.argument("file")
def check(file: str) -> None:
    """Check the proof in FILE, or - for standard input. Exit 1 unless it holds."""
    raise click.exceptions.Exit(checker.main(file))
