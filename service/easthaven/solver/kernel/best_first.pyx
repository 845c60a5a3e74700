"""The search itself. `easthaven.solver.search` is its face."""

cimport cython
from libc.stdint cimport uint32_t

from easthaven.solver.kernel.board cimport (
    DEAL, HOME, MOST_DEALS, MOST_MOVES, Board, Move, Setup, Surface, deal_is_blocked, find_surface,
    goes_to_a_column, is_won, list_card_moves, the_deal,
)
from easthaven.solver.kernel.cardsets cimport Cards
from easthaven.solver.kernel.dead_ends cimport is_dead_end
from easthaven.solver.kernel.frontier cimport Frontier
from easthaven.solver.kernel.pruning cimport (
    Shortcuts, Step, could_follow_the_deal, force_home, is_needless, moves_of, sort_alike_columns,
    take_step,
)
from easthaven.solver.kernel.score cimport EARLY_MOVE, FEATURES, LATE_MOVE, score
from easthaven.solver.kernel.shortening cimport shortened
from easthaven.solver.kernel.visited cimport (
    NO_NODE, Key, NodeId, Visited, is_marked, key_of, mark, node_in, parent_of, same_key, slot_for,
    unpack,
)
from easthaven.solver.kernel.witness cimport Witness

cpdef enum Outcome:
    SEARCHING
    WON
    EXHAUSTED
    OUT_OF_BUDGET

cdef enum:
    EARLY_POSITIONS = 4000  # until then a search can afford to look for a short win

# The dead-end test is dear, so each kind of move has a credit, and is tested while that is not
# negative. Each new position adds 1.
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


@cython.final
cdef class Search:
    cdef Setup setup
    cdef Shortcuts shortcuts
    cdef int weights[2][<int>FEATURES]  # with the stock gone, and before
    cdef NodeId budget
    cdef Witness witness  # None unless in the checking mode

    cdef Visited visited  # a node is marked if its deal is left out, as made sooner
    cdef Frontier frontier
    cdef NodeId blocked  # starts the list of the nodes whose blocked deal has been put off
    cdef int test_credit[MOST_DEALS + 1][<int>KINDS_OF_MOVE]  # by deals left
    cdef int cost_so_far  # of the moves to the node that is being expanded

    cdef Outcome outcome
    cdef NodeId last  # the node from which the game was won
    cdef readonly bint dealt_freely  # whether a blocked deal has been made all the same
    cdef readonly Cards ever_home  # in any position that was reached

    def __init__(self, layout, shortcuts, weights, NodeId budget, claims=None):
        """`claims` turns the checking mode on; see `witness.pxd`."""
        cdef Step opening
        self.setup = Setup(layout)
        self.shortcuts, self.weights, self.budget = shortcuts, weights, budget
        self.witness = None if claims is None else Witness(self.setup, claims)
        self.visited = Visited()
        self.frontier = Frontier(self.visited)
        cdef Board board = self.first_board(&opening)
        sort_alike_columns(&self.shortcuts, &board)
        if self.witness is not None:
            self.witness.stepped(&self.setup.start, &opening, &board)
        self.visit(&board, NO_NODE, the_deal())

    @property
    def positions(self):
        return self.visited.count

    def run(self, int expansions):
        """Goes on for so many. Where the slices fall makes no difference."""
        cdef NodeId node
        with nogil:
            while expansions and self.outcome == SEARCHING:
                expansions -= 1
                node = self.frontier.take()
                if node:
                    self.expand(node)
                elif self.blocked:
                    self.deal_freely()
                else:
                    self.outcome = EXHAUSTED
        return self.outcome

    cdef Board first_board(self, Step* opening) noexcept:
        cdef Board board = self.setup.start
        opening.length = 0
        force_home(self.setup, &self.shortcuts, &board, opening)
        return board

    cdef int expand(self, NodeId node) except -1 nogil:
        cdef Board board
        cdef Surface surface
        cdef Move moves[MOST_MOVES]
        cdef int index
        unpack(self.setup, &self.visited.nodes[node].key, &board)
        self.cost_so_far = max(0, self.frontier.last_cost - self.score_of(&board))
        find_surface(self.setup, &board, &surface)
        for index in range(list_card_moves(self.setup, &board, &surface, moves)):
            if not is_needless(self.setup, &self.shortcuts, &board, &surface, moves[index]):
                self.follow(node, &board, moves[index])
            elif self.witness is not None:
                self.witness.left_out_move(&board, moves[index])
        if board.deals_left and not is_marked(self.visited, node):
            if self.dealt_freely or not deal_is_blocked(self.setup, &board):
                self.follow(node, &board, the_deal())
            elif board.deals_left <= self.shortcuts.free_deals:
                self.visited.nodes[node].next_waiting = self.blocked
                self.blocked = node
        return 0

    cdef int deal_freely(self) except -1 nogil:
        cdef Board board
        cdef NodeId node = self.blocked
        self.blocked = self.visited.nodes[node].next_waiting
        self.dealt_freely = True
        unpack(self.setup, &self.visited.nodes[node].key, &board)
        return self.follow(node, &board, the_deal())

    cdef int follow(self, NodeId parent, Board* before, Move move) except -1 nogil:
        cdef Step step
        cdef Board board = before[0]
        if self.outcome != SEARCHING:
            return 0
        take_step(self.setup, &self.shortcuts, &board, move, &step)
        sort_alike_columns(&self.shortcuts, &board)
        if self.witness is not None:
            self.witness.stepped(before, &step, &board)
        cdef NodeId node = self.visit(&board, parent, move)
        if node and could_follow_the_deal(self.setup, &self.shortcuts, before, &step):
            mark(self.visited, node)
            if self.witness is not None:
                self.witness.left_out_deal(before, &step)
        return 0

    cdef int visit(self, Board* board, NodeId parent, Move move) except -1 nogil:
        """Returns the board's new node, or NO_NODE if it gets none."""
        self.ever_home |= board.home
        if is_won(board):
            self.outcome, self.last = WON, parent
            return NO_NODE
        cdef Key key = key_of(board)
        cdef uint32_t* slot = slot_for(self.visited, &key)
        if node_in(self.visited, slot):
            return NO_NODE
        if parent and self.is_hopeless(board, move):
            if self.witness is not None:
                self.witness.dropped_dead_end(board)
            return NO_NODE
        if self.visited.count == self.budget:
            self.outcome = OUT_OF_BUDGET
            return NO_NODE
        cdef NodeId node = self.visited.add(slot, &key, parent)
        cdef int cost = self.cost_so_far + self.score_of(board)
        if goes_to_a_column(move):
            cost += self.weights_at(board)[
                <int>(EARLY_MOVE if node < EARLY_POSITIONS else LATE_MOVE)
            ]
        self.frontier.add(node, board.deals_left, cost)
        return node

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
        cdef bint dead = is_dead_end(self.setup, board)
        cdef int charge = CHARGE_AFTER_DEAL if move.card == DEAL else CHARGE
        credit[0] = min(credit[0] + (REWARD if dead else -charge), MOST_CREDIT)
        return dead

    def solution(self):
        """The winning moves as (card, target). After `dealt_freely` they may not be legal."""
        cdef Step step
        cdef Board board = self.first_board(&step)
        cdef NodeId node = self.last
        path = [NO_NODE]
        while node:
            path.append(node)
            node = parent_of(self.visited, node)
        line = moves_of(&step)
        for node in reversed(path[:-1]):
            self.step_to(node, &board, &step)
            line += moves_of(&step)
        return shortened(self.setup, line)

    cdef int step_to(self, NodeId node, Board* board, Step* step) except -1:
        """Finds again the step to a node, or with NO_NODE to the win: nodes keep no moves."""
        cdef Surface surface
        cdef Move moves[MOST_MOVES]
        cdef Move move
        cdef Board after
        find_surface(self.setup, board, &surface)
        cdef int count = list_card_moves(self.setup, board, &surface, moves)
        moves[count] = the_deal()
        for move in moves[:count + (board.deals_left > 0)]:
            if move.card != DEAL:
                if is_needless(self.setup, &self.shortcuts, board, &surface, move):
                    continue
            after = board[0]
            take_step(self.setup, &self.shortcuts, &after, move, step)
            if self.is_at(node, after):
                board[0] = after
                return 0
        raise RuntimeError("the search lost the way to its own win")

    cdef bint is_at(self, NodeId node, Board board) noexcept:
        if node == NO_NODE:
            return is_won(&board)
        sort_alike_columns(&self.shortcuts, &board)
        cdef Key key = key_of(&board)
        return same_key(&key, &self.visited.nodes[node].key)


cdef inline int kind_of(Move move) noexcept nogil:
    if move.card == DEAL:
        return DEALING
    return GOING_HOME if move.target == HOME else TO_A_COLUMN
