cimport cython
from libc.stdint cimport uint32_t, uint64_t
from libc.stdlib cimport free

from easthaven.prover.easier_game cimport Position
from easthaven.solver.kernel.memory cimport resized, zeroed
from easthaven.solver.kernel.visited cimport Node, NodeId, Nodes

cdef enum:
    FIRST_SLOTS = 1024


@cython.final
cdef class Reached(Nodes):
    def __cinit__(self):
        self.resize(FIRST_SLOTS)

    def __dealloc__(self):
        free(self.at)
        free(self.slots)

    cdef int resize(self, size_t slots) except -1 nogil:
        cdef NodeId node
        cdef uint64_t hashed
        cdef uint32_t index
        self.at = <Position*>resized(self.at, slots // 2 * sizeof(Position))
        self.nodes = <Node*>resized(self.nodes, slots // 2 * sizeof(Node))
        cdef uint32_t* larger = <uint32_t*>zeroed(slots * sizeof(uint32_t))
        free(self.slots)
        self.slots, self.mask = larger, slots - 1
        for node in range(1, self.count + 1):
            hashed = hash_of(&self.at[node])
            index = hashed & self.mask
            while self.slots[index]:
                index = (index + 1) & self.mask
            self.slots[index] = node | tag_of(self, hashed)
        return 0
