# The checking mode's window on a search: it hands each use of a shortcut to Python.

cimport cython

from easthaven.solver.kernel.board cimport Board, Move, Setup
from easthaven.solver.kernel.cardsets cimport Cards
from easthaven.solver.kernel.strides cimport Choice, Stride


@cython.final
cdef class Witness:
    cdef Setup setup
    cdef object claims  # its methods are named as these are, and raise if a claim is false

    cdef int made_stride(self, Board* before, Stride* stride, Board* after) except -1 with gil
    cdef int chose(self, Board* board, Choice* kept, int count, bint with_deals) except -1 with gil
    cdef int left_out_cards(self, Board* board, Cards staying) except -1 with gil
    cdef int left_out_move(self, Board* board, Move move) except -1 with gil
    cdef int left_out_deal(self, Board* before, Stride* stride) except -1 with gil
    cdef int dropped_dead_end(self, Board* board, Cards homeward) except -1 with gil
    cdef int dropped_jam(self, Board* board, Cards homeward) except -1 with gil


cdef tuple seen(Setup setup, Board* board)
