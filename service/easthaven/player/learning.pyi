from collections.abc import Sequence

from _typeshed import WriteableBuffer

SHAPE: tuple[int, int, int]  # facts, stages and units
WEIGHT_SCALE: int

class Learner:
    def __init__(self, weights: WriteableBuffer) -> None: ...
    def fit(self, lessons: Sequence[tuple[object, ...]], rate: float) -> None: ...
