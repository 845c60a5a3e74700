cimport cython
from libc.stdint cimport uint32_t, uint64_t
from libc.stdlib cimport calloc, free

from easthaven.solver.kernel.board cimport COLUMNS, Board, Setup, pile_at
from easthaven.solver.kernel.cardsets cimport all_below, whole_deck
from easthaven.solver.kernel.memory cimport out_of_memory, resized
from easthaven.solver.kernel.piles cimport PILE_ID_BITS

cdef enum:
    FIRST_SLOTS = 1024


@cython.final
cdef class Visited:
    def __cinit__(self):
        self.resize(FIRST_SLOTS)

    def __dealloc__(self):
        free(self.nodes)
        free(self.slots)

    cdef NodeId add(self, uint32_t* slot, Key* key, NodeId parent) except 0 nogil:
        """`slot` is the empty one that `slot_for` has just given for this key."""
        self.count += 1
        self.nodes[self.count].key = key[0]
        self.nodes[self.count].origin = parent
        slot[0] = self.count | tag_of(self, hash_of(key))
        if self.count == capacity_for(self.mask):
            self.resize(2 * (<size_t>self.mask + 1))
        return self.count

    cdef int resize(self, size_t slots) except -1 nogil:
        cdef NodeId node
        cdef uint64_t hashed
        cdef uint32_t slot
        # The old slots go first: the nodes are enough to rebuild them, and the peak stays low.
        free(self.slots)
        self.slots = <uint32_t*>calloc(slots, sizeof(uint32_t))
        if self.slots == NULL:
            out_of_memory()
        self.mask = slots - 1
        self.nodes = <Node*>resized(self.nodes, (capacity_for(self.mask) + 1) * sizeof(Node))
        for node in range(1, self.count + 1):
            hashed = hash_of(&self.nodes[node].key)
            slot = hashed & self.mask
            while self.slots[slot]:
                slot = (slot + 1) & self.mask
            self.slots[slot] = node | tag_of(self, hashed)
        return 0


cdef inline size_t capacity_for(uint32_t mask) noexcept nogil:
    return 3 * <size_t>(mask // 4)


cdef void unpack(Setup setup, Key* key, Board* board) noexcept nogil:
    """The reverse of `key_of`."""
    cdef uint64_t rest = 0, one_pile = all_below(PILE_ID_BITS)
    cdef int word, column
    for word in range(3):
        board.columns[2 * word] = key.words[word] & one_pile
        board.columns[2 * word + 1] = (key.words[word] >> PILE_ID_BITS) & one_pile
        rest |= (key.words[word] >> PAIR_BITS) << word * SPARE_BITS
    board.columns[6] = rest & one_pile
    board.deals_left = rest >> PILE_ID_BITS
    board.home = whole_deck() & ~setup.stock[board.deals_left]
    for column in range(COLUMNS):
        board.home &= ~pile_at(setup, board, column).cards
