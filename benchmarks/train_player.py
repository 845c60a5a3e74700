"""Teaches the fair player by self-play, on seeds that are used for nothing else.

Each round plays some games, and fits the network to how each judged table turned out (TD-lambda).

python -m benchmarks.train_player open
python -m benchmarks.train_player classic --start-from open
"""

import math
from collections import deque

import click
import numpy as np

from easthaven.player.hints import Manner, choose, hint
from easthaven.player.network import SHAPE, Network
from easthaven.player.networks import FOLDER, network_of
from easthaven.rules.options import PRESETS, Rules
from easthaven.rules.position import table_seen_in
from easthaven.solver.encoding import move_names
from tests.support.tables import start_of

FACTS, STAGES, UNITS = SHAPE
LAMBDA = 0.6
BATCH = 256
Sample = tuple[int, list[int], float]  # a stage, its facts, and the chance that they should get


def self_play(seed: str, rules: Rules, network: Network, effort: int) -> tuple[bool, list[Sample]]:
    table, judged = start_of(seed), []
    while table.stock or any(table.hidden):
        choice = choose(table_seen_in(table.position()), rules, network, Manner(effort))
        if not (line := move_names(choice.line())):
            break
        judged.append(choice.judgement())
        for move in line:
            table.apply(move)
    won = not any(table.hidden) and bool(table.won or hint(table.position(), rules))
    # A near miss earns a little, so that there is something to learn from before the first win.
    target, samples = 1.0 if won else 0.05 * (1 - sum(table.hidden) / 14) ** 2, []
    for stage, facts, log_odds in reversed(judged):
        samples.append((stage, facts, target))
        target = LAMBDA * target + (1 - LAMBDA) * (1 + math.tanh(log_odds / 2)) / 2
    return won, samples


class Learner:
    """The network in floating point, fitted with Adam."""

    def __init__(self, start_from: str | None) -> None:
        self.chance = np.random.default_rng(0)
        if start_from:
            flat = np.fromfile(FOLDER / f"{start_from}.bin", "<i2") / 256
        else:
            flat = self.chance.normal(0, 0.05, FACTS * UNITS + STAGES * (UNITS + 1))
        self.flat = flat.astype(np.float32)
        self.inputs = self.flat[: FACTS * UNITS].reshape(FACTS, UNITS)
        self.outputs = self.flat[FACTS * UNITS :].reshape(STAGES, UNITS + 1)
        self.momentum, self.variance = np.zeros_like(self.flat), np.full_like(self.flat, 1e-4)

    def content(self) -> bytes:
        return np.round(self.flat * 256).astype("<i2").tobytes()

    def fit(self, stages: np.ndarray, counts: np.ndarray, targets: np.ndarray, rate: float) -> None:
        for rows in np.array_split(self.chance.permutation(len(stages)), len(stages) // BATCH + 1):
            facts, outputs = counts[rows].astype(np.float32), self.outputs[stages[rows]]
            units = np.maximum(facts @ self.inputs, 0)
            with_bias = np.hstack([units, np.ones((len(rows), 1), np.float32)])
            chances = 0.5 + np.tanh((with_bias * outputs).sum(1) / 2) / 2
            errors = (chances - targets[rows])[:, None] / len(rows)
            input_slopes = facts.T @ (errors * outputs[:, :UNITS] * (units > 0))
            output_slopes = np.eye(STAGES, dtype=np.float32)[stages[rows]].T @ (errors * with_bias)
            slopes = np.concatenate([input_slopes.ravel(), output_slopes.ravel()])
            self.momentum += 0.1 * (slopes - self.momentum)
            self.variance += 0.002 * (slopes**2 - self.variance)
            self.flat -= rate * (self.momentum / (np.sqrt(self.variance) + 1e-5) + 0.01 * self.flat)


@click.command()
@click.argument("preset", type=click.Choice(["classic", "open", "one_card", "loose"]))
@click.option("--start-from", help="A preset whose weights to begin with.")
@click.option("--rounds", default=400)
@click.option("--games", default=250, help="In each round.")
@click.option("--effort", default=100)
@click.option("--rate", default=0.002)
@click.option("--prefix", default="train", help="Of the seeds.")
def main(
    preset: str,
    start_from: str | None,
    rounds: int,
    games: int,
    effort: int,
    rate: float,
    prefix: str,
) -> None:
    learner = Learner(start_from)
    recent: deque[tuple[np.ndarray, ...]] = deque(maxlen=4)
    wins: deque[bool] = deque(maxlen=20 * games)
    for number in range(rounds):
        network, samples = network_of(learner.content()), []
        for game in range(games):
            won, more = self_play(f"{prefix}-{number}-{game}", PRESETS[preset], network, effort)
            wins.append(won)
            samples += more
        stages, facts, targets = zip(*samples, strict=True)
        counts = np.array([np.bincount(each, minlength=FACTS) for each in facts], np.uint8)
        recent.append((np.array(stages), counts, np.array(targets, np.float32)))
        columns = map(np.concatenate, zip(*recent, strict=True))
        learner.fit(*columns, rate=rate * (1.03 - number / rounds))
        if number % 20 == 19:
            print(f"round {number + 1}: {sum(wins) / len(wins):.1%} won", flush=True)
            (FOLDER / f"{preset}.bin").write_bytes(learner.content())


if __name__ == "__main__":
    main()
