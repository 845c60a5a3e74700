# The moves that the search tries from a node, once every shortcut has had its say.

cimport cython

from easthaven.solver.kernel.board cimport Board, Move, Setup
from easthaven.solver.kernel.cardsets cimport Cards
from easthaven.solver.kernel.pruning cimport Shortcuts
from easthaven.solver.kernel.strides cimport Choice
from easthaven.solver.kernel.witness cimport Witness


@cython.final
cdef class Choices:
    cdef Setup setup
    cdef Shortcuts shortcuts
    cdef Witness witness  # None unless in the checking mode
    cdef Choice* at
    cdef int count
    cdef int capacity

    cdef int find(self, Board* board, bint with_cards, bint with_deals) except -1 nogil
    cdef int add_card_moves(self, Board* board, Cards swappable, Cards swapped) except -1 nogil
    cdef int add_sequels(self, Board* board, Move split) except -1 nogil
    cdef int add(self, Board* board, Move split, Move move) except -1 nogil
