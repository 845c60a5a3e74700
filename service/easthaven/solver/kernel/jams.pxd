# Proves positions lost in which, whoever takes the seats first, some card is left without one.

cimport cython

from easthaven.solver.kernel.board cimport MOST_DEALS, Board, Setup
from easthaven.solver.kernel.cardsets cimport DECK_SIZE, Cards
from easthaven.solver.kernel.reach cimport Ground
from easthaven.solver.kernel.rehearsal cimport Failure, Orders


@cython.final
cdef class JamTest:
    cdef Setup setup
    cdef long long rehearsals  # in all tests so far
    cdef Cards might_go_home  # what it claims of a jam: that no line brings home a card but these

    # Of the test in hand:
    cdef Board* board
    cdef Ground ground
    cdef Orders orders
    cdef long long last_rehearsal  # after which it gives up

    # One position of a search is much like another, so these are kept. They only save time.
    cdef Orders winning_orders[MOST_DEALS + 1]  # the latest, by deals left
    cdef Cards suspects  # the cards that were short of seats in the latest jam
    cdef int blame[<int>DECK_SIZE]  # how often each card has been short of a seat

    cdef bint is_jammed(self, Board* board, long long positions) noexcept nogil
    cdef bint could_win(self, Cards suspects) noexcept nogil
    cdef void narrow(self, Failure* failure) noexcept nogil
    cdef Cards least_blamed(self, Cards cards) noexcept nogil
    cdef bint wins(self, Cards counted, Orders* orders, Failure* failure) noexcept nogil
