from collections.abc import Iterator, Mapping, Sequence
from enum import IntEnum

from easthaven.solver.encoding import Layout, Line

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
        claims: object = None,
    ) -> None: ...
    @property
    def positions(self) -> int: ...
    @property
    def dealt_freely(self) -> bool: ...
    @property
    def ever_home(self) -> int: ...
    def boards(self) -> Iterator[tuple[list[list[int]], list[int], int]]: ...
    def run(self, work: int) -> Outcome: ...
    def solution(self) -> Line: ...
