# Describes a table, at the moment before a new card is seen, as a list of numbered facts.

from easthaven.solver.kernel.board cimport MOST_DEALS, Board, Setup

# Where each family of facts starts; the terms are the sizes of the family before.
cdef enum:
    COLUMN_SHAPE = 0
    COLUMN_BY_DEALS = COLUMN_SHAPE + 3 * 6 * 2
    COLUMN_BOTTOM = COLUMN_BY_DEALS + 3 * 6 * 6 * 2
    RUN_FOOTING = COLUMN_BOTTOM + 13 * 3 * 4
    RUN_ON_RANK = RUN_FOOTING + 13 * 5
    RUN_PARENTS = RUN_ON_RANK + 13 * 13
    RUN_PARENTS_BY_RANK = RUN_PARENTS + 28 * 2
    RUN_TRAP = RUN_PARENTS_BY_RANK + 28 * 12 * 2
    RUN_DEPTH = RUN_TRAP + 28 * 5 * 2
    RUN_FROM_HOME = RUN_DEPTH + 13 * 4
    RUN_END = RUN_FROM_HOME + 13 * 2
    OVER_OWN_SUIT = RUN_END + 13 * 2
    SEATED_CARD = OVER_OWN_SUIT + 13
    AWAITED_CHILDREN = SEATED_CARD + 13 * 3
    NEXT_HOME_PLACE = AWAITED_CHILDREN + 3
    SUIT_HOME = NEXT_HOME_PLACE + 16 * 2
    SUIT_WAY_HOME = SUIT_HOME + 14
    SEATS_WANTED = SUIT_WAY_HOME + 5 * 5 * 5 * 2
    UNSEEN_RANK = SEATS_WANTED + 15 * 15 * 3
    WELCOME_CARDS = UNSEEN_RANK + 13 * 2
    SPACES = WELCOME_CARDS + 9 * 3
    RUNS_TO_CLEAR = SPACES + 4 * 2
    CARDS_TO_TURN = RUNS_TO_CLEAR + 8 * 8 * 2
    STAGE = CARDS_TO_TURN + 5 * 4 * 3
    STAGES = 2 * (MOST_DEALS + 1)
    RUN_HOPE = STAGE + STAGES
    RUN_HOPE_BY_RANK = RUN_HOPE + 9 * 5 * 3
    COLUMN_HOPE = RUN_HOPE_BY_RANK + 9 * 13
    SPACE_HOPE = COLUMN_HOPE + 12 * 4 * 3
    SUIT_HOPE = SPACE_HOPE + 12 * 12 * 3
    UNSEEN_HOPE = SUIT_HOPE + 12 * 3
    FACTS = UNSEEN_HOPE + 17 * STAGES
    MOST_FACTS = 768

cdef struct Facts:
    int stage
    int count
    short numbers[MOST_FACTS]  # a number may be there more than once


cdef void describe(Setup setup, Board* board, bint dealing, Facts* facts) noexcept nogil
