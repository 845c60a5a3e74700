from collections.abc import Mapping, Sequence
from enum import IntEnum

from easthaven.solver.encoding import Layout

class Outcome(IntEnum):
    SEARCHING = 0
    WON = 1
    EXHAUSTED = 2
    OUT_OF_BUDGET = 3

class Search:
    def __init__(
        self,
        layout: Layout,
        shortcuts: Mapping[str, int],
        weights: Sequence[Sequence[int]],
        budget: int,
    ) -> None: ...
    @property
    def positions(self) -> int: ...
    @property
    def dealt_freely(self) -> bool: ...
    def run(self, steps: int) -> Outcome: ...
    def solution(self) -> list[tuple[int, int]]: ...

def count_lines(layout: Layout, depth: int) -> int: ...
def proves_dead(layout: Layout) -> bool: ...
def proves_stuck(
    layout: Layout, shortcuts: Mapping[str, int], most_home: int, limit: int
) -> bool: ...
