# Tells which boards are like those already met, so that a long search tries something new rather
# than every variation on its best idea. Like the score, it has no say in a verdict.

cimport cython
from libc.stdint cimport uint8_t, uint16_t

from easthaven.solver.kernel.board cimport Board, Setup


@cython.final
cdef class Novelty:
    cdef uint16_t* counts  # by a hash of the stage and the bare cards; NULL until it is needed
    cdef uint8_t* skylines  # a bit for each hash of one; likewise

    cdef int charge_for(self, Setup setup, Board* board) except -1 nogil
    cdef int has_met_its_like(self, Setup setup, Board* board) except -1 nogil
