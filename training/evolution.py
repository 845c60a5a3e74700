"""A small evolution strategy, for tuning whole-number weights against a noisy measure."""

import math
import random
from collections.abc import Callable, Iterator


def evolve(
    start: list[int], cost: Callable[[list[int], int], float], rounds: int, least: int
) -> Iterator[list[int]]:
    """Yields the weights after each round. `cost(weights, round)` uses new deals every round."""
    chance = random.Random(0)
    centre = [float(weight) for weight in start]

    def whole(weights: list[float]) -> list[int]:
        return [max(least, round(weight)) for weight in weights]

    for number in range(rounds):
        spreads = [1.5 + 0.25 * abs(weight) for weight in centre]
        trials = []
        for _ in range(8):
            step = [chance.gauss(0, spread) for spread in spreads]
            ahead = cost(whole([w + s for w, s in zip(centre, step, strict=True)]), number)
            behind = cost(whole([w - s for w, s in zip(centre, step, strict=True)]), number)
            trials.append((behind - ahead, step))
        scale = math.sqrt(sum(gain * gain for gain, _ in trials) / len(trials)) or 1
        pace = (0.9 - 0.75 * number / rounds) / len(trials) / scale
        centre = [
            max(least, weight + pace * sum(gain * step[index] for gain, step in trials))
            for index, weight in enumerate(centre)
        ]
        yield whole(centre)
