from libc.string cimport memset

from easthaven.solver.kernel.board cimport COLUMNS, Board, Setup, deal_size, pile_at
from easthaven.solver.kernel.cardsets cimport DECK_SIZE, SUITS, Cards, has, pop_lowest, size
from easthaven.solver.kernel.piles cimport EMPTY, Pile

cdef enum:
    SWEEPS = 3  # each follows the chains at least one card further

# The hope of one step. The networks must be trained again if any of these changes.
cdef enum:
    TO_BARE_A_STOCK_CARD = 700
    TO_LIFT_A_DEALT_CARD = 750
    TO_MOVE = 940  # a card that has a place to go, so that a longer chain is harder
    TO_SPARE_A_SPACE = 450


cdef void weigh_hope(
    Setup setup, Board* board, bint dealing, Cards unseen, Hope* hope
) noexcept nogil:
    cdef int column, on_top, dealt_on = deal_size(board.deals_left) if dealing else 0
    memset(hope, 0, sizeof(Hope))
    for column in range(COLUMNS):
        if pile_at(setup, board, column).top < DECK_SIZE:
            hope.bare[pile_at(setup, board, column).top] = SURE
    for _ in range(SWEEPS):
        weigh_unseen(setup, board, unseen, hope)
        weigh_homes(board, hope)
        for column in range(COLUMNS):
            on_top = TO_LIFT_A_DEALT_CARD if column < dealt_on else SURE
            hope.clear[column] = weigh_column(setup, pile_at(setup, board, column), on_top, hope)
        weigh_spaces(setup, board, hope)


cdef inline int both(int one, int other) noexcept nogil:
    return <unsigned>(one * other) // SURE


cdef inline int either(int one, int other) noexcept nogil:
    return one + other - both(one, other)


cdef inline void weigh_unseen(Setup setup, Board* board, Cards unseen, Hope* hope) noexcept nogil:
    """The mean over their places. One that lies under another counts half."""
    cdef int column, count, total = 0, in_stock = size(unseen)
    for column in range(COLUMNS):
        count = unseen_in(pile_at(setup, board, column))
        in_stock -= count
        if count:
            total += hope.clear[column] * (1 + count) // 2
    hope.unseen = (total + in_stock * TO_BARE_A_STOCK_CARD) // max(1, size(unseen))
    while unseen:
        hope.bare[pop_lowest(&unseen)] = hope.unseen


cdef inline int lower_cards_home(Hope* hope, int card) noexcept nogil:
    return SURE if card < SUITS else hope.home[card - SUITS]


cdef inline void weigh_homes(Board* board, Hope* hope) noexcept nogil:
    cdef int card
    for card in range(DECK_SIZE):
        if has(board.home, card):
            hope.home[card] = SURE
        else:
            hope.home[card] = both(hope.bare[card], lower_cards_home(hope, card))


cdef inline int weigh_column(Setup setup, Pile* pile, int on_top, Hope* hope) noexcept nogil:
    """Goes down it, with the hope of each run's being on top, and gives that of clearing it."""
    cdef int bare_in_its_run = SURE, card, parent, leave
    cdef Pile* under
    while pile.top < DECK_SIZE:
        card, under = pile.top, &setup.piles.at[pile.below]
        hope.bare[card] = both(on_top, bare_in_its_run)
        leave = both(bare_in_its_run, lower_cards_home(hope, card))
        for parent in range(first_parent(card), first_parent(card) + 2):
            if not has(under.cards, parent):
                leave = either(leave, hope.bare[parent])
        hope.leave[card] = leave
        if pile.below != EMPTY and has(setup.fills_space, card):
            leave = either(leave, both(hope.space, TO_SPARE_A_SPACE))
        if has(pile.seated, card):
            bare_in_its_run = both(leave, TO_MOVE)
        else:
            on_top, bare_in_its_run = both(on_top, both(leave, TO_MOVE)), SURE
        pile = under
    return on_top


cdef inline int first_parent(int card) noexcept nogil:
    """The first twin of the other colour, one rank up."""
    return (card & ~1 ^ 2) + SUITS


cdef inline void weigh_spaces(Setup setup, Board* board, Hope* hope) noexcept nogil:
    """Each unseen card halves a column's promise."""
    cdef int column, to_empty
    hope.space = hope.second_space = 0
    for column in range(COLUMNS):
        to_empty = hope.clear[column] >> unseen_in(pile_at(setup, board, column))
        hope.second_space = max(hope.second_space, min(hope.space, to_empty))
        hope.space = max(hope.space, to_empty)
