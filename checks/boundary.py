"""Tries to build a table that breaks a shortcut, where random tables would seldom find one.

It swaps cards until a loss becomes a win or a win a loss, and goes on from there. On that boundary
wins hang by a thread, so a shortcut that cuts too much shows. Then it follows wins of whole deals,
along which the tests for dead ends and jams must never succeed.

python -m checks.boundary --walks 720
"""

import random

import click

from easthaven.rules.options import ALL_RULES
from easthaven.solver.verdict import UNDECIDED, UNWINNABLE, WINNABLE
from harness.agreement import plain_verdict, thorough_verdict, wrongly_dead
from harness.tables import small_table, start_of, swapped


@click.command()
@click.option("--walks", default=720)
def main(walks: int) -> None:
    chance = random.Random("boundary")
    confirmed = wrong = followed = 0
    for number in range(walks):
        rules = ALL_RULES[number % len(ALL_RULES)]
        table, last = small_table(f"boundary-{number}"), None
        for _ in range(100):
            near = swapped(table, chance)
            verdict = thorough_verdict(near, rules, 2000)
            if verdict in (last, UNDECIDED):
                continue
            table, last = near, verdict
            if verdict == UNWINNABLE:
                plain = plain_verdict(table, rules)
                confirmed += plain == UNWINNABLE
                if plain == WINNABLE:
                    wrong += 1
                    print(f"WRONG under {rules}: {table}", flush=True)
        for seed in range(5 * number, 5 * number + 5) if rules.move != "face_up" else ():
            condemned = list(wrongly_dead(start_of(f"boundary-{seed}"), rules))
            followed += len(condemned)
            if any(condemned):
                wrong += 1
                print(f"WRONG under {rules}: a table on the way to winning boundary-{seed}")
    print(f"{confirmed:,} near misses confirmed, {followed:,} winnable tables tried, {wrong} wrong")
    raise SystemExit(bool(wrong))


if __name__ == "__main__":
    main()
