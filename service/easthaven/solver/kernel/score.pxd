# How far a position looks from a win. It orders the search and has no say in a verdict.

from easthaven.solver.kernel.board cimport Board, Setup
from easthaven.solver.kernel.piles cimport FAULTS

# After the faults of the piles, in the order of `weights.FEATURES`.
cdef enum:
    NOT_HOME = FAULTS
    FILLED_COLUMN
    WILL_COVER_LOWER_RANK
    WILL_COVER_LOWER_IN_SUIT
    WILL_COVER_PARENT
    NEXT_DEALT_DOES_NOT_FIT
    OVER_NEXT_HOME
    EARLY_MOVE  # in a young search
    FEATURES


cdef int score(Setup setup, Board* board, int* weights) noexcept nogil
