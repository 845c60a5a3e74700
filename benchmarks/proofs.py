"""How long losses take to prove and to check on one core, and how large their proofs are.

python -m benchmarks.proofs [--against COMMIT] [RULES]...

The contestants take turns deal by deal, and each checks its own proofs. Times are processor times.
"""

from statistics import median
from typing import NamedTuple

import click

import easthaven
from benchmarks.release import Contestant, against_option, contestants
from easthaven import checker, quick_checker
from easthaven.solver.verdict import UNWINNABLE, WINNABLE
from harness.report import print_table, two_digits


class Trial(NamedTuple):
    to_find: float
    to_check: float = 0
    size: int = 0  # in positions, or 0 if there is no proof


def trial(prover: Contestant, seed: str, rules: str) -> Trial:
    found = prover.ask("prove", seed=seed, rules=rules)
    if found.result["verdict"] == WINNABLE:
        raise click.ClickException(f"the prover wins seed {seed}, which is lost under {rules}")
    if not (proof := found.result["proof"]):
        return Trial(found.seconds)
    checked = prover.ask("check", proof=proof)
    if not checked.result:
        raise click.ClickException(f"the checker refuses the proof of seed {seed} under {rules}")
    return Trial(found.seconds, checked.seconds, quick_checker.check(checker.read(proof)))


def figures(trials: tuple[Trial, ...], ours: tuple[Trial, ...], both: list[int]) -> dict[str, str]:
    """Sizes are compared on the deals at the indexes `both`, which every contestant proves."""
    sizes = [trials[index].size for index in both]

    def total(stage: str) -> str:
        its, our = (sum(getattr(each, stage) for each in side) for side in (trials, ours))
        return f"{two_digits(its)} s" + f", {two_digits(its / our)} times" * (trials is not ours)

    return {
        "losses with a proof": f"{sum(bool(each.size) for each in trials):,} of {len(trials):,}",
        "time to find them all": total("to_find"),
        "median time to find": f"{two_digits(1000 * median(t.to_find for t in trials))} ms",
        "time to check them all": total("to_check"),
        "positions (median; mean)": f"{median(sizes):,.0f}; {sum(sizes) // len(sizes):,}",
    }


@click.command()
@click.argument("rules", nargs=-1)
@click.option("--first-seed", default=1)
@click.option("--deals", default=600)
@against_option
def main(rules: tuple[str, ...], first_seed: int, deals: int, against: str | None) -> None:
    rows = []
    with contestants(against) as provers:
        for name in rules or ("classic", "pysol"):
            solved = easthaven.survey(deals, first_seed=first_seed, rules=name).rows
            lost = [row.seed for row in solved if row.outcome == UNWINNABLE]
            by_seed = [[trial(each, seed, name) for each in provers.values()] for seed in lost]
            trials = list(zip(*by_seed, strict=True))
            both = [index for index, row in enumerate(by_seed) if all(t.size for t in row)]
            columns = [figures(each, trials[0], both) for each in trials]
            rows += [[f"`{name}`: {row}", *(each[row] for each in columns)] for row in columns[0]]
    print_table(["figure", *provers], rows)


if __name__ == "__main__":
    main()
