from collections.abc import Sequence

SHAPE: tuple[int, int, int]

class Network:
    def __init__(
        self, inputs: Sequence[Sequence[int]], outputs: Sequence[Sequence[int]]
    ) -> None: ...
