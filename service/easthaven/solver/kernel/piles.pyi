from enum import IntEnum

class Grouping(IntEnum):
    ONE_CARD = 0
    RUNS = 1
    FACE_UP = 2
