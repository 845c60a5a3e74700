cimport cython

from easthaven.solver.kernel.board cimport MOST_DEALS, Board, Move, Setup
from easthaven.solver.kernel.cardsets cimport Cards

# It has no padding, so two positions are the same if their bytes are.
cdef struct Position:
    Board board  # its `home` has the cards that are set aside too
    Cards may_return  # the cards at home that are not set aside, if the rules let cards return
    Cards riders
    Cards orphans

cdef struct Successor:
    Position at
    Move move  # that leads there


@cython.final
cdef class EasierGame:
    cdef Setup setup
    cdef Cards set_aside[MOST_DEALS + 1]  # the choice, by deals left
    cdef int first_real_stage  # with this many deals left or more, the game is the real one
    # By deals left, the cards that would have been set aside if they had been chosen.
    cdef Cards passed_over[MOST_DEALS + 1]

    cdef Position start(self) noexcept nogil
    cdef void settle(self, Position* at) noexcept nogil
    cdef int list_successors(self, Position* at, Successor* successors) except -1 nogil
