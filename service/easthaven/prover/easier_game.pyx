"""The checker's search, made quick. `checker.py` defines the game, in the same words.

The two visit the same positions. This one shares the solver's moves and order, and no shortcut.
"""

cimport cython
from libc.stdint cimport uint32_t, uint64_t
from libc.stdlib cimport free

from easthaven.solver.kernel.board cimport (
    COLUMNS, HOME, LAST_DEAL_SIZE, MOST_DEALS, Board, Move, Setup, Surface, deal_is_blocked,
    find_surface, goes_to_a_column, is_won, make, move_of, pile_at, sort_columns_from, the_deal,
)
from easthaven.solver.kernel.cardsets cimport (
    FIRST_KING, Cards, all_higher, all_lower, children, has, lowest_ranks, only, parents,
    pop_lowest, whole_deck, whole_pairs, with_twins,
)
from easthaven.solver.kernel.frontier cimport Frontier
from easthaven.solver.kernel.memory cimport resized
from easthaven.solver.kernel.piles cimport RUNS, Pile
from easthaven.solver.kernel.score cimport FEATURES, LATE_MOVE, score
from easthaven.solver.kernel.shortening cimport shortened
from easthaven.solver.kernel.visited cimport (
    NO_NODE, Key, NodeId, Visited, key_of, node_in, parent_of, slot_for,
)

cdef struct Position:
    Board board  # its `home` has the cards that are set aside too
    Cards may_return  # the cards at home that are not set aside, if the rules let cards return
    Cards riders
    Cards orphans
    Move move  # that led here

cdef struct Options:
    Surface surface
    Cards movable
    Cards fitting  # the movable cards that have a bare parent
    Cards homeward  # the cards that can go home, or come back from there


@cython.final
cdef class EasierSearch:
    cdef Setup setup
    cdef Cards set_aside[MOST_DEALS + 1]  # the choice, by deals left
    cdef int first_real_stage  # with this many deals left or more, the game is the real one
    cdef int weights[2][<int>FEATURES]  # with the stock gone, and before

    cdef Visited boards  # numbers them, since a whole position would not fit in a key
    cdef Visited visited
    cdef Position* at  # by node
    cdef NodeId capacity  # of `at`
    cdef Frontier frontier
    cdef int cost_so_far  # of the moves to the node that is being expanded
    cdef NodeId winner  # NO_NODE until there is one
    cdef readonly NodeId waiting  # how many positions are still to be expanded

    def __cinit__(self, layout, set_aside, weights):
        cdef Position start
        self.setup, self.weights = Setup(layout), weights
        self.first_real_stage = len(set_aside)
        for deals_left, cards in enumerate(set_aside):
            self.set_aside[deals_left] = cards
        self.boards, self.visited = Visited(), Visited()
        self.frontier = Frontier(self.visited)
        start.board, start.move = self.setup.start, the_deal()
        start.may_return = start.board.home if self.setup.returns else 0
        start.riders = start.orphans = 0
        self.visit(&start, NO_NODE)

    def __dealloc__(self):
        free(self.at)

    @property
    def positions(self):
        return self.visited.count

    @property
    def won(self):
        return self.winner != NO_NODE

    def run(self, NodeId positions):
        """Goes on until it wins, has none waiting, or has visited more than so many in all."""
        with nogil:
            while self.waiting and not self.winner and self.visited.count <= positions:
                self.waiting -= 1
                self.expand(self.frontier.take())

    def solution(self):
        """The winning moves as (card, target), for a search of the real game."""
        cdef NodeId node = self.winner
        line = []
        while parent_of(self.visited, node):
            line.append((self.at[node].move.card, self.at[node].move.target))
            node = parent_of(self.visited, node)
        return shortened(self.setup, line[::-1])

    cdef inline bint is_real(self, Position* at) noexcept nogil:
        return at.board.deals_left >= self.first_real_stage

    cdef inline bint has_riders(self, Position* at) noexcept nogil:
        cdef bint stock_is_gone = at.board.deals_left == 0
        return self.setup.piles.grouping == RUNS and stock_is_gone and not self.is_real(at)

    cdef int expand(self, NodeId node) except -1 nogil:
        cdef Position at = self.at[node]
        cdef Options options
        self.cost_so_far = max(0, self.frontier.last_cost - self.score_of(&at))
        find_options(self.setup, &at, &options)
        cdef Cards cards = options.movable
        while cards:
            self.try_card(node, &at, &options, pop_lowest(&cards))
        cdef bint blocked = self.is_real(&at) and deal_is_blocked(self.setup, &at.board)
        if at.board.deals_left and not blocked:
            at.move = the_deal()
            make(self.setup, &at.board, at.move)
            self.visit(&at, node)
        return 0

    cdef int try_card(self, NodeId node, Position* at, Options* options, int card) except -1 nogil:
        cdef uint64_t targets = options.surface.spaces if has(self.setup.fills_space, card) else 0
        cdef Cards bare_parents = parents(only(card)) & options.surface.tops
        if has(options.homeward & ~at.may_return, card):
            self.go_home(node, at[0], card)
        if not self.has_riders(at):
            while bare_parents:
                targets |= only(options.surface.column_of[pop_lowest(&bare_parents)])
        elif has(options.fitting & ~at.riders, card):
            self.ride(node, at[0], card)
        while targets:
            self.go_to_column(node, at[0], card, pop_lowest(&targets))
        return 0

    cdef int go_home(self, NodeId node, Position at, int card) except -1 nogil:
        take_away(self.setup, &at, only(card))
        at.board.home |= only(card)
        at.may_return |= only(card) if self.setup.returns else 0
        at.move = move_of(card, 0, HOME)
        return self.visit(&at, node)

    cdef int ride(self, NodeId node, Position at, int card) except -1 nogil:
        take_away(self.setup, &at, only(card))
        at.board.home &= ~only(card)
        at.riders |= only(card)
        at.move = move_of(card, 0, 0)
        return self.visit(&at, node)

    cdef int go_to_column(self, NodeId node, Position at, int card, int target) except -1 nogil:
        cdef int source = 0
        while source < COLUMNS and not has(pile_at(self.setup, &at.board, source).movable, card):
            source += 1
        if source == target:
            return 0
        # A rider is in no column, so it is laid down as a card from home would be.
        at.move = move_of(card, source if source < COLUMNS else HOME, target)
        make(self.setup, &at.board, at.move)
        at.riders &= ~only(card)
        at.may_return &= ~only(card)
        return self.visit(&at, node)

    cdef void settle(self, Position* at) noexcept nogil:
        cdef Options options
        cdef Cards left, done_with, chosen, going, gone
        while not self.is_real(at):
            if self.has_riders(at):
                at.riders |= take_away(self.setup, at, seated_in_top_runs(self.setup, &at.board))
            find_options(self.setup, at, &options)
            left = in_play(at) | at.may_return
            done_with = options.homeward & ~still_wanted(left & ~at.orphans, in_play(at))
            chosen = (options.fitting | options.homeward) & self.set_aside[at.board.deals_left]
            going = (options.movable & at.orphans) | chosen | done_with
            if not going:
                at.orphans &= left
                return
            gone = take_away(self.setup, at, going)
            at.board.home |= gone
            at.orphans |= children(gone)

    cdef int visit(self, Position* at, NodeId parent) except -1 nogil:
        if self.winner:
            return 0
        self.settle(at)
        cdef Key key = position_key(at, self.number_of(at.board))
        cdef uint32_t* slot = slot_for(self.visited, &key)
        if node_in(self.visited, slot):
            return 0
        cdef NodeId node = self.visited.add(slot, &key, parent)
        if node >= self.capacity:
            self.at = <Position*>resized(self.at, 4 * <size_t>node * sizeof(Position))
            self.capacity = 4 * node
        self.at[node] = at[0]
        if is_won(&at.board):
            self.winner = node
        cdef int cost = self.cost_so_far + self.score_of(at)
        if goes_to_a_column(at.move):
            cost += self.weights[at.board.deals_left > 0][<int>LATE_MOVE]
        self.frontier.add(node, at.board.deals_left, cost)
        self.waiting += 1
        return 0

    cdef NodeId number_of(self, Board board) except 0 nogil:
        if board.deals_left <= 1:
            sort_columns_from(&board, LAST_DEAL_SIZE if board.deals_left else 0)
        cdef Key key = key_of(&board)
        cdef uint32_t* slot = slot_for(self.boards, &key)
        return node_in(self.boards, slot) or self.boards.add(slot, &key, NO_NODE)

    cdef inline int score_of(self, Position* at) noexcept nogil:
        return score(self.setup, &at.board, self.weights[at.board.deals_left > 0])


cdef inline Key position_key(Position* at, uint64_t board_number) noexcept nogil:
    """No King is a rider or an orphan, so those two sets have bits for the board's number."""
    cdef Key key
    key.words[0] = at.riders | board_number << FIRST_KING
    key.words[1] = at.orphans | (board_number >> (64 - FIRST_KING)) << FIRST_KING
    key.words[2] = at.may_return
    return key


cdef inline Cards in_play(Position* at) noexcept nogil:
    return whole_deck() & ~at.board.home


cdef inline void find_options(Setup setup, Position* at, Options* options) noexcept nogil:
    cdef int column
    find_surface(setup, &at.board, &options.surface)
    cdef Cards seats = options.surface.tops | at.riders, sitting = at.riders & ~at.orphans
    cdef Cards one_seat_and_no_rider = children(seats) & ~with_twins(sitting)
    cdef Cards two_seats_and_not_two_riders = children(whole_pairs(seats)) & ~whole_pairs(sitting)
    cdef Cards has_a_seat = one_seat_and_no_rider | two_seats_and_not_two_riders
    cdef Cards bare = seats & (parents(has_a_seat) | lowest_ranks(1))
    cdef Cards returning = at.may_return & ~all_lower(at.may_return)
    options.homeward = (bare & ~all_higher(in_play(at))) | returning
    options.movable = at.riders | returning
    for column in range(COLUMNS):
        options.movable |= pile_at(setup, &at.board, column).movable
    options.fitting = options.movable & has_a_seat


cdef inline Cards still_wanted(Cards needy, Cards in_play) noexcept nogil:
    """The cards on which a run of needy ones could lie, with one that is not next to go home."""
    cdef Cards wanted = 0, waiting = needy & all_higher(in_play)
    while parents(waiting) != wanted:
        wanted = parents(waiting)
        waiting |= needy & wanted
    return wanted


cdef inline Cards seated_in_top_runs(Setup setup, Board* board) noexcept nogil:
    cdef Cards seated = 0
    cdef int column
    for column in range(COLUMNS):
        seated |= pile_at(setup, board, column).movable & pile_at(setup, board, column).seated
    return seated


cdef inline Cards take_away(Setup setup, Position* at, Cards cards) noexcept nogil:
    """Takes these movable cards away with what lies on them. Returns all that went."""
    cdef Cards taken = cards
    cdef Pile* pile
    cdef int column
    for column in range(COLUMNS):
        pile = pile_at(setup, &at.board, column)
        while pile.cards & cards:
            taken |= only(pile.top)
            at.board.columns[column] = pile.below
            pile = pile_at(setup, &at.board, column)
    at.riders &= ~cards
    at.may_return &= ~cards
    return taken
