from libc.string cimport memset

from easthaven.player.hope cimport weigh_hope
from easthaven.solver.kernel.board cimport COLUMNS, Board, Setup, pile_at
from easthaven.solver.kernel.cardsets cimport (
    UNSEEN, Cards, has, lowest, next_home, only, parents, seats_of, size, whole_deck,
)
from easthaven.solver.kernel.piles cimport EMPTY, Pile


cdef void look(Setup setup, Board* board, bint dealing, Sight* sight) noexcept nogil:
    cdef int column, depth
    cdef Pile* pile
    cdef bint ends_a_run
    memset(sight, 0, sizeof(Sight))
    for column in range(COLUMNS):
        pile, depth, ends_a_run = pile_at(setup, board, column), 0, True
        sight.spaces += pile.height == 0
        sight.visible |= pile.cards
        sight.seated |= pile.seated
        sight.taken |= seats_of(pile.seated, pile.crossed)
        sight.tops |= only(pile.top)
        while pile.height:
            if depth < 3:
                sight.in_run[depth] |= only(pile.top)
            if depth == 1 and ends_a_run:
                sight.shallow |= only(pile.top)
            if pile.below == EMPTY:
                sight.bottoms |= only(pile.top)
            ends_a_run = not has(pile.seated, pile.top)
            depth += ends_a_run
            pile = &setup.piles.at[pile.below]
    sight.tops &= whole_deck()
    sight.unseen = whole_deck() & ~sight.visible & ~board.home
    weigh_hope(setup, board, dealing, sight.unseen, &sight.hope)


cdef Prospect prospect_of(Setup setup, Board* board, Sight* sight) noexcept nogil:
    cdef Prospect prospect = Prospect(moves=0, runs_left=0, turned=0, spaces=sight.spaces)
    cdef Pile* piles[<int>COLUMNS]
    cdef Pile* pile
    cdef Cards bare = sight.tops, home = board.home, moved = 0, seats
    cdef int column, moves_before
    cdef bint may_fill_a_space = False
    for column in range(COLUMNS):
        piles[column] = pile_at(setup, board, column)
    while True:
        moves_before = prospect.moves
        for column in range(COLUMNS):
            pile = piles[column]
            if not pile.height or pile.top == UNSEEN:
                continue
            seats = parents(only(pile.base)) & bare & ~pile.cards
            if has(next_home(home), pile.top):
                home, bare = home | only(pile.top), bare & ~only(pile.top)
                piles[column] = &setup.piles.at[pile.below]
            elif seats or (may_fill_a_space and takes_a_space(setup, pile, prospect.spaces)):
                prospect.spaces -= seats == 0
                bare &= ~only(lowest(seats)) if seats else whole_deck()
                moved |= pile.movable
                piles[column] = &setup.piles.at[pile.below_movable]
            else:
                continue
            while next_home(home) & moved:
                home |= next_home(home) & moved
            pile, may_fill_a_space = piles[column], False
            bare |= only(pile.top)
            prospect.moves += 1
            prospect.spaces += pile.height == 0
            prospect.turned += pile.top == UNSEEN
        if prospect.moves == moves_before:
            if may_fill_a_space or not prospect.spaces:
                break
            may_fill_a_space = True
    for column in range(COLUMNS):
        prospect.runs_left += size(piles[column].cards & ~piles[column].seated & whole_deck())
    return prospect


cdef inline bint takes_a_space(Setup setup, Pile* pile, int spaces) noexcept nogil:
    return spaces > 0 and pile.below_movable != EMPTY and has(setup.fills_space, pile.base)
