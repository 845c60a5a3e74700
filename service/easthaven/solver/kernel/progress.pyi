from collections.abc import Mapping
from enum import IntEnum

from easthaven.solver.encoding import Layout

class Finding(IntEnum):
    STUCK = 0
    NOT_STUCK = 1
    OUT_OF_POSITIONS = 2

def look_for_progress(
    layout: Layout, shortcuts: Mapping[str, int], most_home: int, limit: int
) -> Finding: ...
