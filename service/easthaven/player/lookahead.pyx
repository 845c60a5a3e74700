"""Searches what can be seen for the ways to a new card, and judges each."""

cimport cython
from libc.stdint cimport uint32_t, uint64_t
from libc.stdlib cimport free

from easthaven.player.features cimport Facts, describe
from easthaven.player.network cimport ONE, Network
from easthaven.solver.kernel.board cimport (
    COLUMNS, DEAL, HOME, MOST_MOVES, Board, Move, Setup, Surface, deal_size, find_surface,
    list_card_moves, make, may_deal, move_of, pile_at, source_of,
)
from easthaven.solver.kernel.cardsets cimport DECK_SIZE, UNSEEN, Cards, lowest, size
from easthaven.solver.kernel.memory cimport resized
from easthaven.solver.kernel.piles cimport OUT_OF_SEQUENCE, Pile, PileId, count_faults
from easthaven.solver.kernel.pruning cimport (
    Shortcuts, only_renumbers, riders_that_stay, safe_for_home, sort_alike_columns,
)
from easthaven.solver.kernel.visited cimport (
    NO_NODE, Key, NodeId, Visited, key_of, node_in, parent_of, slot_for,
)

cdef enum:
    COSTS = 512
    CHARGE_FOR_A_MOVE = ONE // 500  # keeps idle moves out of a hint
    AS_GOOD_AS_WON = 9 * ONE  # log-odds; no move is spent on raising them further

cdef enum Ending:
    NONE
    A_TURN  # the last move has turned a card
    A_DEAL  # one may follow

# How a node was reached.
cdef struct Arrival:
    Board board  # with its columns in their true order
    Move move  # the last one
    int moves  # how many there were
    Ending ending
    long long log_odds  # if it has an ending
    uint64_t look  # likewise


@cython.final
cdef class Lookahead:
    """A *way* is a line that leads to a new card, and is known by the number of its last node."""

    cdef Setup setup
    cdef Shortcuts shortcuts
    cdef Network network
    cdef Visited visited
    cdef Arrival* arrivals  # by node
    cdef NodeId waiting[COSTS]  # by cost: starts a list of nodes to expand
    cdef int lowest_cost  # no waiting node has less
    cdef bint has_a_way

    def __cinit__(self, layout, shortcuts, Network network not None, NodeId limit, NodeId effort):
        self.setup, self.shortcuts, self.network = Setup(layout), shortcuts, network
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

    @property
    def saw_everything(self):
        return self.lowest_cost == COSTS

    def best_way(self, uint64_t blur=0):
        """None if there is none. A blur adds noise to the judgement, each in a way of its own."""
        cdef NodeId node, best = NO_NODE
        cdef long long value, best_value = 0
        for node in range(1, self.visited.count + 1):
            if self.arrivals[node].ending != NONE:
                value = self.value_of(node)
                if blur:
                    value += noise(self.arrivals[node].look, blur)
                if best == NO_NODE or value > best_value:
                    best, best_value = node, value
        return best or None

    def line(self, NodeId way):
        """The moves as (card, target)."""
        moves = [(DEAL, 0)] if self.end_of(way).ending == A_DEAL else []
        while way > 1:
            moves.append((self.arrivals[way].move.card, self.arrivals[way].move.target))
            way = parent_of(self.visited, way)
        return moves[::-1]

    def log_odds(self, NodeId way):
        """Of a win, just before the new card is seen."""
        return self.end_of(way).log_odds / <double>ONE

    def log_odds_after(self, line):
        """The same for any line to a new card, whose moves must be legal."""
        cdef Board board = self.setup.start
        cdef int card = 0, target
        for card, target in line:
            if card != DEAL:
                make(self.setup, &board, move_of(card, source_of(self.setup, &board, card), target))
        return self.judge(&board, A_DEAL if card == DEAL else A_TURN) / <double>ONE

    def facts(self, NodeId way):
        """The stage and the facts that were judged, to learn from."""
        cdef Facts facts
        cdef Arrival* end = self.end_of(way)
        describe(self.setup, &end.board, end.ending == A_DEAL, &facts)
        return facts.stage, (<char*>facts.numbers)[:facts.count * sizeof(short)]

    cdef inline long long value_of(self, NodeId way) noexcept:
        cdef Arrival* end = &self.arrivals[way]
        return min(end.log_odds, AS_GOOD_AS_WON) - CHARGE_FOR_A_MOVE * end.moves

    cdef Arrival* end_of(self, NodeId way) except NULL:
        if not 0 < way <= self.visited.count or self.arrivals[way].ending == NONE:
            raise IndexError(way)
        return &self.arrivals[way]

    cdef int look_ahead(self, NodeId limit, NodeId effort) except -1 nogil:
        """Searches `effort` positions, or up to `limit` while it has found no way at all."""
        cdef Arrival start
        cdef NodeId node
        start.board, start.move, start.moves = self.setup.start, move_of(DEAL, HOME, 0), 0
        self.visit(&start, NO_NODE)
        while self.lowest_cost < COSTS and self.visited.count < limit:
            node = self.waiting[self.lowest_cost]
            if self.has_a_way and self.visited.count >= effort:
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
        cdef Cards staying = riders_that_stay(self.setup, &self.shortcuts, board)
        cdef int count = list_card_moves(self.setup, board, &surface, staying, moves)
        cdef Cards safe = safe_for_home(&self.shortcuts, board) & surface.tops
        if safe:
            count, moves[0] = 1, move_of(lowest(safe), surface.column_of[lowest(safe)], HOME)
        for move in moves[:count]:
            if not only_renumbers(self.setup, &self.shortcuts, board, &surface, move):
                arrival.board, arrival.move = board[0], move
                arrival.moves = self.arrivals[node].moves + 1
                make(self.setup, &arrival.board, move)
                self.visit(&arrival, node)
        return 0

    cdef int visit(self, Arrival* arrival, NodeId parent) except -1 nogil:
        cdef Board* board = &arrival.board
        cdef Board in_order = arrival.board
        sort_alike_columns(&self.shortcuts, &in_order)
        sort_the_first_three(&in_order)
        cdef Key key = key_of(&in_order)
        cdef uint32_t* slot = slot_for(self.visited, &key)
        if node_in(self.visited, slot):
            return 0
        cdef NodeId node = self.visited.add(slot, &key, parent)
        cdef int source = arrival.move.source
        if source != HOME and pile_at(self.setup, board, source).top == UNSEEN:
            arrival.ending = A_TURN
        else:
            arrival.ending = A_DEAL if may_deal(self.setup, board) else NONE
        if arrival.ending != NONE:
            arrival.log_odds, self.has_a_way = self.judge(board, arrival.ending), True
            arrival.look = look_of(self.setup, board)
        self.arrivals[node] = arrival[0]
        if arrival.ending == A_TURN:
            return 0
        cdef int cost = min(arrival.moves + disorder_of(self.setup, board), COSTS - 1)
        self.visited.nodes[node].next_waiting = self.waiting[cost]
        self.waiting[cost] = node
        self.lowest_cost = min(self.lowest_cost, cost)
        return 0

    cdef long long judge(self, Board* board, Ending ending) noexcept nogil:
        cdef Facts facts
        describe(self.setup, board, ending == A_DEAL, &facts)
        return self.network.log_odds(&facts)


cdef inline int noise(uint64_t look, uint64_t blur) noexcept nogil:
    """From 0 to ONE."""
    return (look * (2 * blur + 1)) >> 44


cdef inline uint64_t look_of(Setup setup, Board* board) noexcept nogil:
    """A hash of the cards, and not of the piles' numbers, so it is the same in every search."""
    cdef int column, dealt_on = deal_size(board.deals_left) if board.deals_left else 0
    cdef uint64_t look = 0, mixed
    for column in range(COLUMNS):
        mixed = pile_at(setup, board, column).cards << 1 | (column < dealt_on)
        mixed *= 0x9E3779B97F4A7C15ULL
        look += (mixed ^ mixed >> 29) * 0xBF58476D1CE4E5B9ULL
    return look ^ look >> 32


cdef inline int disorder_of(Setup setup, Board* board) noexcept nogil:
    """Every move that frees a blocked deal lowers this, so the search soon comes to a legal one."""
    cdef int column, total = 2 * (DECK_SIZE - size(board.home))
    cdef bint must_fill_spaces = setup.spaces_block and board.deals_left
    cdef Pile* pile
    for column in range(COLUMNS):
        pile = pile_at(setup, board, column)
        total += 2 * (pile.height == 0 if must_fill_spaces else pile.height > 0)
        total += 4 * count_faults(pile.faults, OUT_OF_SEQUENCE)
    return total


cdef inline void sort_the_first_three(Board* board) noexcept nogil:
    """To one who cannot see the stock, the columns that get the last deal are alike."""
    cdef PileId first = board.columns[0], second = board.columns[1], third = board.columns[2]
    if board.deals_left:
        board.columns[0] = max(first, second, third)
        board.columns[2] = min(first, second, third)
        board.columns[1] = first + second + third - board.columns[0] - board.columns[2]
