"""Tries to prove every loss that the solver finds, and has the checker check the proofs.

python -m benchmarks.proofs
"""

from concurrent.futures import ProcessPoolExecutor
from functools import partial
from statistics import median
from typing import Any, NamedTuple

import click

import easthaven
from benchmarks.report import print_table
from easthaven import Rules, checker
from easthaven.prover.easier_game import EasierSearch
from easthaven.rules.options import PRESETS
from easthaven.solver.encoding import card_set, layout_of
from easthaven.solver.verdict import UNDECIDED, UNWINNABLE
from easthaven.solver.weights import weights_for
from tests.support.tables import start_of

DEALS = 3000
CHECK_UP_TO = 5000  # positions; the largest proofs take the checker minutes each


class Trial(NamedTuple):
    seed: int
    verdict: str  # the prover's, or what is wrong with its proof
    seconds_to_find: float
    size: int = 0
    checked: bool = False


def size_of(proof: dict[str, Any], seed: int, rules: Rules) -> int:
    """The positions that the checker will visit, as the prover's far quicker search counts them."""
    choice = [card_set(cards) for cards in proof["set_aside"]]
    search = EasierSearch(layout_of(start_of(seed), rules), choice, weights_for(rules))
    search.run(checker.MOST_POSITIONS)
    return search.positions


def try_to_prove(rules: Rules, check_up_to: int, seed: int) -> Trial | None:
    """None unless the solver calls the deal lost."""
    if easthaven.solve(seed, rules=rules).verdict != UNWINNABLE:
        return None
    found = easthaven.prove(seed, rules=rules)
    if found.proof is None:
        return Trial(seed, found.verdict, found.seconds)
    verdict, size = found.verdict, size_of(found.proof, seed, rules)
    try:
        if size <= check_up_to and checker.read(found.proof).check() != size:
            verdict = "a proof of another size than the checker finds"
    except checker.NotProven as fault:
        verdict = f"a proof that is refused: {fault}"
    return Trial(seed, verdict, found.seconds, size, size <= check_up_to)


def losses_among(seeds: range, preset: str, check_up_to: int = CHECK_UP_TO) -> list[Trial]:
    """Raises if the prover or the checker contradicts the solver."""
    with ProcessPoolExecutor() as pool:
        attempts = pool.map(partial(try_to_prove, PRESETS[preset], check_up_to), seeds)
        trials = list(filter(None, attempts))
    if faults := [
        f"{preset} seed {trial.seed}: the solver says lost, the prover {trial.verdict}"
        for trial in trials
        if trial.verdict not in (UNWINNABLE, UNDECIDED)
    ]:
        raise click.ClickException("\n".join(faults))
    return trials


def proven_of(trials: list[Trial]) -> list[Trial]:
    return [trial for trial in trials if trial.verdict == UNWINNABLE]


def row_of(preset: str, proven: list[Trial]) -> list[str]:
    return [
        f"`{preset}`",
        f"{median(t.size for t in proven):,.0f}; {max(t.size for t in proven):,}",
        f"{1000 * median(t.seconds_to_find for t in proven):.0f} ms",
        f"{sum(t.checked for t in proven):,} of {len(proven):,}",
    ]


@click.command()
@click.option("--first-seed", default=1)
@click.option("--deals", default=DEALS, help="For each preset.")
@click.option("--check-up-to", default=CHECK_UP_TO, help="Positions.")
def main(first_seed: int, deals: int, check_up_to: int) -> None:
    seeds = range(first_seed, first_seed + deals)
    proven = {preset: proven_of(losses_among(seeds, preset, check_up_to)) for preset in PRESETS}
    visits = "positions that the checker visits (median; most)"
    print_table(
        ["preset", visits, "median time to find", "run through the checker"],
        [row_of(preset, trials) for preset, trials in proven.items() if trials],
    )
    print("\nThe solver and the prover disagree on no deal.")


if __name__ == "__main__":
    main()
