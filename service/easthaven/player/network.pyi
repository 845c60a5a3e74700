from _typeshed import ReadableBuffer

SIZE: int

class Network:
    def __init__(self, weights: ReadableBuffer) -> None: ...
