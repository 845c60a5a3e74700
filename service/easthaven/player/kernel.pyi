from collections.abc import Mapping, Sequence

from easthaven.solver.encoding import Layout

SHAPE: tuple[int, int, int]

class Network:
    def __init__(
        self, inputs: Sequence[Sequence[int]], outputs: Sequence[Sequence[int]]
    ) -> None: ...

class Choice:
    def __init__(
        self,
        layout: Layout,
        shortcuts: Mapping[str, int],
        network: Network,
        effort: int,
        whim: int,
    ) -> None: ...
    def line(self) -> list[tuple[int, int]]: ...
    def judgement(self) -> tuple[int, list[int], float]: ...
