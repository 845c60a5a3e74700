from collections.abc import Mapping

from easthaven.solver.encoding import Layout

def proves_stuck(
    layout: Layout, shortcuts: Mapping[str, int], most_home: int, limit: int
) -> bool: ...
