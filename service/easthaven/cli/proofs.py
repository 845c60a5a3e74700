"""The commands that find a proof and check one."""

import json

import click

from easthaven import checker, library
from easthaven.cli.drawing import draw_verdict
from easthaven.cli.options import SEED, budget_option, json_option, rules_option
from easthaven.prover.proving import DEFAULT_PROOF_BUDGET
from easthaven.rules.options import Rules


@click.command()
@click.argument("seed", type=SEED)
@budget_option(DEFAULT_PROOF_BUDGET)
@rules_option
@json_option
def prove(seed: str, budget: int, rules: Rules, as_json: bool) -> None:
    """Find a proof that the deal is lost, or a solution. `check` reads what --json prints."""
    result = library.prove(seed, rules=rules, budget=budget)
    if as_json:
        click.echo(json.dumps(result.as_dict()))
        return
    click.echo(draw_verdict(seed, result))
    if result.proof:
        click.echo("For the proof, add --json and save the output; `easthaven check` checks it.")


@click.command()
@click.argument("file")
def check(file: str) -> None:
    """Check the proof in FILE, or - for standard input. Exit 1 unless it holds."""
    raise click.exceptions.Exit(checker.main(file))
