from enum import IntEnum

class Blocking(IntEnum):
    ANY_TIME = 0
    KINGS_PLACED = 1
    NO_MOVES = 2
