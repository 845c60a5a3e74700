# Charges a board for being like those already met, so that a long search tries something new
# rather than every variation on its best idea. Like the score, it has no say in a verdict.

cimport cython
from libc.stdint cimport uint16_t

from easthaven.solver.kernel.board cimport Board, Setup


@cython.final
cdef class Novelty:
    cdef uint16_t* counts  # by a hash of the stage and the bare cards; NULL until it is needed

    cdef int charge_for(self, Setup setup, Board* board) except -1 nogil
