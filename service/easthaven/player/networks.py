"""The player's judgement, learnt in self-play by `benchmarks/train_player.py`."""

import struct
from functools import cache
from pathlib import Path

from easthaven.player.kernel import SHAPE, Network
from easthaven.rules.options import Rules

FOLDER = Path(__file__).parent / "weights"


def network_for(rules: Rules) -> Network:
    """That of the nearest preset."""
    by_space = "classic" if rules.space == "kings" else "open"
    return _stored({"one_card": "one_card", "face_up": "loose", "runs": by_space}[rules.move])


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
