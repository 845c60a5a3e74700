# Proves positions lost, by gathering all that could come about from them.

cimport cython

from easthaven.solver.kernel.board cimport MOST_DEALS, Board, Setup
from easthaven.solver.kernel.cardsets cimport Cards


@cython.final
cdef class DeadEndTest:
    cdef Setup setup
    cdef Cards might_go_home  # what it claims of a dead end: no line brings home a card but these
    # By deals left, the cards that were parked in the latest position to pass. Trying them first
    # only saves time.
    cdef Cards promising[MOST_DEALS + 1]

    cdef bint is_dead_end(self, Board* board) noexcept nogil
