cimport cython
from libc.stdint cimport uint32_t, uint64_t
from libc.stdlib cimport calloc, free

from easthaven.solver.kernel.board cimport COLUMNS, Board, Setup, pile_at
from easthaven.solver.kernel.cardsets cimport all_below, whole_deck
from easthaven.solver.kernel.memory cimport out_of_memory, resized

cdef enum:
    FIRST_SLOTS = 1024


cdef class Nodes:
    def __dealloc__(self):
        free(self.nodes)


@cython.final
cdef class Visited(Nodes):
    def __cinit__(self):
        self.width = 2
        self.resize(FIRST_SLOTS)

    def __dealloc__(self):
        free(self.keys)
        free(self.slots)

    cdef NodeId add(self, uint32_t* slot, Key* key, NodeId parent) except 0 nogil:
        """`slot` is the empty one that `slot_for` has just given for this key."""
        cdef size_t word
        if key.words[2] and self.width == 2:
            self.widen()
        self.count += 1
        for word in range(self.width):
            self.keys[self.count * self.width + word] = key.words[word]
        self.nodes[self.count].origin = parent
        slot[0] = self.count | tag_of(self, hash_of(key))
        if self.count == capacity_for(self.mask):
            self.resize(2 * (<size_t>self.mask + 1))
        return self.count

    cdef int widen(self) except -1 nogil:
        cdef size_t node
        cdef Key key
        self.keys = <uint64_t*>resized(self.keys, (capacity_for(self.mask) + 1) * sizeof(Key))
        for node in range(self.count, 0, -1):
            key = key_at(self, node)
            (<Key*>self.keys)[node] = key
        self.width = 3
        return 0

    cdef int resize(self, size_t slots) except -1 nogil:
        cdef NodeId node
        cdef Key key
        cdef uint64_t hashed
        cdef uint32_t slot
        # The old slots go first: the keys are enough to rebuild them, and the peak stays low.
        free(self.slots)
        self.slots = <uint32_t*>calloc(slots, sizeof(uint32_t))
        if self.slots == NULL:
            out_of_memory()
        self.mask = slots - 1
        cdef size_t room = capacity_for(self.mask) + 1
        self.nodes = <Node*>resized(self.nodes, room * sizeof(Node))
        self.keys = <uint64_t*>resized(self.keys, room * self.width * sizeof(uint64_t))
        for node in range(1, self.count + 1):
            key = key_at(self, node)
            hashed = hash_of(&key)
            slot = hashed & self.mask
            while self.slots[slot]:
                slot = (slot + 1) & self.mask
            self.slots[slot] = node | tag_of(self, hashed)
        return 0


cdef inline size_t capacity_for(uint32_t mask) noexcept nogil:
    return 3 * <size_t>(mask // 4)


cdef void unpack_columns(Key key, Board* board) noexcept nogil:
    """The reverse of `key_of`."""
    cdef uint64_t rest = 0, low, high
    cdef int word, column
    for word in range(3):
        rest |= (key.words[word] >> USED_BITS) << word * SPARE_BITS
    for column in range(6):
        low = (key.words[column // 3] >> column % 3 * LOW_BITS) & all_below(LOW_BITS)
        high = (key.words[2] >> column * HIGH_BITS) & all_below(HIGH_BITS)
        board.columns[column] = high << LOW_BITS | low
    board.columns[6] = rest >> DEALS_BITS
    board.deals_left = rest & all_below(DEALS_BITS)


cdef void unpack(Setup setup, Key key, Board* board) noexcept nogil:
    """With the cards at home, which a key leaves out."""
    cdef int column
    unpack_columns(key, board)
    board.home = whole_deck() & ~setup.stock[board.deals_left]
    for column in range(COLUMNS):
        board.home &= ~pile_at(setup, board, column).cards
