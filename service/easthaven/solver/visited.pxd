# The positions that a search has met, under exact keys, and the queues of those still to expand.

from libc.stdint cimport uint32_t, uint64_t
from libc.stdlib cimport calloc, free
from libc.string cimport memset

from easthaven.solver.board cimport *
from easthaven.solver.cardsets cimport *
from easthaven.solver.memory cimport out_of_memory, resized
from easthaven.solver.piles cimport *
from easthaven.solver.score cimport SCORES

ctypedef uint32_t NodeId  # from 1; 0 is none

# Seven pile numbers of 27 bits, and the deals left.
cdef struct Key:
    uint64_t a
    uint64_t b
    uint64_t c

cdef struct Node:
    Key key
    NodeId parent
    NodeId next_waiting

cdef struct Visited:
    Node* nodes
    NodeId count
    uint32_t* slots  # a node's number under `mask`, and spare bits of its hash above
    uint32_t mask

# Once a queue has been served this often, every third node comes from a bucket further down, each
# in turn: the best-looking ones may all share one fatal flaw.
cdef enum:
    GREEDY_START = 60
    SWEEP_EVERY = 3

# One bucket queue for each number of deals left.
cdef struct Frontier:
    NodeId buckets[MOST_DEALS + 1][SCORES]
    int best[MOST_DEALS + 1]
    NodeId waiting[MOST_DEALS + 1]
    int worst[MOST_DEALS + 1]
    int sweep[MOST_DEALS + 1]
    unsigned served[MOST_DEALS + 1]
    int turn
    int last_score


cdef inline Key key_of(Board* board) noexcept nogil:
    cdef Key key
    cdef PileId* piles = board.columns
    cdef uint64_t last = piles[6] | <uint64_t>board.deals_left << PILE_ID_BITS
    key.a = piles[0] | <uint64_t>piles[1] << PILE_ID_BITS | last << 54
    key.b = piles[2] | <uint64_t>piles[3] << PILE_ID_BITS | (last >> 10) << 54
    key.c = piles[4] | <uint64_t>piles[5] << PILE_ID_BITS | (last >> 20) << 54
    return key


cdef inline void unpack(Game* game, Key key, Board* board) noexcept nogil:
    cdef uint64_t last = key.a >> 54 | (key.b >> 54) << 10 | (key.c >> 54) << 20
    cdef PileId mask = (1 << PILE_ID_BITS) - 1
    cdef int column
    board.columns[0], board.columns[1] = key.a & mask, key.a >> PILE_ID_BITS & mask
    board.columns[2], board.columns[3] = key.b & mask, key.b >> PILE_ID_BITS & mask
    board.columns[4], board.columns[5] = key.c & mask, key.c >> PILE_ID_BITS & mask
    board.columns[6], board.deals_left = last & mask, last >> PILE_ID_BITS
    board.home = whole_deck() & ~game.stock[board.deals_left]
    for column in range(COLUMNS):
        board.home &= ~pile_at(game, board, column).cards


cdef inline bint same_key(Key one, Key other) noexcept nogil:
    return one.a == other.a and one.b == other.b and one.c == other.c


cdef inline uint64_t hash_of(Key key) noexcept nogil:
    cdef uint64_t mixed = key.a * 0x9E3779B97F4A7C15ULL
    mixed = (mixed ^ mixed >> 29 ^ key.b) * 0xBF58476D1CE4E5B9ULL
    mixed = (mixed ^ mixed >> 31 ^ key.c) * 0x94D049BB133111EBULL
    return mixed ^ mixed >> 32


cdef inline int start_visited(Visited* visited) except -1 nogil:
    visited.count = 0
    return resize_visited(visited, 1024)


cdef inline void free_visited(Visited* visited) noexcept nogil:
    free(visited.nodes)
    free(visited.slots)
    visited.nodes, visited.slots = NULL, NULL


cdef inline int resize_visited(Visited* visited, size_t slots) except -1 nogil:
    cdef NodeId node
    cdef uint64_t hashed
    cdef uint32_t slot
    # The old slots go first: the nodes are enough to rebuild them, and the peak stays low.
    free(visited.slots)
    visited.slots = <uint32_t*>calloc(slots, sizeof(uint32_t))
    if visited.slots == NULL:
        out_of_memory()
    visited.mask = slots - 1
    visited.nodes = <Node*>resized(visited.nodes, (node_capacity(visited) + 1) * sizeof(Node))
    for node in range(1, visited.count + 1):
        hashed = hash_of(visited.nodes[node].key)
        slot = hashed & visited.mask
        while visited.slots[slot]:
            slot = (slot + 1) & visited.mask
        visited.slots[slot] = node | hashed >> 32 & ~visited.mask
    return 0


cdef inline size_t node_capacity(Visited* visited) noexcept nogil:
    return 3 * <size_t>(visited.mask >> 2)


cdef inline uint32_t* free_slot(Visited* visited, Key key) noexcept nogil:
    """Where a new key belongs, or NULL for one that is there already."""
    cdef uint64_t hashed = hash_of(key)
    cdef uint32_t slot = hashed & visited.mask, entry
    while visited.slots[slot]:
        entry = visited.slots[slot]
        if (entry ^ hashed >> 32) <= visited.mask:
            if same_key(visited.nodes[entry & visited.mask].key, key):
                return NULL
        slot = (slot + 1) & visited.mask
    return &visited.slots[slot]


cdef inline NodeId add_node(
    Visited* visited, uint32_t* slot, Key key, NodeId parent
) except 0 nogil:
    visited.count += 1
    visited.nodes[visited.count].key = key
    visited.nodes[visited.count].parent = parent
    slot[0] = visited.count | hash_of(key) >> 32 & ~visited.mask
    if visited.count == node_capacity(visited):
        resize_visited(visited, 2 * (<size_t>visited.mask + 1))
    return visited.count


cdef inline void start_frontier(Frontier* frontier) noexcept nogil:
    memset(frontier, 0, sizeof(Frontier))


cdef inline void enqueue(
    Frontier* frontier, Node* nodes, NodeId node, int deals_left, int score
) noexcept nogil:
    nodes[node].next_waiting = frontier.buckets[deals_left][score]
    frontier.buckets[deals_left][score] = node
    if not frontier.waiting[deals_left] or score < frontier.best[deals_left]:
        frontier.best[deals_left] = score
    frontier.worst[deals_left] = max(frontier.worst[deals_left], score)
    frontier.waiting[deals_left] += 1


cdef inline NodeId dequeue(Frontier* frontier, Node* nodes) noexcept nogil:
    """The best of the next queue in turn, so that no stage of the game starves the others."""
    cdef NodeId node
    cdef NodeId* buckets
    cdef int turn = frontier.turn, score, _
    for _ in range(MOST_DEALS + 1):
        turn = turn - 1 if turn else MOST_DEALS
        if frontier.waiting[turn]:
            buckets = frontier.buckets[turn]
            while not buckets[frontier.best[turn]]:
                frontier.best[turn] += 1
            score = frontier.best[turn]
            frontier.served[turn] += 1
            if frontier.served[turn] > GREEDY_START and frontier.served[turn] % SWEEP_EVERY == 0:
                score = frontier.sweep[turn] + 1
                while score <= frontier.worst[turn] and not buckets[score]:
                    score += 1
                if score > frontier.worst[turn]:
                    score = frontier.best[turn]
                frontier.sweep[turn] = score
            node = buckets[score]
            buckets[score] = nodes[node].next_waiting
            frontier.waiting[turn] -= 1
            frontier.turn, frontier.last_score = turn, score
            return node
    return 0
