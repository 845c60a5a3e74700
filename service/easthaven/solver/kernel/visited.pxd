# The positions that a search has met, under exact keys.

cimport cython
from libc.stdint cimport uint32_t, uint64_t

from easthaven.solver.kernel.board cimport Board, Setup
from easthaven.solver.kernel.cardsets cimport all_below
from easthaven.solver.kernel.piles cimport PILE_ID_BITS

cdef extern from *:
    void fetch_soon "__builtin_prefetch"(void*) noexcept nogil

ctypedef uint32_t NodeId  # a position's number, from 1

cdef enum:
    NO_NODE = 0
    NODE_ID_BITS = 31
    LOW_BITS = 18  # of a pile's number
    HIGH_BITS = PILE_ID_BITS - LOW_BITS
    USED_BITS = 3 * LOW_BITS  # of each word of a key, for the first six columns
    SPARE_BITS = 64 - USED_BITS
    DEALS_BITS = 3

# A board in 24 bytes. Two words have the low bits of six columns, and the third their high bits.
# The deals left and the last column are cut in three, to fill the spare bits. So the third word is
# 0 in all but the largest searches, and is not stored until it has to be.
cdef struct Key:
    uint64_t words[3]

cdef struct Node:
    uint32_t origin  # the node that it was reached from, and above that a mark for the search's use
    NodeId next_waiting  # in whichever list it waits


cdef class Nodes:
    cdef Node* nodes  # by number; they may move when one is added
    cdef NodeId count


@cython.final
cdef class Visited(Nodes):
    cdef uint64_t* keys  # by number too
    cdef size_t width  # how many words of each are stored: 2 or 3
    cdef uint32_t* slots  # an open hash table: 0, or a node's number and above it bits of its hash
    cdef uint32_t mask  # the number of slots less 1, which also covers any node's number

    cdef NodeId add(self, uint32_t* slot, Key* key, NodeId parent) except 0 nogil
    cdef int widen(self) except -1 nogil
    cdef int resize(self, size_t slots) except -1 nogil


cdef void unpack_columns(Key key, Board* board) noexcept nogil
cdef void unpack(Setup setup, Key key, Board* board) noexcept nogil


cdef inline Key key_of(Board* board) noexcept nogil:
    cdef Key key
    cdef int word, column
    cdef uint64_t pile, rest = <uint64_t>board.columns[6] << DEALS_BITS | board.deals_left
    for word in range(3):
        key.words[word] = (rest >> word * SPARE_BITS) << USED_BITS
    for column in range(6):
        pile = board.columns[column]
        key.words[column // 3] |= (pile & all_below(LOW_BITS)) << column % 3 * LOW_BITS
        key.words[2] |= (pile >> LOW_BITS) << column * HIGH_BITS
    return key


cdef inline Key key_at(Visited visited, NodeId node) noexcept nogil:
    cdef Key key
    cdef uint64_t* words = &visited.keys[node * visited.width]
    key.words[0], key.words[1] = words[0], words[1]
    key.words[2] = words[2] if visited.width == 3 else 0
    return key


cdef inline bint has_key(Visited visited, NodeId node, Key* key) noexcept nogil:
    cdef Key own = key_at(visited, node)
    return (
        own.words[0] == key.words[0]
        and own.words[1] == key.words[1]
        and own.words[2] == key.words[2]
    )


cdef inline uint64_t hash_of(Key* key) noexcept nogil:
    cdef uint64_t mixed = key.words[0] * 0x9E3779B97F4A7C15ULL
    mixed = (mixed ^ mixed >> 29 ^ key.words[1]) * 0xBF58476D1CE4E5B9ULL
    mixed = (mixed ^ mixed >> 31 ^ key.words[2]) * 0x94D049BB133111EBULL
    return mixed ^ mixed >> 32


cdef inline uint32_t tag_of(Visited visited, uint64_t hashed) noexcept nogil:
    """The bits of a hash that a slot keeps, which spare most looks at a node."""
    return (hashed >> 32) & ~visited.mask


cdef inline void prefetch(Visited visited, Key* key) noexcept nogil:
    """Makes a later `slot_for` quicker. In a large search, a slot is seldom in the cache."""
    fetch_soon(&visited.slots[hash_of(key) & visited.mask])


cdef inline uint32_t* slot_for(Visited visited, Key* key) noexcept nogil:
    """The slot that has this key, or the empty one in which it belongs."""
    cdef uint64_t hashed = hash_of(key)
    cdef uint32_t tag = tag_of(visited, hashed), index = hashed & visited.mask
    cdef uint32_t* slot = &visited.slots[index]
    while slot[0]:
        if slot[0] & ~visited.mask == tag:
            if has_key(visited, node_in(visited, slot), key):
                break
        index = (index + 1) & visited.mask
        slot = &visited.slots[index]
    return slot


cdef inline NodeId node_in(Visited visited, uint32_t* slot) noexcept nogil:
    """NO_NODE if the slot is empty."""
    return slot[0] & visited.mask


cdef inline NodeId parent_of(Nodes visited, NodeId node) noexcept nogil:
    return visited.nodes[node].origin & ~(1U << NODE_ID_BITS)


cdef inline void mark(Visited visited, NodeId node) noexcept nogil:
    visited.nodes[node].origin |= 1U << NODE_ID_BITS


cdef inline bint is_marked(Visited visited, NodeId node) noexcept nogil:
    return visited.nodes[node].origin >> NODE_ID_BITS
