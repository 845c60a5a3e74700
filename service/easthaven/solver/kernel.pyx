"""The compiled best-first search. `search.py` is its face."""

from libc.stdint cimport uint32_t
from libc.stdlib cimport free

from easthaven.solver.board cimport *
from easthaven.solver.dead_ends cimport is_dead_end
from easthaven.solver.memory cimport resized
from easthaven.solver.piles cimport *
from easthaven.solver.progress cimport makes_no_progress
from easthaven.solver.pruning cimport *
from easthaven.solver.score cimport EARLY_MOVE, FEATURES, LATE_MOVE, SCORES, score
from easthaven.solver.shorten cimport Editor, shorten
from easthaven.solver.visited cimport *

cpdef enum Outcome:
    SEARCHING
    WON
    EXHAUSTED
    OUT_OF_BUDGET

cdef enum:
    MOST_FORCED = 54  # one move, and every card home after it
    DEAL_MADE_SOONER = 1 << 30  # a spare bit of `Node.parent`
    EARLY_POSITIONS = 4000  # until then a search can afford to look for a short win

# The dead-end test is made while its credit is not negative. Each new position adds 1.
cdef enum:
    REWARD = 100
    CHARGE = 16
    CHARGE_AFTER_DEAL = 4
    MOST_CREDIT = 1000


cdef class Search:
    cdef Game game
    cdef Board start
    cdef Shortcuts shortcuts
    cdef int weights[2][<int>FEATURES]  # with the stock gone, and before
    cdef Visited visited
    cdef Frontier frontier
    cdef Editor editor
    cdef NodeId budget
    cdef NodeId blocked  # a list of the positions whose deal has been put off
    cdef NodeId last  # the position from which the game was won
    cdef int test_credit[MOST_DEALS + 1][3]
    cdef int spent  # the part of the expanded node's cost that is for the moves to it
    cdef Outcome outcome
    cdef readonly bint dealt_freely  # whether a blocked deal has been made all the same

    def __init__(self, layout, shortcuts, weights, NodeId budget):
        cdef Move forced[MOST_FORCED]
        load(&self.game, &self.start, layout)
        self.shortcuts, self.weights, self.budget = shortcuts, weights, budget
        start_visited(&self.visited)
        start_frontier(&self.frontier)
        cdef Board board = self.start
        force_home(&self.game, &self.shortcuts, &board, forced)
        self.visit(&board, 0, move_of(DEAL, 0, 0))

    def __dealloc__(self):
        free_visited(&self.visited)
        free(self.game.piles.at)
        free(self.editor.line.moves)
        free(self.editor.draft)

    @property
    def positions(self):
        return self.visited.count

    def run(self, int steps):
        """Goes on for so many expansions. Where the slices fall makes no difference."""
        cdef NodeId node
        with nogil:
            while steps and self.outcome == SEARCHING:
                steps -= 1
                node = dequeue(&self.frontier, self.visited.nodes)
                if node:
                    self.expand(node)
                elif self.blocked:
                    self.deal_freely()
                else:
                    self.outcome = EXHAUSTED
        return self.outcome

    cdef int expand(self, NodeId node) except -1 nogil:
        cdef Board board
        cdef Surface surface
        cdef Move moves[MOST_MOVES]
        cdef int index
        unpack(&self.game, self.visited.nodes[node].key, &board)
        self.spent = max(0, self.frontier.last_score - self.score(&board))
        survey(&self.game, &board, &surface)
        for index in range(list_card_moves(&self.game, &board, &surface, moves)):
            if not is_needless(&self.game, &self.shortcuts, &board, &surface, moves[index]):
                self.follow(node, board, moves[index])
        if board.deals_left and not self.visited.nodes[node].parent & DEAL_MADE_SOONER:
            if self.dealt_freely or not deal_is_blocked(&self.game, &board):
                self.follow(node, board, move_of(DEAL, 0, 0))
            elif board.deals_left <= self.shortcuts.free_deals:
                self.visited.nodes[node].next_waiting = self.blocked
                self.blocked = node
        return 0

    cdef int deal_freely(self) except -1 nogil:
        cdef Board board
        cdef NodeId node = self.blocked
        self.blocked = self.visited.nodes[node].next_waiting
        self.dealt_freely = True
        unpack(&self.game, self.visited.nodes[node].key, &board)
        return self.follow(node, board, move_of(DEAL, 0, 0))

    cdef bint can_follow_the_deal(self, Board* before, Move* made, int count) noexcept nogil:
        """Whether the deal could come first. A card may pass through a column and leave no trace."""
        if before.deals_left > self.shortcuts.early_last_deal or made[0].card == DEAL:
            return False
        for move in made[:count]:
            if move.source < LAST_DEAL_SIZE or move.target < LAST_DEAL_SIZE:
                return False
        return may_deal(&self.game, before)

    cdef int follow(self, NodeId node, Board before, Move move) except -1 nogil:
        cdef Move made[MOST_FORCED]
        cdef Board board = before
        cdef NodeId known = self.visited.count
        if self.outcome != SEARCHING:
            return 0
        cdef int count = advance(&self.game, &self.shortcuts, &board, move, made)
        self.visit(&board, node, move)
        if self.visited.count > known and self.can_follow_the_deal(&before, made, count):
            self.visited.nodes[self.visited.count].parent |= DEAL_MADE_SOONER
        return 0

    cdef int visit(self, Board* board, NodeId parent, Move move) except -1 nogil:
        if is_won(board):
            self.outcome, self.last = WON, parent
            return 0
        sort_alike_columns(&self.shortcuts, board)
        cdef Key key = key_of(board)
        cdef uint32_t* slot = free_slot(&self.visited, key)
        if slot == NULL or parent and self.is_hopeless(board, move):
            return 0
        if self.visited.count == self.budget:
            self.outcome = OUT_OF_BUDGET
            return 0
        cdef NodeId node = add_node(&self.visited, slot, key, parent)
        cdef int cost = self.spent + self.score(board)
        if move.card != DEAL and move.target != HOME:
            cost += self.weights[board.deals_left > 0][
                <int>(EARLY_MOVE if node < EARLY_POSITIONS else LATE_MOVE)
            ]
        enqueue(&self.frontier, self.visited.nodes, node, board.deals_left, min(cost, SCORES - 1))
        return 0

    cdef int score(self, Board* board) noexcept nogil:
        return score(&self.game, board, self.weights[board.deals_left > 0])

    cdef bint is_hopeless(self, Board* board, Move move) noexcept nogil:
        """The test is dear, so it is seldom made after a kind of move where it seldom succeeds."""
        cdef bint dealt = move.card == DEAL
        cdef int* credit = &self.test_credit[board.deals_left][dealt + 2 * (move.target == HOME)]
        if board.deals_left > self.shortcuts.dead_ends:
            return False
        credit[0] += 1
        if credit[0] < 0:
            return False
        cdef bint dead = is_dead_end(&self.game, board)
        credit[0] += REWARD if dead else -(CHARGE_AFTER_DEAL if dealt else CHARGE)
        credit[0] = min(credit[0], MOST_CREDIT)
        return dead

    def solution(self):
        """The winning moves as (card, target). After `dealt_freely` they may not be legal."""
        cdef Board board = self.start
        cdef NodeId node = self.last
        path = [0]
        while node:
            path.append(node)
            node = self.visited.nodes[node].parent & ~DEAL_MADE_SOONER
        cdef size_t room = len(path) * MOST_FORCED * sizeof(Move)
        self.editor.game = &self.game
        self.editor.line.moves = <Move*>resized(self.editor.line.moves, room)
        self.editor.draft = <Move*>resized(self.editor.draft, room)
        cdef Move* moves = self.editor.line.moves
        cdef int length = force_home(&self.game, &self.shortcuts, &board, moves)
        for node in reversed(path[:-1]):
            length += self.step_to(node, &board, moves + length)
        self.editor.line.length = length
        shorten(&self.editor, &self.start)
        return [(move.card, move.target) for move in moves[:self.editor.line.length]]

    cdef int step_to(self, NodeId node, Board* board, Move* made) except -1:
        """Finds again the move that leads to a node, or with 0 to the win: nodes keep no moves."""
        cdef Surface surface
        cdef Move moves[MOST_MOVES]
        cdef Board after, in_order
        cdef Key* wanted
        cdef int index, length
        survey(&self.game, board, &surface)
        cdef int count = list_card_moves(&self.game, board, &surface, moves)
        moves[count] = move_of(DEAL, 0, 0)
        for index in range(count + (board.deals_left > 0)):
            if index < count and is_needless(
                &self.game, &self.shortcuts, board, &surface, moves[index]
            ):
                continue
            after = board[0]
            length = advance(&self.game, &self.shortcuts, &after, moves[index], made)
            in_order = after
            sort_alike_columns(&self.shortcuts, &in_order)
            wanted = &self.visited.nodes[node].key
            if same_key(key_of(&in_order), wanted[0]) if node else is_won(&after):
                board[0] = after
                return length
        raise RuntimeError("the search lost the way to its own win")


cdef class Loaded:
    """A table that owns its memory."""

    cdef Game game
    cdef Board board
    cdef Visited visited

    def __init__(self, layout):
        load(&self.game, &self.board, layout)

    def __dealloc__(self):
        free_visited(&self.visited)
        free(self.game.piles.at)


def proves_stuck(layout, Shortcuts shortcuts, int most_home, NodeId limit):
    cdef Loaded table = Loaded(layout)
    cdef bint stuck
    with nogil:
        stuck = makes_no_progress(
            &table.game, &shortcuts, &table.visited, table.board, most_home, limit
        )
    return stuck


def proves_dead(layout):
    """The dead-end test by itself, to be checked against tables that are known to be winnable."""
    cdef Loaded table = Loaded(layout)
    return is_dead_end(&table.game, &table.board)


def count_lines(layout, int depth):
    """How many sequences of legal moves have this length: the check on the move generator."""
    cdef Loaded table = Loaded(layout)
    return lines_from(&table.game, &table.board, depth)


cdef long long lines_from(Game* game, Board* board, int depth) except -1:
    cdef Surface surface
    cdef Move moves[MOST_MOVES]
    cdef Board after
    cdef long long total = 0
    if not depth:
        return 1
    survey(game, board, &surface)
    cdef int count = list_card_moves(game, board, &surface, moves)
    moves[count] = move_of(DEAL, 0, 0)
    for move in moves[:count + may_deal(game, board)]:
        after = board[0]
        make(game, &after, move)
        total += lines_from(game, &after, depth - 1)
    return total
