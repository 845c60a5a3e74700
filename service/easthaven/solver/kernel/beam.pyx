"""Looks for a shorter win than a known one. It proves nothing, and the rules replay what it finds.

All wins make the same deals and send the same cards home, so a line's *cost* is its moves to a
column. For each cost in turn, and each stage, the search expands only the best-looking positions.
"""

cimport cython
from libc.stdint cimport uint32_t
from libc.stdlib cimport free

from easthaven.solver.kernel.board cimport (
    COLUMNS, DEAL, HOME, MOST_DEALS, MOST_MOVES, Board, Move, Setup, Surface, find_surface,
    goes_to_a_column, is_won, list_card_moves, make, may_deal, move_of, pile_at, source_of,
    the_deal,
)
from easthaven.solver.kernel.cardsets cimport Cards, whole_deck
from easthaven.solver.kernel.dead_ends cimport DeadEndTest
from easthaven.solver.kernel.memory cimport resized
from easthaven.solver.kernel.pruning cimport (
    Shortcuts, only_renumbers, riders_that_stay, sort_alike_columns,
)
from easthaven.solver.kernel.score cimport EARLY_MOVE, score
from easthaven.solver.kernel.shortening cimport shortened
from easthaven.solver.kernel.strides cimport Choice, Stride, moves_of, no_split, take_stride
from easthaven.solver.kernel.visited cimport (
    NO_NODE, Key, NodeId, Visited, key_of, node_in, slot_for,
)

cdef enum:
    SCORES = 2048  # a higher score counts as the last of these
    NO_CANDIDATE = -1
    # A move's own weight has no use where equal costs are compared, so its place holds this one.
    MUST_MOVE = EARLY_MOVE

# How a position was reached: by a stride from a node, or else by so many moves of the known win.
cdef struct Arrival:
    Board board  # with its columns in their true order
    Move move
    NodeId parent
    int known_moves

cdef struct Candidate:
    Arrival arrival
    int next_as_good


@cython.final
cdef class Candidates:
    """The positions of one cost and one stage, sorted by their scores as they come."""

    cdef Candidate* at
    cdef int count, capacity, best, worst
    cdef int first_with[SCORES]

    def __cinit__(self):
        self.best, self.worst = 0, SCORES - 1
        self.clear()

    def __dealloc__(self):
        free(self.at)

    cdef void clear(self) noexcept nogil:
        cdef int points
        for points in range(self.best, self.worst + 1):
            self.first_with[points] = NO_CANDIDATE
        self.count, self.best, self.worst = 0, SCORES, 0

    cdef int add(self, Arrival* arrival, int points) except -1 nogil:
        if self.count == self.capacity:
            self.at = <Candidate*>resized(self.at, (2ULL * self.count + 64) * sizeof(Candidate))
            self.capacity = 2 * self.count + 64
        points = min(points, SCORES - 1)
        self.at[self.count].arrival = arrival[0]
        self.at[self.count].next_as_good = self.first_with[points]
        self.first_with[points] = self.count
        self.count += 1
        self.best, self.worst = min(self.best, points), max(self.worst, points)
        return 0

    cdef Arrival* take_the_best(self) noexcept nogil:
        """NULL if none is left. The pointer does not outlive the next `add`."""
        while self.best <= self.worst and self.first_with[self.best] == NO_CANDIDATE:
            self.best += 1
        if self.best > self.worst:
            return NULL
        cdef Candidate* taken = &self.at[self.first_with[self.best]]
        self.first_with[self.best] = taken.next_as_good
        return &taken.arrival


@cython.final
cdef class Beam:
    cdef Setup setup
    cdef Shortcuts shortcuts
    cdef int weights[2][<int>MUST_MOVE + 1]  # with the stock gone, and before
    cdef int width
    cdef list known  # the known win, as (card, target)
    cdef int known_cost
    cdef Arrival along  # the first of its positions that has not been offered

    cdef DeadEndTest dead_ends
    cdef Visited visited
    cdef Arrival* arrivals  # by node
    cdef NodeId capacity  # of `arrivals`
    cdef list at_this_cost, at_the_next  # the candidates, by deals left
    cdef Candidates staying, moved, dealt  # where a move home, another move and a deal lead
    cdef int cost, deals_left, room  # `room` is how many more may be expanded with these two
    cdef Arrival win

    def __init__(self, layout, shortcuts, weights, int width, list known):
        self.setup, self.shortcuts, self.weights = Setup(layout), shortcuts, weights
        self.width, self.known, self.visited = width, known, Visited()
        self.dead_ends = DeadEndTest(self.setup)
        self.known_cost = sum(card != DEAL and target != HOME for card, target in known)
        self.along.board = self.setup.start
        self.at_this_cost = [Candidates() for _ in range(MOST_DEALS + 1)]
        self.at_the_next = [Candidates() for _ in range(MOST_DEALS + 1)]
        self.cost, self.deals_left = -1, 0

    def __dealloc__(self):
        free(self.arrivals)

    def run(self, int work):
        """Expands up to so many positions, and says whether there is more to do."""
        cdef Arrival* arrival
        while work > 0 and self.cost < self.known_cost:
            if not self.room:
                self.turn_to_the_next_candidates()
            with nogil:
                while work > 0 and self.room:
                    work -= 1
                    arrival = self.staying.take_the_best()
                    if arrival == NULL:
                        self.room = 0
                    elif self.is_worth_a_node(arrival):
                        self.room -= 1
                        self.expand(self.visited.count)
        return work == 0

    def solution(self):
        """The cheaper win that was found, or else the known one."""
        cdef Arrival* arrival = &self.win
        cdef Board board
        cdef Stride stride
        if not is_won(&arrival.board):
            return self.known
        line = []
        while arrival.parent != NO_NODE:
            self.stride(&self.arrivals[arrival.parent].board, arrival.move, &board, &stride)
            line[:0] = moves_of(&stride)
            arrival = &self.arrivals[arrival.parent]
        return shortened(self.setup, self.known[:arrival.known_moves] + line)

    cdef int turn_to_the_next_candidates(self) except -1:
        if self.staying is not None:
            self.staying.clear()
        if self.deals_left:
            self.deals_left -= 1
        else:
            self.cost, self.deals_left = self.cost + 1, MOST_DEALS
            self.at_this_cost, self.at_the_next = self.at_the_next, self.at_this_cost
            self.offer_the_known_positions()
        self.staying = self.at_this_cost[self.deals_left]
        self.moved = self.at_the_next[self.deals_left]
        self.dealt = self.at_this_cost[max(0, self.deals_left - 1)]
        self.room = self.width
        return 0

    cdef int offer_the_known_positions(self) except -1:
        """Those of this cost come first, so the search never loses sight of a win."""
        cdef Board* board = &self.along.board
        cdef Move move
        cdef int card, target
        for card, target in self.known[self.along.known_moves:]:
            (<Candidates>self.at_this_cost[board.deals_left]).add(&self.along, 0)
            move = move_of(card, source_of(self.setup, board, card), target)
            make(self.setup, board, move)
            self.along.known_moves += 1
            if goes_to_a_column(move):
                break
        return 0

    cdef int is_worth_a_node(self, Arrival* arrival) except -1 nogil:
        """Stores it unless it has been met, as then it was at no higher cost."""
        cdef Board in_order = arrival.board
        sort_alike_columns(&self.shortcuts, &in_order)
        cdef Key key = key_of(&in_order)
        cdef uint32_t* slot = slot_for(self.visited, &key)
        if node_in(self.visited, slot):
            return False
        cdef NodeId node = self.visited.add(slot, &key, arrival.parent)
        if node >= self.capacity:
            self.arrivals = <Arrival*>resized(self.arrivals, 2ULL * node * sizeof(Arrival))
            self.capacity = 2 * node
        self.arrivals[node] = arrival[0]
        # The test is dear. Where any card fills a space, it pays only after a deal.
        cdef bint is_risky = arrival.move.card == DEAL or self.setup.fills_space != whole_deck()
        if is_risky and in_order.deals_left <= self.shortcuts.dead_ends:
            return not self.dead_ends.is_dead_end(&in_order)
        return True

    cdef int expand(self, NodeId node) except -1 nogil:
        cdef Board* board = &self.arrivals[node].board
        cdef Surface surface
        cdef Move moves[MOST_MOVES]
        cdef Move move
        find_surface(self.setup, board, &surface)
        cdef Cards staying = riders_that_stay(self.setup, &self.shortcuts, board)
        cdef int count = list_card_moves(self.setup, board, &surface, staying, moves)
        for move in moves[:count]:
            if move.target == HOME:
                self.follow(node, move, self.staying)
            elif not only_renumbers(self.setup, &self.shortcuts, board, &surface, move):
                self.follow(node, move, self.moved)
        if may_deal(self.setup, board):
            self.follow(node, the_deal(), self.dealt)
        return 0

    cdef inline int follow(self, NodeId node, Move move, Candidates candidates) except -1 nogil:
        cdef Arrival arrival
        cdef Stride stride
        cdef int column, must_move = 0
        arrival.move, arrival.parent, arrival.known_moves = move, node, 0
        self.stride(&self.arrivals[node].board, move, &arrival.board, &stride)
        for column in range(COLUMNS):
            must_move += pile_at(self.setup, &arrival.board, column).must_move
        if self.cost + goes_to_a_column(move) + must_move >= self.known_cost:
            return 0
        if is_won(&arrival.board):
            self.win, self.known_cost = arrival, self.cost + goes_to_a_column(move)
            return 0
        cdef int* weights = self.weights[arrival.board.deals_left > 0]
        cdef int points = score(self.setup, &arrival.board, weights)
        return candidates.add(&arrival, points + weights[<int>MUST_MOVE] * must_move)

    cdef inline int stride(
        self, Board* board, Move move, Board* after, Stride* stride
    ) except -1 nogil:
        cdef Choice choice
        choice.board, choice.split, choice.move = board[0], no_split(), move
        return take_stride(self.setup, &self.shortcuts, &choice, after, stride)
