"""The search itself. `easthaven.solver.search` is its face."""

cimport cython
from libc.stdint cimport uint32_t

from easthaven.solver.kernel.board cimport (
    DEAL, HOME, MOST_DEALS, Board, Move, Setup, deal_is_blocked, goes_to_a_column, is_won, the_deal,
)
from easthaven.solver.kernel.cardsets cimport Cards
from easthaven.solver.kernel.choices cimport Choices
from easthaven.solver.kernel.dead_ends cimport DeadEndTest
from easthaven.solver.kernel.frontier cimport Frontier
from easthaven.solver.kernel.jams cimport JamTest
from easthaven.solver.kernel.novelty cimport Novelty
from easthaven.solver.kernel.piles cimport ONE_CARD
from easthaven.solver.kernel.pruning cimport Shortcuts, sort_alike_columns
from easthaven.solver.kernel.retracing cimport retraced
from easthaven.solver.kernel.score cimport EARLY_MOVE, FEATURES, score
from easthaven.solver.kernel.shortening cimport shortened
from easthaven.solver.kernel.strides cimport (
    Choice, Stride, can_be_undone, could_follow_the_deal, starts_with_a_split, take_opening,
    take_stride,
)
from easthaven.solver.kernel.visited cimport (
    NO_NODE, Key, NodeId, Visited, is_marked, key_at, key_of, mark, node_in, prefetch, slot_for,
    unpack,
)
from easthaven.solver.kernel.witness cimport Witness, seen


cpdef enum Outcome:
    SEARCHING
    WON
    EXHAUSTED
    OUT_OF_BUDGET

# Until it has so many nodes a search is young, and looks for a short win. Then any will do.
cdef enum:
    YOUTH = 10_000
    SHORT_YOUTH = 2500  # where groups move and any card fills a space, old wins are short too

# The dead-end test is dear, and a search may never look at a node again. So each kind of move
# has a credit, and is tested while that is not negative. Each new position adds 1.
cdef enum:
    REWARD = 100
    CHARGE = 16
    CHARGE_AFTER_DEAL = 4
    MOST_CREDIT = 1000

cdef enum:
    TO_A_COLUMN
    DEALING
    GOING_HOME
    KINDS_OF_MOVE

cdef enum:
    CHILDREN_AT_ONCE = 16

# Why a node must be taken up again. These are bits.
cdef enum:
    SKIMMED = 1
    BLOCKED = 2

# The end of a stride, before it is looked for among the nodes.
cdef struct Child:
    Board board
    Key key
    Move move  # the one that was chosen
    bint may_be_dead
    bint needs_no_deal  # as the search makes that before the stride


@cython.final
cdef class Search:
    cdef Setup setup
    cdef Shortcuts shortcuts
    cdef int weights[2][<int>FEATURES]  # with the stock gone, and before
    cdef NodeId budget
    cdef NodeId youth
    cdef Witness witness  # None unless in the checking mode

    cdef Choices choices
    cdef DeadEndTest dead_ends
    cdef JamTest jams
    cdef Novelty novelty
    cdef Visited visited  # a node is marked if its deal is left out, as made sooner
    cdef Frontier frontier
    cdef bint skims  # whether an old search passes over boards that resemble earlier ones
    cdef NodeId skimmed  # starts the list of the nodes from which it has passed over one
    cdef NodeId blocked  # starts the list of the nodes whose blocked deal has been put off
    cdef int test_credit[MOST_DEALS + 1][<int>KINDS_OF_MOVE]  # by deals left
    cdef int cost_so_far  # in a young search, of the moves to the node that is being expanded

    cdef Outcome outcome
    cdef NodeId last  # the node from which the game was won
    cdef readonly bint dealt_freely  # whether a blocked deal has been made all the same
    cdef readonly Cards ever_home  # in any position that was reached

    def __init__(self, layout, shortcuts, weights, NodeId budget, claims=None):
        """`claims` turns the checking mode on; see `witness.pxd`."""
        cdef Child first
        cdef Stride opening
        self.setup = Setup(layout)
        self.shortcuts, self.weights, self.budget = shortcuts, weights, budget
        self.youth = YOUTH if layout.kings_only or layout.grouping == ONE_CARD else SHORT_YOUTH
        self.skims = layout.grouping == ONE_CARD and not layout.kings_only
        self.witness = None if claims is None else Witness(self.setup, claims)
        self.choices = Choices(self.setup, shortcuts, self.witness)
        self.dead_ends, self.jams = DeadEndTest(self.setup), JamTest(self.setup)
        self.novelty, self.visited = Novelty(), Visited()
        self.frontier = Frontier(self.visited)
        take_opening(self.setup, &self.shortcuts, &first.board, &opening)
        first.move, first.may_be_dead, first.needs_no_deal = the_deal(), False, False
        self.settle(&first, &self.setup.start, &opening)
        self.visit(&first, NO_NODE)

    @property
    def positions(self):
        return self.visited.count

    def boards(self):
        """For tests. Yields every node's board, as a witness sees it."""
        cdef Board board
        cdef NodeId node
        for node in range(1, self.visited.count + 1):
            unpack(self.setup, key_at(self.visited, node), &board)
            yield seen(self.setup, &board)

    def run(self, long long work):
        """Goes on for so many expansions and rehearsals. Where it pauses makes no difference."""
        cdef NodeId node
        with nogil:
            work += self.jams.rehearsals
            while work > self.jams.rehearsals and self.outcome == SEARCHING:
                work -= 1
                node = self.frontier.take()
                if node:
                    self.expand(node)
                elif self.skimmed:
                    self.skims = False
                    self.expand(self.pop(&self.skimmed))
                elif self.blocked:
                    self.deal_freely()
                else:
                    self.outcome = EXHAUSTED
        return self.outcome

    def solution(self):
        """The winning moves as (card, target). After `dealt_freely` they may not be legal."""
        line, takes_a_blocked_deal = retraced(self.choices, self.visited, self.last)
        self.dealt_freely |= takes_a_blocked_deal
        return shortened(self.setup, line)

    cdef int expand(self, NodeId node) except -1 nogil:
        cdef Board board
        unpack(self.setup, key_at(self.visited, node), &board)
        if self.is_jammed(&board):
            return 0
        if self.is_young():
            self.cost_so_far = max(0, self.frontier.last_cost - self.score_of(&board))
        self.choices.find(&board, True, not is_marked(self.visited, node))
        cdef int left = self.follow_the_choices(node)
        if left & SKIMMED:
            self.push(&self.skimmed, node)
        elif left & BLOCKED and board.deals_left <= self.shortcuts.free_deals:
            self.push(&self.blocked, node)
        return 0

    cdef int deal_freely(self) except -1 nogil:
        cdef Board board
        cdef NodeId node = self.pop(&self.blocked)
        self.dealt_freely, self.skims = True, False
        unpack(self.setup, key_at(self.visited, node), &board)
        self.choices.find(&board, False, True)
        return self.follow_the_choices(node)

    cdef inline void push(self, NodeId* first, NodeId node) noexcept nogil:
        self.visited.nodes[node].next_waiting = first[0]
        first[0] = node

    cdef inline NodeId pop(self, NodeId* first) noexcept nogil:
        cdef NodeId node = first[0]
        first[0] = self.visited.nodes[node].next_waiting
        return node

    cdef int follow_the_choices(self, NodeId parent) except -1 nogil:
        """Says why it left any for later. Several strides' slots are fetched side by side."""
        cdef Child children[<int>CHILDREN_AT_ONCE]
        cdef int taken = 0, left = 0, count, index
        while taken < self.choices.count:
            count = 0
            while taken < self.choices.count and count < CHILDREN_AT_ONCE:
                if self.is_blocked(&self.choices.at[taken]):
                    left |= BLOCKED
                else:
                    self.take(&self.choices.at[taken], &children[count])
                    count += 1
                taken += 1
            for index in range(count):
                if self.outcome == SEARCHING:
                    left |= self.visit(&children[index], parent)
        return left

    cdef inline bint is_blocked(self, Choice* choice) noexcept nogil:
        """A split leaves no space, and so nothing to block a deal where that shortcut is used."""
        if choice.move.card != DEAL or self.dealt_freely or starts_with_a_split(choice):
            return False
        return deal_is_blocked(self.setup, &choice.board)

    cdef inline int take(self, Choice* choice, Child* child) except -1 nogil:
        cdef Stride stride
        take_stride(self.setup, &self.shortcuts, choice, &child.board, &stride)
        child.move, child.may_be_dead = choice.move, not can_be_undone(self.setup, choice, &stride)
        child.needs_no_deal = could_follow_the_deal(
            self.setup, &self.shortcuts, choice, &stride, &child.board
        )
        if child.needs_no_deal and self.witness is not None:
            self.witness.left_out_deal(&choice.board, &stride)
        return self.settle(child, &choice.board, &stride)

    cdef inline int settle(self, Child* child, Board* before, Stride* stride) except -1 nogil:
        sort_alike_columns(&self.shortcuts, &child.board)
        child.key = key_of(&child.board)
        prefetch(self.visited, &child.key)
        if self.witness is not None:
            self.witness.made_stride(before, stride, &child.board)
        return 0

    cdef inline int visit(self, Child* child, NodeId parent) except -1 nogil:
        """Gives SKIMMED or 0."""
        cdef Board* board = &child.board
        self.ever_home |= board.home
        if is_won(board):
            self.outcome, self.last = WON, parent
            return 0
        cdef uint32_t* slot = slot_for(self.visited, &child.key)
        if node_in(self.visited, slot):
            return 0
        if self.skims and not self.is_young() and self.novelty.has_met_its_like(self.setup, board):
            return SKIMMED
        if child.may_be_dead and self.is_hopeless(board, child.move):
            if self.witness is not None:
                self.witness.dropped_dead_end(board, self.dead_ends.might_go_home)
            return 0
        if self.visited.count == self.budget:
            self.outcome = OUT_OF_BUDGET
            return 0
        cdef NodeId node = self.visited.add(slot, &child.key, parent)
        if child.needs_no_deal:
            mark(self.visited, node)
        return self.enqueue(node, board, child.move)

    cdef inline int enqueue(self, NodeId node, Board* board, Move move) except -1 nogil:
        cdef int cost = self.score_of(board)
        if self.is_young():
            cost += self.cost_so_far
            if goes_to_a_column(move):
                cost += self.weights_at(board)[<int>EARLY_MOVE]
            # A stage keeps its turn while it gains, so the next one starts from a good position.
            if move.card != DEAL and cost < self.frontier.last_cost:
                self.frontier.repeats_turn = True
        else:
            cost += self.novelty.charge_for(self.setup, board)
        self.frontier.add(node, board.deals_left, cost)
        return 0

    cdef inline bint is_young(self) noexcept nogil:
        return self.visited.count < self.youth

    cdef inline int* weights_at(self, Board* board) noexcept nogil:
        return self.weights[board.deals_left > 0]

    cdef inline int score_of(self, Board* board) noexcept nogil:
        return score(self.setup, board, self.weights_at(board))

    cdef bint is_hopeless(self, Board* board, Move move) noexcept nogil:
        cdef int* credit = &self.test_credit[board.deals_left][kind_of(move)]
        if board.deals_left > self.shortcuts.dead_ends:
            return False
        credit[0] += 1
        if credit[0] < 0:
            return False
        cdef bint dead = self.dead_ends.is_dead_end(board)
        cdef int charge = CHARGE_AFTER_DEAL if move.card == DEAL else CHARGE
        credit[0] = min(credit[0] + (REWARD if dead else -charge), MOST_CREDIT)
        return dead

    cdef int is_jammed(self, Board* board) except -1 nogil:
        """This test is dearer still, so it waits until a node's turn has come."""
        if board.deals_left > self.shortcuts.jams:
            return False
        cdef bint jammed = self.jams.is_jammed(board, self.visited.count)
        if jammed and self.witness is not None:
            self.witness.dropped_jam(board, self.jams.might_go_home)
        return jammed


cdef inline int kind_of(Move move) noexcept nogil:
    if move.card == DEAL:
        return DEALING
    return GOING_HOME if move.target == HOME else TO_A_COLUMN
