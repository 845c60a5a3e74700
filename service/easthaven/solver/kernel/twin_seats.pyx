from libc.stdint cimport uint64_t

from easthaven.solver.kernel.board cimport (
    COLUMNS, DEAL, HOME, Board, Move, Setup, column_with, deal_size, make, move_of, pile_at,
)
from easthaven.solver.kernel.cardsets cimport (
    Cards, all_below, children, lowest, only, parents, pop_lowest, seated_on, seats_of, twins,
    with_twins,
)
from easthaven.solver.kernel.piles cimport ONE_CARD, Pile


cdef Seating seating_of(Setup setup, Board* board) noexcept nogil:
    cdef Cards bare = 0, movable = 0, seated = 0, crossed = 0
    cdef Pile* pile
    cdef int column
    for column in range(COLUMNS):
        pile = pile_at(setup, board, column)
        bare |= only(pile.top)
        movable |= pile.movable
        seated |= pile.seated
        crossed |= pile.crossed
    cdef Cards has_another_seat = seated & seated_on(twins(bare), crossed)
    cdef Cards swappable = has_another_seat & movable, more = swappable
    while more and setup.piles.grouping == ONE_CARD:
        more = has_another_seat & seats_of(more, crossed)
        swappable |= more
    return Seating(crossed=crossed, swappable=swappable)


cdef Move swap_of(Setup setup, Board* board, int card) noexcept nogil:
    """Takes a card, and all that is on it, to the column of its seat's twin."""
    cdef int source = column_with(setup, board, card)
    cdef Cards seat = seats_of(only(card), pile_at(setup, board, source).crossed)
    return move_of(card, source, column_with(setup, board, lowest(twins(seat))))


cdef int straighten(Setup setup, Board* board) except -1 nogil:
    """Seats the swappable cards as a node has them."""
    cdef Seating seating = seating_of(setup, board)
    cdef Cards crossed = seating.swappable & seating.crossed
    while crossed:
        make(setup, board, swap_of(setup, board, pop_lowest(&crossed)))
    return 0


cdef Cards swaps_that_matter(Setup setup, Board* board, Cards swappable, Move move) noexcept nogil:
    """Wherever the other swappable cards lie, the move is legal, and leaves them swappable."""
    if move.card == DEAL:
        return swappable & cards_in(setup, board, columns_tied_to_the_deal(setup, board, swappable))
    cdef bint singly = setup.piles.grouping == ONE_CARD
    cdef Cards card = only(move.card), matter = 0, pinned = 0
    if singly or move.target == HOME:
        matter = children(card)
    if move.target == HOME:
        pinned = twins(card)
    elif goes_on_a_parent(board, move):
        matter |= twins(card)
        pinned = parents(card)
    while singly and pinned & swappable:
        matter |= pinned
        pinned = parents(pinned)
    return swappable & matter


cdef uint64_t columns_tied_to_the_deal(Setup setup, Board* board, Cards swappable) noexcept nogil:
    """Those that are dealt on, and those between which and them a swappable card could move."""
    cdef uint64_t tied = all_below(deal_size(board.deals_left)), before = 0
    cdef Cards seats
    cdef int column
    while tied != before and tied != all_below(COLUMNS):
        before = tied
        seats = with_twins(parents(swappable) & cards_in(setup, board, tied))
        for column in range(COLUMNS):
            if pile_at(setup, board, column).cards & seats:
                tied |= only(column)
    return tied


cdef inline Cards cards_in(Setup setup, Board* board, uint64_t columns) noexcept nogil:
    cdef Cards cards = 0
    while columns:
        cards |= pile_at(setup, board, pop_lowest(&columns)).cards
    return cards
