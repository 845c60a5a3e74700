cimport cython
from libc.stdint cimport UINT16_MAX, uint16_t, uint64_t
from libc.stdlib cimport calloc, free

from easthaven.solver.kernel.board cimport COLUMNS, Board, Setup, pile_at
from easthaven.solver.kernel.cardsets cimport DECK_SIZE, highest
from easthaven.solver.kernel.memory cimport out_of_memory

cdef enum:
    HASH_BITS = 17
    CHARGE = 150  # each time that the count doubles; the scores of a stage differ by about as much


@cython.final
cdef class Novelty:
    def __dealloc__(self):
        free(self.counts)

    cdef int charge_for(self, Setup setup, Board* board) except -1 nogil:
        """Counts the board too."""
        cdef uint64_t look = <uint64_t>board.deals_left << DECK_SIZE
        cdef int column
        if self.counts == NULL:
            self.counts = <uint16_t*>calloc(1 << HASH_BITS, sizeof(uint16_t))
            if self.counts == NULL:
                out_of_memory()
        for column in range(COLUMNS):
            look |= pile_at(setup, board, column).layer.bare
        look = (look ^ look >> 29) * 0xBF58476D1CE4E5B9ULL
        cdef uint16_t* count = &self.counts[look >> (64 - HASH_BITS)]
        count[0] += count[0] < UINT16_MAX
        return CHARGE * highest(count[0])
