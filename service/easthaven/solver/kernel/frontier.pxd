# The positions that are still to be expanded. Their order has no say in a verdict, so long as none
# is lost.

cimport cython

from easthaven.solver.kernel.board cimport MOST_DEALS
from easthaven.solver.kernel.visited cimport NodeId, Nodes

cdef enum:
    COSTS = 4096  # a cost outside this range counts as the nearest in it

# The waiting positions with one number of deals left.
cdef struct Queue:
    NodeId buckets[COSTS]  # by cost: the newest node, from which `next_waiting` leads to the rest
    NodeId waiting  # how many there are
    int best  # no node has a lower cost
    int worst  # nor a higher one
    int sweep  # the bucket that last had a turn out of order
    unsigned served  # how many nodes have been taken


@cython.final
cdef class Frontier:
    cdef Nodes visited
    cdef Queue queues[MOST_DEALS + 1]  # by deals left
    cdef int turn  # the queue that was served last
    cdef int last_cost  # of the node that was taken last
    cdef bint repeats_turn  # whether that queue is served next as well

    cdef void add(self, NodeId node, int deals_left, int cost) noexcept nogil
    cdef NodeId take(self) noexcept nogil
