# A stride is a move that the search chooses, and those that it forces. Only its end becomes a node.

from easthaven.solver.kernel.board cimport COLUMNS, Board, Move, Setup, move_of
from easthaven.solver.kernel.cardsets cimport DECK_SIZE, NO_CARD
from easthaven.solver.kernel.pruning cimport Shortcuts

cdef enum:
    LONGEST_STRIDE = 2 + DECK_SIZE + COLUMNS

cdef struct Choice:
    Board board  # a seating of the node
    Move split  # into the last space, to come before the move; or `no_split()`
    Move move

cdef struct Stride:
    int length
    int first_safe  # the moves from this one on send safe cards home
    int first_merge  # and from this one on they empty a column
    Move moves[<int>LONGEST_STRIDE]


cdef int take_opening(
    Setup setup, Shortcuts* shortcuts, Board* board, Stride* stride
) except -1 nogil
cdef int take_stride(
    Setup setup, Shortcuts* shortcuts, Choice* choice, Board* board, Stride* stride
) except -1 nogil
cdef bint could_follow_the_deal(
    Setup setup, Shortcuts* shortcuts, Choice* choice, Stride* stride, Board* after
) noexcept nogil
cdef bint can_be_undone(Setup setup, Choice* choice, Stride* stride) noexcept nogil
cdef list moves_of(Stride* stride)


cdef inline Move no_split() noexcept nogil:
    return move_of(NO_CARD, 0, 0)


cdef inline bint starts_with_a_split(Choice* choice) noexcept nogil:
    return choice.split.card != NO_CARD
