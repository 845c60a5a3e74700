"""The player's judgement, learnt in self-play by `benchmarks/train_player.py`."""

import struct
from functools import cache
from pathlib import Path
from typing import assert_never

from easthaven.player.network import SHAPE, Network
from easthaven.rules.options import MoveRule, Rules, SpaceRule

FOLDER = Path(__file__).parent / "weights"


def network_for(rules: Rules) -> Network:
    """That of the nearest preset."""
    match rules.move:
        case MoveRule.ONE_CARD:
            return _stored("one_card")
        case MoveRule.FACE_UP:
            return _stored("loose")
        case MoveRule.RUNS:
            return _stored("classic" if rules.space is SpaceRule.KINGS else "open")
        case _:
            assert_never(rules.move)


def network_of(content: bytes) -> Network:
    """Reads 16-bit weights in 256ths: a row for each fact, then one with a bias for each stage."""
    facts, _, units = SHAPE
    inputs, outputs = content[: 2 * facts * units], content[2 * facts * units :]
    return Network(
        list(struct.iter_unpack(f"<{units}h", inputs)),
        list(struct.iter_unpack(f"<{units + 1}h", outputs)),
    )


@cache
def _stored(preset: str) -> Network:
    return network_of((FOLDER / f"{preset}.bin").read_bytes())
