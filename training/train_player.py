"""Teaches the fair player its networks by self-play, on seeds that are used for nothing else.

Each round plays some games, and fits the network to how its judgements turned out.

python -m training.train_player [STAGE]...
"""

import random
import time
from collections import deque
from statistics import fmean
from typing import NamedTuple

import click
import numpy as np
import pyximport

from easthaven.player.choosing import EFFORT
from easthaven.player.network import Network
from easthaven.player.networks import FOLDER
from easthaven.rules.options import PRESETS, Rules
from harness.tables import start_of
from training.self_play import Lesson, Pupil

# The trainer is no part of the package, so it is compiled when it is first used.
pyximport.install()
from training.learning import SHAPE, WEIGHT_SCALE, Learner  # noqa: E402


class Course(NamedTuple):
    games: int
    effort: int  # of each look ahead
    first_rate: float  # the rate of learning falls evenly from this to the last
    last_rate: float
    near_miss: float = 0  # gives something to learn from before the first wins
    trust_in_the_end: float = 0.5
    lessons_kept: int = 400_000  # old ones hold back a network whose odds have far to go


def last_course(games: int) -> Course:
    """At the hints' own effort, so that the odds are theirs."""
    return Course(games, EFFORT, 0.015, 0.003)


class Stage(NamedTuple):
    network: str
    starts_from: str | None  # a network's stored weights
    courses: list[Course]


def settling_the_odds(network: str, games: int) -> Stage:
    """Learns from results, which reach the opening's odds far sooner than step by step."""
    course = Course(games, EFFORT, 0.008, 0.001, trust_in_the_end=0.9, lessons_kept=50_000)
    return Stage(network, network, [course])


RULES_OF = PRESETS | {
    "no_spaces": Rules(deal="no_spaces"),
    "face_up_no_spaces": Rules(move="face_up", deal="no_spaces"),
}
RECIPE = {
    "open": Stage(
        "open",
        None,
        [
            Course(2000, 30, 0.05, 0.05, near_miss=0.1),
            Course(80_000, 60, 0.05, 0.05),
            Course(200_000, 150, 0.06, 0.02),
            last_course(20_000),
        ],
    ),
    "classic": Stage("classic", "open", [Course(80_000, 200, 0.04, 0.02), last_course(15_000)]),
    "classic-odds": settling_the_odds("classic", 30_000),
    "pysol": Stage("pysol", "open", [last_course(8000)]),
    "pysol-odds": settling_the_odds("pysol", 20_000),
    "one_card": Stage(
        "one_card",
        "open",
        [
            Course(6000, 60, 0.04, 0.04, lessons_kept=3000),
            Course(20_000, 200, 0.04, 0.02, lessons_kept=30_000),
            last_course(5000),
        ],
    ),
    "one_card-odds": settling_the_odds("one_card", 30_000),
    "loose": Stage(
        "loose", "open", [Course(5000, 200, 0.04, 0.01, trust_in_the_end=1, lessons_kept=10_000)]
    ),
    "no_spaces": Stage(
        "no_spaces",
        "classic",
        [Course(40_000, 200, 0.04, 0.02, lessons_kept=100_000), last_course(10_000)],
    ),
    "no_spaces-odds": settling_the_odds("no_spaces", 20_000),
    "face_up_no_spaces": Stage(
        "face_up_no_spaces",
        "no_spaces",
        [Course(20_000, 200, 0.05, 0.02, trust_in_the_end=0.8, lessons_kept=30_000)],
    ),
    "face_up_no_spaces-odds": settling_the_odds("face_up_no_spaces", 10_000),
}
GAMES_IN_A_ROUND = 200
TIMES_EACH_IS_LEARNT = 3
# The player uses an average of the rounds' weights, which is steadier than the latest.
SHARE_OF_THE_LATEST = 0.05


def random_weights() -> np.ndarray:
    """Half of the units speak for a win, and half against."""
    facts, stages, units = SHAPE
    inputs = np.random.default_rng(0).normal(0, 0.01, facts * units)
    outputs = [*(0.18 * (-1) ** np.arange(units)), 0]
    return np.concatenate([inputs, outputs * stages]).astype(np.float32)


def rounded(weights: np.ndarray) -> np.ndarray:
    return np.round(weights * WEIGHT_SCALE).astype(np.int16)


def train(name: str, first_weights: np.ndarray) -> np.ndarray:
    latest, average = first_weights.copy(), first_weights.copy()
    learner, dice = Learner(latest), random.Random(name)
    rules = RULES_OF[RECIPE[name].network]
    results: deque[float] = deque(maxlen=10_000)
    for number, course in enumerate(RECIPE[name].courses):
        recent: list[Lesson] = []
        for first in range(0, course.games, GAMES_IN_A_ROUND):
            network = Network(rounded(average))
            pupil = Pupil(rules, network, course.effort, course.trust_in_the_end, dice)
            known = len(recent)
            for game in range(first, first + GAMES_IN_A_ROUND):
                start = start_of(f"train-{name}-{number}-{game}")
                result, lessons = pupil.play(start, course.near_miss)
                results.append(result)
                recent += lessons
            rate = np.interp(first, [0, course.games], [course.first_rate, course.last_rate])
            learner.fit(dice.choices(recent, k=TIMES_EACH_IS_LEARNT * (len(recent) - known)), rate)
            del recent[: -course.lessons_kept]
            average += (latest - average) * (1 if course.near_miss else SHARE_OF_THE_LATEST)
            if (played := first + GAMES_IN_A_ROUND) % 10_000 == 0:
                figures = f"{fmean(results):.1%} won, {time.process_time() / 60:.0f} min"
                click.echo(f"{name}, effort {course.effort}: {played:,} games, {figures}")
    return average


@click.command()
@click.argument("stages", nargs=-1, type=click.Choice(RECIPE))
def main(stages: tuple[str, ...]) -> None:
    for name in stages or RECIPE:
        network, elder, _ = RECIPE[name]
        if elder:
            weights = np.fromfile(FOLDER / f"{elder}.bin", "<i2").astype(np.float32) / WEIGHT_SCALE
        else:
            weights = random_weights()
        rounded(train(name, weights)).astype("<i2").tofile(FOLDER / f"{network}.bin")


if __name__ == "__main__":
    main()
