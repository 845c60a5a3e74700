# A card is swappable if it can go to and fro between its seat and the twin of that. Boards
# that differ only in where such cards lie are one node. docs/internals/soundness.md argues it.

from libc.stdint cimport uint64_t

from easthaven.solver.kernel.board cimport COLUMNS, HOME, Board, Move, Setup
from easthaven.solver.kernel.cardsets cimport Cards, has
from easthaven.solver.kernel.piles cimport EMPTY

cdef enum:
    MOST_SWAPPABLE = COLUMNS  # each needs a bare card of its own

cdef struct Seating:
    Cards crossed
    Cards swappable


cdef Seating seating_of(Setup setup, Board* board) noexcept nogil
cdef Move swap_of(Setup setup, Board* board, int card) noexcept nogil
cdef int straighten(Setup setup, Board* board) except -1 nogil
cdef Cards swaps_that_matter(Setup setup, Board* board, Cards swappable, Move move) noexcept nogil
cdef uint64_t columns_tied_to_the_deal(Setup setup, Board* board, Cards swappable) noexcept nogil


cdef inline bint goes_on_a_parent(Board* board, Move move) noexcept nogil:
    return move.target != HOME and board.columns[move.target] != EMPTY


cdef inline bint is_swap(Board* board, Cards swappable, Move move) noexcept nogil:
    return has(swappable, move.card) and goes_on_a_parent(board, move)
