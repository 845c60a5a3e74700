# The positions that a search has reached. Each is kept whole, since the solver's keys have no room
# for riders and orphans.

cimport cython
from libc.stdint cimport uint32_t, uint64_t
from libc.string cimport memcmp

from easthaven.prover.easier_game cimport Position
from easthaven.solver.kernel.board cimport COLUMNS, LAST_DEAL_SIZE, sort_columns_from
from easthaven.solver.kernel.visited cimport NO_NODE, NodeId, Nodes


@cython.final
cdef class Reached(Nodes):
    cdef Position* at  # by number; they may move when one is added
    cdef uint32_t* slots  # an open hash table: 0, or a node's number and above it bits of its hash
    cdef uint32_t mask  # the number of slots less 1, which also covers any node's number

    cdef int resize(self, size_t slots) except -1 nogil


cdef inline void sort_alike_columns(Position* at) noexcept nogil:
    # Each call has a constant, so that the compiler unrolls it.
    if at.board.deals_left == 1:
        sort_columns_from(&at.board, LAST_DEAL_SIZE)
    elif at.board.deals_left == 0:
        sort_columns_from(&at.board, 0)


cdef inline bint are_equal(Position* one, Position* other) noexcept nogil:
    return not memcmp(one, other, sizeof(Position))


cdef inline uint64_t hash_of(Position* at) noexcept nogil:
    cdef uint64_t mixed = at.riders * 0x9E3779B97F4A7C15ULL + at.board.deals_left
    cdef int column
    mixed += at.orphans * 0xBF58476D1CE4E5B9ULL + at.may_return * 0x94D049BB133111EBULL
    for column in range(COLUMNS):
        mixed += at.board.columns[column] * (0xD6E8FEB86659FD93ULL >> 3 * column | 1)
    mixed = (mixed ^ mixed >> 32) * 0x9E3779B97F4A7C15ULL
    return mixed ^ mixed >> 32


cdef inline uint32_t tag_of(Reached reached, uint64_t hashed) noexcept nogil:
    return (hashed >> 32) & ~reached.mask


cdef inline long long add_if_new(
    Reached reached, Position* at, uint64_t hashed, NodeId parent
) except -1 nogil:
    """Gives the position's number, or NO_NODE if it was there already."""
    cdef uint32_t tag = tag_of(reached, hashed), index = hashed & reached.mask
    cdef NodeId node
    while reached.slots[index]:
        node = reached.slots[index] ^ tag
        if node <= reached.mask and are_equal(&reached.at[node], at):
            return NO_NODE
        index = (index + 1) & reached.mask
    node = reached.count = reached.count + 1
    reached.at[node], reached.nodes[node].origin, reached.slots[index] = at[0], parent, node | tag
    if node == reached.mask // 2:
        reached.resize(4 * (<size_t>reached.mask + 1))
    return node
