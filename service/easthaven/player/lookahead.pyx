"""Searches what can be seen for the ways to a new card, and keeps the most promising."""

cimport cython
from libc.stdint cimport uint32_t, uint64_t
from libc.stdlib cimport free

from easthaven.player.features cimport Facts, describe, stage_of
from easthaven.player.network cimport ONE, Network
from easthaven.solver.kernel.board cimport (
    COLUMNS, DEAL, HOME, MOST_MOVES, Board, Move, Setup, Surface, find_surface, list_card_moves,
    make, may_deal, move_of, pile_at,
)
from easthaven.solver.kernel.cardsets cimport DECK_SIZE, UNSEEN, Cards, lowest, size
from easthaven.solver.kernel.memory cimport resized
from easthaven.solver.kernel.piles cimport OUT_OF_SEQUENCE, Pile, count_faults
from easthaven.solver.kernel.pruning cimport (
    Shortcuts, is_needless, safe_for_home, sort_alike_columns,
)
from easthaven.solver.kernel.visited cimport (
    NO_NODE, Key, NodeId, Visited, hash_of, key_of, node_in, parent_of, slot_for,
)

cdef enum:
    COSTS = 512
    CHARGE_FOR_A_MOVE = 400  # keeps idle moves out of a hint

# How a node was reached.
cdef struct Arrival:
    Board board  # with its columns in their true order
    Move move  # the last one
    int moves  # how many there were

# The end of a line that leads to a new card.
cdef struct End:
    NodeId node
    bint dealing  # whether a deal follows; if not, the last move has turned a card
    long long value  # in log-odds


@cython.final
cdef class Choice:
    """The way to a new card that the player likes best."""

    cdef Setup setup
    cdef Shortcuts shortcuts
    cdef Network network
    cdef uint64_t blur  # if not 0, adds noise to the judgement, each number in a way of its own
    cdef Visited visited
    cdef Arrival* arrivals  # by node
    cdef NodeId waiting[COSTS]  # by cost: starts a list of nodes to expand
    cdef int lowest_cost  # no waiting node has less
    cdef End best  # its node is NO_NODE until a way has been found

    def __cinit__(
        self, layout, shortcuts, Network network not None, NodeId limit, NodeId effort,
        uint64_t blur,
    ):
        self.setup, self.shortcuts = Setup(layout), shortcuts
        self.network, self.blur = network, blur
        self.visited = Visited()
        self.arrivals = <Arrival*>resized(NULL, (limit + MOST_MOVES + 1) * sizeof(Arrival))
        self.lowest_cost = COSTS
        with nogil:
            self.look_ahead(limit, effort)

    def __dealloc__(self):
        free(self.arrivals)

    @property
    def positions(self):
        return self.visited.count

    def line(self):
        """The moves as (card, target); none if no way was found."""
        cdef NodeId node = self.best.node
        moves = [(DEAL, 0)] if self.best.dealing else []
        while node > 1:
            moves.append((self.arrivals[node].move.card, self.arrivals[node].move.target))
            node = parent_of(self.visited, node)
        return moves[::-1]

    def judgement(self):
        """The stage, the facts and the log-odds of a win at the end of the line, to train on."""
        cdef Facts facts
        cdef Board* board = &self.arrivals[self.best.node].board
        describe(self.setup, board, self.best.dealing, &facts)
        numbers = [number for number in facts.numbers[:facts.count]]
        return stage_of(board, self.best.dealing), numbers, self.best.value / <double>ONE

    cdef int look_ahead(self, NodeId limit, NodeId effort) except -1 nogil:
        """Searches `effort` positions, or up to `limit` while it has found no way at all."""
        cdef Arrival start
        cdef NodeId node
        start.board, start.move, start.moves = self.setup.start, move_of(DEAL, HOME, 0), 0
        self.visit(&start, NO_NODE)
        while self.lowest_cost < COSTS and self.visited.count < limit:
            node = self.waiting[self.lowest_cost]
            if self.best.node and self.visited.count >= effort:
                break
            if node:
                self.waiting[self.lowest_cost] = self.visited.nodes[node].next_waiting
                self.expand(node)
            else:
                self.lowest_cost += 1
        return 0

    cdef int expand(self, NodeId node) except -1 nogil:
        cdef Board* board = &self.arrivals[node].board
        cdef Surface surface
        cdef Move moves[MOST_MOVES]
        cdef Move move
        cdef Arrival arrival
        find_surface(self.setup, board, &surface)
        cdef int count = list_card_moves(self.setup, board, &surface, moves)
        cdef Cards safe = safe_for_home(&self.shortcuts, board) & surface.tops
        if safe:
            count, moves[0] = 1, move_of(lowest(safe), surface.column_of[lowest(safe)], HOME)
        for move in moves[:count]:
            if not is_needless(self.setup, &self.shortcuts, board, &surface, move):
                arrival.board, arrival.move = board[0], move
                arrival.moves = self.arrivals[node].moves + 1
                make(self.setup, &arrival.board, move)
                self.visit(&arrival, node)
        return 0

    cdef int visit(self, Arrival* arrival, NodeId parent) except -1 nogil:
        cdef Board* board = &arrival.board
        cdef Board in_order = arrival.board
        sort_alike_columns(&self.shortcuts, &in_order)
        cdef Key key = key_of(&in_order)
        cdef uint32_t* slot = slot_for(self.visited, &key)
        if node_in(self.visited, slot):
            return 0
        cdef NodeId node = self.visited.add(slot, &key, parent)
        cdef int source = arrival.move.source
        self.arrivals[node] = arrival[0]
        if source != HOME and pile_at(self.setup, board, source).top == UNSEEN:
            self.weigh(node, False)
            return 0
        if may_deal(self.setup, board):
            self.weigh(node, True)
        cdef int cost = min(arrival.moves + disorder_of(self.setup, board), COSTS - 1)
        self.visited.nodes[node].next_waiting = self.waiting[cost]
        self.waiting[cost] = node
        self.lowest_cost = min(self.lowest_cost, cost)
        return 0

    cdef void weigh(self, NodeId node, bint dealing) noexcept nogil:
        cdef Facts facts
        cdef Arrival* arrival = &self.arrivals[node]
        describe(self.setup, &arrival.board, dealing, &facts)
        cdef long long value = self.network.log_odds(&facts, stage_of(&arrival.board, dealing))
        value -= CHARGE_FOR_A_MOVE * arrival.moves
        if self.blur:
            value += noise(&self.visited.nodes[node].key, self.blur)
        if not self.best.node or value > self.best.value:
            self.best = End(node=node, dealing=dealing, value=value)


cdef inline int noise(Key* key, uint64_t blur) noexcept nogil:
    """From 0 to ONE, and always the same for one position."""
    return (hash_of(key) * (2 * blur + 1)) >> 48


cdef inline int disorder_of(Setup setup, Board* board) noexcept nogil:
    """Every move that can block a deal lowers this, so the search soon comes to a legal deal."""
    cdef int column, total = 2 * (DECK_SIZE - size(board.home))
    cdef Pile* pile
    for column in range(COLUMNS):
        pile = pile_at(setup, board, column)
        total += 2 * (pile.height > 0) + 4 * count_faults(pile.faults, OUT_OF_SEQUENCE)
    return total
