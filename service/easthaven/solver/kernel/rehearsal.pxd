# One run through the dead-end test's easier game, but with too few seats for all: each goes to the
# card that comes first. docs/internals/soundness.md argues it under "Jams", in the same words.

from libc.stdint cimport uint8_t

from easthaven.solver.kernel.board cimport Board, Setup
from easthaven.solver.kernel.cardsets cimport DECK_SIZE, Cards
from easthaven.solver.kernel.reach cimport Ground

# An event is a card's number, plus one of these.
cdef enum:
    FIRST_MOVE = 0
    GOING_HOME = 64

cdef enum:
    MOST_ORDERS = DECK_SIZE * 2 * 3  # an event has at most three rivals

cdef struct Order:
    uint8_t first  # an event
    uint8_t second  # another, which waits for it

cdef struct Orders:
    int count
    Order at[<int>MOST_ORDERS]

# How a rehearsal has failed.
cdef struct Failure:
    Cards home  # at its end
    Cards short_of_seats  # the cards whose seats were too few for some event
    Orders remedies  # a line that gets further keeps to one of these


cdef bint rehearse(
    Setup setup, Board* board, Ground* ground, Cards counted, Orders* orders, Failure* failure
) noexcept nogil
