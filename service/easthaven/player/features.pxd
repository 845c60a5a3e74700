# Describes a table, at the moment before a new card is seen, as a list of numbered facts.

from easthaven.solver.kernel.board cimport MOST_DEALS, Board, Setup

# Where each family of facts starts; the terms are the sizes of the family before.
cdef enum:
    COLUMN_SHAPE = 0
    RUN_FOOTING = COLUMN_SHAPE + 3 * 6 * 2 * 2
    RUN_PARENTS = RUN_FOOTING + 13 * 5
    RUN_DEPTH = RUN_PARENTS + 7 * 7 * 2
    RUN_FROM_HOME = RUN_DEPTH + 13 * 4
    RUN_END = RUN_FROM_HOME + 13 * 2
    OVER_OWN_SUIT = RUN_END + 13 * 2
    SEATED_CARD = OVER_OWN_SUIT + 13
    AWAITED_CHILDREN = SEATED_CARD + 13
    SUIT_HOME = AWAITED_CHILDREN + 3
    NEXT_HOME_PLACE = SUIT_HOME + 14
    UNSEEN_RANK = NEXT_HOME_PLACE + 17 * 2
    SPACES = UNSEEN_RANK + 13 * 2
    STAGE = SPACES + 4 * 2
    STAGES = 2 * (MOST_DEALS + 1)
    FACTS = STAGE + STAGES
    MOST_FACTS = 512

cdef struct Facts:
    int count
    short numbers[MOST_FACTS]  # a number may be there more than once


cdef void describe(Setup setup, Board* board, bint dealing, Facts* facts) noexcept nogil


cdef inline int stage_of(Board* board, bint dealing) noexcept nogil:
    return 2 * board.deals_left + dealing
