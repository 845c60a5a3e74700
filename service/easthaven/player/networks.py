"""The player's judgement, learnt in self-play by `training/train_player.py`."""

import struct
from array import array
from functools import cache
from pathlib import Path
from typing import assert_never

from easthaven.player.network import SIZE, Network
from easthaven.rules.moves import can_strand_the_stock
from easthaven.rules.options import MoveRule, Rules, SpaceRule

FOLDER = Path(__file__).parent / "weights"


def network_for(rules: Rules) -> Network:
    return _stored(nearest_network(rules))


def nearest_network(rules: Rules) -> str:
    # Where only a King can fill it, a space may end the game, and is otherwise a gain.
    dreads_a_space = can_strand_the_stock(rules) and rules.space is SpaceRule.KINGS
    match rules.move:
        case MoveRule.ONE_CARD:
            return "one_card"
        case MoveRule.FACE_UP:
            return "face_up_no_spaces" if dreads_a_space else "loose"
        case MoveRule.RUNS if rules.space is SpaceRule.KINGS:
            return "no_spaces" if dreads_a_space else "classic"
        case MoveRule.RUNS:
            return "pysol" if rules.foundation_return else "open"
        case _:
            assert_never(rules.move)


@cache
def _stored(name: str) -> Network:
    """Loads the weights. They are in `network.pxd`'s order, as 16 bits, little-endian."""
    content = (FOLDER / f"{name}.bin").read_bytes()
    return Network(array("h", struct.unpack(f"<{SIZE}h", content)))
