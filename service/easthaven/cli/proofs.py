"""The commands that find a proof and check one."""

import json
from typing import BinaryIO

import click

from easthaven import checker, library
from easthaven.analysis.proofs import DEFAULT_PROOF_BUDGET
from easthaven.cli.drawing import draw_verdict
from easthaven.cli.options import (
    MOVES_FILE,
    SEED,
    budget_option,
    json_option,
    read_moves,
    rules_option,
)
from easthaven.rules.options import Rules
from easthaven.solver.verdict import UNDECIDED, UNWINNABLE

_NEXT_STEP = {
    UNWINNABLE: "For the proof, add --json and save the output; `easthaven check` checks it.",
    UNDECIDED: "A larger --budget may tell more.",
}


@click.command()
@click.argument("seed", type=SEED)
@click.option("--moves", "file", type=MOVES_FILE, help="Start after the moves in this file.")
@budget_option(DEFAULT_PROOF_BUDGET)
@rules_option
@json_option
def prove(seed: str, file: BinaryIO | None, budget: int, rules: Rules, as_json: bool) -> None:
    """Find a proof that the game is lost, or a solution. `check` reads what --json prints."""
    result = library.prove(seed, read_moves(file) if file else (), rules=rules, budget=budget)
    if as_json:
        click.echo(json.dumps(result.as_dict()))
        return
    click.echo(draw_verdict(seed, result))
    if result.verdict in _NEXT_STEP:
        click.echo(_NEXT_STEP[result.verdict])


@click.command()
@click.argument("file")
def check(file: str) -> None:
    """Check the proof in FILE, or - for standard input. Exit 1 unless it holds."""
    raise click.exceptions.Exit(checker.main(file))
