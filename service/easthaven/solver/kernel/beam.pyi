from collections.abc import Mapping, Sequence

from easthaven.solver.encoding import Layout, Line

class Beam:
    def __init__(
        self,
        layout: Layout,
        shortcuts: Mapping[str, int],
        weights: Sequence[Sequence[int]],
        width: int,
        known: Line,
    ) -> None: ...
    def run(self, work: int) -> bool: ...
    def solution(self) -> Line: ...
