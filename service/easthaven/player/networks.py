"""The player's judgement, learnt in self-play by `benchmarks/train_player.py`."""

import struct
from array import array
from functools import cache
from pathlib import Path
from typing import assert_never

from easthaven.player.network import SIZE, Network
from easthaven.rules.options import MoveRule, Rules, SpaceRule

FOLDER = Path(__file__).parent / "weights"


def network_for(rules: Rules) -> Network:
    return _stored(nearest_preset(rules))


def nearest_preset(rules: Rules) -> str:
    match rules.move:
        case MoveRule.ONE_CARD:
            return "one_card"
        case MoveRule.FACE_UP:
            return "loose"
        case MoveRule.RUNS if rules.space is SpaceRule.KINGS:
            return "classic"
        case MoveRule.RUNS:
            return "pysol" if rules.foundation_return else "open"
        case _:
            assert_never(rules.move)


@cache
def _stored(preset: str) -> Network:
    """Loads a preset's weights. They are in `network.pxd`'s order, as 16 bits, little-endian."""
    content = (FOLDER / f"{preset}.bin").read_bytes()
    return Network(array("h", struct.unpack(f"<{SIZE}h", content)))
