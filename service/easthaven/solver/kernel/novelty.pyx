cimport cython
from libc.stdint cimport UINT16_MAX, uint8_t, uint16_t, uint64_t
from libc.stdlib cimport free

from easthaven.solver.kernel.board cimport COLUMNS, Board, Setup, pile_at
from easthaven.solver.kernel.cardsets cimport DECK_SIZE, has, highest, only
from easthaven.solver.kernel.memory cimport zeroed
from easthaven.solver.kernel.piles cimport Pile

cdef enum:
    HASH_BITS = 17
    SKYLINE_BITS = 22
    CHARGE = 150  # each time that the count doubles; the scores of a stage differ by about as much


@cython.final
cdef class Novelty:
    def __dealloc__(self):
        free(self.counts)
        free(self.skylines)

    cdef int charge_for(self, Setup setup, Board* board) except -1 nogil:
        """Counts the board too."""
        cdef uint64_t look = <uint64_t>board.deals_left << DECK_SIZE
        cdef int column
        if self.counts == NULL:
            self.counts = <uint16_t*>zeroed(sizeof(uint16_t) << HASH_BITS)
        for column in range(COLUMNS):
            look |= pile_at(setup, board, column).layer.bare
        cdef uint16_t* count = &self.counts[mixed(look) >> (64 - HASH_BITS)]
        count[0] += count[0] < UINT16_MAX
        return CHARGE * highest(count[0])

    cdef int has_met_its_like(self, Setup setup, Board* board) except -1 nogil:
        """Whether it has been asked before about this skyline, or one with the same hash.

        A skyline is the stage, the foundations, and each column's height and top card or its twin.
        """
        cdef uint64_t skyline = mixed(board.home | <uint64_t>board.deals_left << DECK_SIZE), shape
        cdef int column
        cdef Pile* pile
        if self.skylines == NULL:
            self.skylines = <uint8_t*>zeroed(1 << SKYLINE_BITS - 3)
        for column in range(COLUMNS):
            pile = pile_at(setup, board, column)
            shape = pile.height << 8 | pile.top >> 1  # twins have the same number here
            skyline += mixed(mixed(shape << 3 | (column if board.deals_left else 0)))
        skyline >>= 64 - SKYLINE_BITS
        cdef uint8_t* byte = &self.skylines[skyline // 8]
        cdef bint met = has(byte[0], skyline % 8)
        byte[0] |= only(skyline % 8)
        return met


cdef inline uint64_t mixed(uint64_t bits) noexcept nogil:
    return (bits ^ bits >> 29) * 0xBF58476D1CE4E5B9ULL
