"""What a rating and a graded deal cost on one core, and whether ease foretells other players' wins.

python -m benchmarks.ratings [--against COMMIT] [RULES]...

The contestants take turns deal by deal. Times are processor times.
"""

from collections.abc import Iterator, Sequence
from statistics import fmean, median

import click

import easthaven
from benchmarks.release import Answer, Contestant, against_option, contestants
from easthaven.analysis.ease import DIFFICULTIES, grades_under
from easthaven.analysis.fair_play import play_out
from easthaven.rules.options import parse_rules
from easthaven.rules.seeds import start_of
from easthaven.solver.verdict import DEFAULT_BUDGET
from harness.players import beginner_wins
from harness.report import print_table, two_digits

Rows = Iterator[tuple[str, ...]]  # a label, and then a figure for each contestant


def ask_each(raters: list[Contestant], question: str, asked: list[dict]) -> list[list[Answer]]:
    by_turn = [[rater.ask(question, **each) for rater in raters] for each in asked]
    return list(map(list, zip(*by_turn, strict=True)))


def median_times(answers: list[list[Answer]]) -> list[str]:
    ours, *others = (median(answer.seconds for answer in each) for each in answers)
    ratios = (f"{two_digits(1000 * its)} ms, of which ours is {ours / its:.2f}" for its in others)
    return [f"{two_digits(1000 * ours)} ms", *ratios]


def solutions_among(seeds: range, rules: str) -> dict[str, int]:
    """Gives the length of each winnable deal's solution."""
    rows = easthaven.survey(seeds=seeds, rules=rules).rows
    return {row.seed: row.moves for row in rows if row.moves}


def pars(raters: list[Contestant], rules: str, seeds: range) -> Rows:
    lengths = solutions_among(seeds, rules)
    answers = ask_each(raters, "rate", [{"seed": seed, "rules": rules} for seed in lengths])
    means = [fmean(answer.result["par"] for answer in each) for each in answers]
    yield "mean par", *(f"{mean:.1f}" for mean in means)
    yield "moves saved over a solve", *(f"{fmean(lengths.values()) - mean:.1f}" for mean in means)
    yield "a rating's median time", *median_times(answers)


def choices(raters: list[Contestant], rules: str, first_seed: int, deals: int) -> Rows:
    for grade in grades_under(parse_rules(rules)):
        prefixes = (f"{grade}-{number}-" for number in range(first_seed, first_seed + deals))
        asked = [{"prefix": prefix, "rules": rules, "difficulty": grade} for prefix in prefixes]
        answers = ask_each(raters, "choose", asked)
        yield f"median time to choose a deal that is {grade}", *median_times(answers)


def wins(raters: list[Contestant], rules: str, seeds: range) -> Rows:
    """Rates with a budget that is just too small for the wide search for a par."""
    winnable, its_rules = list(solutions_among(seeds, rules)), parse_rules(rules)
    asked = [{"seed": seed, "rules": rules, "budget": DEFAULT_BUDGET - 1} for seed in winnable]
    ratings = [[answer.result for answer in each] for each in ask_each(raters, "rate", asked)]
    grades = [[rating["difficulty"] for rating in each] for each in ratings]
    shares = ([each.count(grade) / len(seeds) for grade in DIFFICULTIES] for each in grades)
    yield "share of all deals that is easy, medium, hard", *map(percentages, shares)
    for player, won in {
        "the beginner": [beginner_wins(start_of(seed), its_rules) for seed in winnable],
        "the fair player": [play_out(start_of(seed), its_rules)[0] for seed in winnable],
    }.items():
        yield f"{player}'s wins in those grades", *(by_grade(each, won) for each in grades)
        yield f"{player}'s wins by fifths, easiest first", *(by_fifths(r, won) for r in ratings)


def by_grade(grades: list[str], won: list[bool]) -> str:
    pairs = list(zip(grades, won, strict=True))
    groups = ([is_won for its, is_won in pairs if its == grade] for grade in DIFFICULTIES)
    return percentages([fmean(group or [0]) for group in groups])


def by_fifths(ratings: list[dict], won: list[bool]) -> str:
    order = sorted(range(len(won)), key=lambda index: -ratings[index]["ease"])
    fifths = (order[len(won) * n // 5 : len(won) * (n + 1) // 5] for n in range(5))
    return percentages([fmean(won[index] for index in fifth) for fifth in fifths])


def percentages(shares: Sequence[float]) -> str:
    return ", ".join(f"{share:.1%}" for share in shares)


@click.command()
@click.argument("rules", nargs=-1)
@click.option("--first-seed", default=1)
@click.option("--deals", default=300, help="For the par and the times.")
@click.option("--ease-deals", default=3000, help="For the players' wins; 0 for none.")
@against_option
def main(
    rules: tuple[str, ...], first_seed: int, deals: int, ease_deals: int, against: str | None
) -> None:
    with contestants(against) as by_heading:
        raters = list(by_heading.values())
        for name in rules or ("open", "classic"):
            rows = [
                *pars(raters, name, range(first_seed, first_seed + deals)),
                *choices(raters, name, first_seed, deals // 3),
            ]
            if ease_deals:
                rows += wins(raters, name, range(first_seed, first_seed + ease_deals))
            print_table([f"`{name}`", *by_heading], rows)
            print()


if __name__ == "__main__":
    main()
