cimport cython

from easthaven.solver.kernel.board cimport MOST_DEALS
from easthaven.solver.kernel.visited cimport NO_NODE, NodeId, Nodes

# Once a queue has been served this often, every sixth node comes from a bucket further down, each
# in turn: the best-looking ones may all share one fatal flaw.
cdef enum:
    GREEDY_START = 60
    SWEEP_EVERY = 6


@cython.final
cdef class Frontier:
    def __init__(self, Nodes visited):
        self.visited = visited

    cdef void add(self, NodeId node, int deals_left, int cost) noexcept nogil:
        cdef Queue* queue = &self.queues[deals_left]
        cost = max(0, min(cost, COSTS - 1))
        self.visited.nodes[node].next_waiting = queue.buckets[cost]
        queue.buckets[cost] = node
        if not queue.waiting or cost < queue.best:
            queue.best = cost
        queue.worst = max(queue.worst, cost)
        queue.waiting += 1

    cdef NodeId take(self) noexcept nogil:
        """From each queue in turn, so that no stage starves the others. NO_NODE if none is left."""
        cdef NodeId node
        cdef Queue* queue
        cdef int _
        for _ in range(MOST_DEALS + 2):
            if not self.repeats_turn:
                self.turn = self.turn - 1 if self.turn else MOST_DEALS
            self.repeats_turn = False
            queue = &self.queues[self.turn]
            if queue.waiting:
                self.last_cost = bucket_to_serve(queue)
                node = queue.buckets[self.last_cost]
                queue.buckets[self.last_cost] = self.visited.nodes[node].next_waiting
                queue.waiting -= 1
                return node
        return NO_NODE


cdef inline int bucket_to_serve(Queue* queue) noexcept nogil:
    while not queue.buckets[queue.best]:
        queue.best += 1
    queue.served += 1
    if queue.served <= GREEDY_START or queue.served % SWEEP_EVERY:
        return queue.best
    cdef int cost = queue.sweep + 1
    while cost <= queue.worst and not queue.buckets[cost]:
        cost += 1
    queue.sweep = cost if cost <= queue.worst else queue.best
    return queue.sweep
