"""The moves of the easier game. `checker.py` defines that game, in the same words.

This shares the solver's moves, and none of its shortcuts.
"""

cimport cython
from libc.stdint cimport uint64_t

from easthaven.solver.kernel.board cimport (
    COLUMNS, HOME, Board, Setup, Surface, deal_is_blocked, deal_size, find_surface, make, move_of,
    pile_at, the_deal,
)
from easthaven.solver.kernel.cardsets cimport (
    Cards, all_below, all_higher, all_lower, children, has, lowest_ranks, only, parents,
    pop_lowest, whole_deck, whole_pairs, with_twins,
)
from easthaven.solver.kernel.piles cimport RUNS, Pile

cdef struct Options:
    Surface surface
    Cards movable
    Cards fitting  # the movable cards that have a bare parent
    Cards homeward  # the cards that can go home, or come back from there


@cython.final
cdef class EasierGame:
    def __cinit__(self, Setup setup not None, set_aside):
        self.setup, self.first_real_stage = setup, len(set_aside)
        for deals_left, cards in enumerate(set_aside):
            self.set_aside[deals_left] = cards

    cdef Position start(self) noexcept nogil:
        cdef Position at
        at.board, at.riders, at.orphans = self.setup.start, 0, 0
        at.may_return = at.board.home if self.setup.returns else 0
        self.settle(&at)
        return at

    cdef void settle(self, Position* at) noexcept nogil:
        cdef Options options
        cdef Cards left, offered, going, gone
        cdef int stage = at.board.deals_left
        while not is_real(self, at):
            if has_riders(self, at):
                at.riders |= take_away(self.setup, at, seated_in_top_runs(self.setup, &at.board))
            find_options(self.setup, at, &options)
            left = in_play(at) | at.may_return
            offered = options.fitting | options.homeward
            going = (options.movable & at.orphans) | (offered & self.set_aside[stage])
            if options.homeward & ~going:
                going |= options.homeward & ~still_wanted(left & ~at.orphans, in_play(at))
            if not going:
                at.orphans &= left
                self.passed_over[stage] |= offered
                return
            gone = take_away(self.setup, at, going)
            at.board.home |= gone
            at.orphans |= children(gone)

    cdef int list_successors(self, Position* at, Successor* successors) except -1 nogil:
        """Writes each move with the settled position that it leads to, and counts them."""
        cdef Options options
        cdef Successor* after = successors
        cdef uint64_t targets
        cdef int card, index
        find_options(self.setup, at, &options)
        drop_alike_spaces(&at.board, &options.surface)
        cdef Cards filling = self.setup.fills_space if options.surface.spaces else 0
        cdef Cards cards = options.homeward | options.fitting | (options.movable & filling)
        while cards:
            card = pop_lowest(&cards)
            if has(options.homeward & ~at.may_return, card):
                go_home(self.setup, at, card, after)
                after += 1
            if has_riders(self, at) and has(options.fitting & ~at.riders, card):
                ride(self.setup, at, card, after)
                after += 1
            targets = columns_for(self, at, &options.surface, card)
            while targets:
                go_to_column(self.setup, at, card, pop_lowest(&targets), after)
                after += 1
        if at.board.deals_left and not (
            is_real(self, at) and deal_is_blocked(self.setup, &at.board)
        ):
            after.at, after.move = at[0], the_deal()
            make(self.setup, &after.at.board, after.move)
            after += 1
        for index in range(after - successors):
            self.settle(&successors[index].at)
        return after - successors


cdef inline bint is_real(EasierGame game, Position* at) noexcept nogil:
    return at.board.deals_left >= game.first_real_stage


cdef inline bint has_riders(EasierGame game, Position* at) noexcept nogil:
    cdef bint stock_is_gone = at.board.deals_left == 0
    return game.setup.piles.grouping == RUNS and stock_is_gone and not is_real(game, at)


cdef inline void drop_alike_spaces(Board* board, Surface* surface) noexcept nogil:
    """Keeps one of the spaces that get no more cards, since all lead to the same positions."""
    cdef int dealt_on = deal_size(board.deals_left) if board.deals_left else 0
    cdef uint64_t alike = surface.spaces & ~all_below(dealt_on)
    surface.spaces &= ~(alike & (alike - 1))


cdef inline uint64_t columns_for(
    EasierGame game, Position* at, Surface* surface, int card
) noexcept nogil:
    """The columns that take this movable card."""
    cdef uint64_t targets = surface.spaces if has(game.setup.fills_space, card) else 0
    cdef Cards bare_parents = 0 if has_riders(game, at) else parents(only(card)) & surface.tops
    cdef int column
    while bare_parents:
        column = surface.column_of[pop_lowest(&bare_parents)]
        if not has(pile_at(game.setup, &at.board, column).cards, card):
            targets |= only(column)
    return targets


cdef inline void go_home(Setup setup, Position* at, int card, Successor* after) noexcept nogil:
    after.at, after.move = at[0], move_of(card, 0, HOME)
    take_away(setup, &after.at, only(card))
    after.at.board.home |= only(card)
    after.at.may_return |= only(card) if setup.returns else 0


cdef inline void ride(Setup setup, Position* at, int card, Successor* after) noexcept nogil:
    after.at, after.move = at[0], move_of(card, 0, 0)
    take_away(setup, &after.at, only(card))
    after.at.board.home &= ~only(card)
    after.at.riders |= only(card)


cdef inline int go_to_column(
    Setup setup, Position* at, int card, int target, Successor* after
) except -1 nogil:
    cdef int source = 0
    while source < COLUMNS and not has(pile_at(setup, &at.board, source).movable, card):
        source += 1
    # A rider is in no column, so it is laid down as a card from home would be.
    after.at, after.move = at[0], move_of(card, source if source < COLUMNS else HOME, target)
    after.at.riders &= ~only(card)
    after.at.may_return &= ~only(card)
    return make(setup, &after.at.board, after.move)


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
