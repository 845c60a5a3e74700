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

DEALS = {"classic": 1000, "open": 1000, "one_card": 300}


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


def row_of(label: str, trials: list[Trial]) -> list[str]:
    proven = [trial for trial in trials if trial.verdict == UNWINNABLE]
    return [
        label,
        f"{len(trials)}",
        f"{len(proven)} ({len(proven) / len(trials):.1%})",
        f"{median(t.size for t in proven):,.0f}; {max(t.size for t in proven):,}",
        f"{1000 * median(t.seconds_to_find for t in proven):.0f} ms",
        f"{sum(t.checked for t in proven)}",
    ]


@click.command()
@click.option("--first-seed", default=1)
@click.option("--check-up-to", default=50_000, help="Positions. Larger proofs take minutes each.")
def main(first_seed: int, check_up_to: int) -> None:
    rows, disagreements = [], []
    with ProcessPoolExecutor() as pool:
        for preset, count in DEALS.items():
            seeds = range(first_seed, first_seed + count)
            attempt = partial(try_to_prove, PRESETS[preset], check_up_to)
            trials = list(filter(None, pool.map(attempt, seeds)))
            rows.append(row_of(f"`{preset}`, seeds {seeds[0]} to {seeds[-1]}", trials))
            disagreements += [
                f"{preset} seed {trial.seed}: the solver says lost, the prover {trial.verdict}"
                for trial in trials
                if trial.verdict not in (UNWINNABLE, UNDECIDED)
            ]
    visits = "positions that the checker visits: median; most"
    print_table(
        ["deals", "lost", "proven", visits, "median time to find", "run through the checker"], rows
    )
    print("\n" + ("\n".join(disagreements) or "The solver and the prover disagree on no deal."))
    raise SystemExit(bool(disagreements))


if __name__ == "__main__":
    main()
