from libc.string cimport memset

from easthaven.solver.kernel.board cimport COLUMNS, Board, Setup, deal_size, pile_at
from easthaven.solver.kernel.cardsets cimport DECK_SIZE, SUITS, Cards, has, pop_lowest, size
from easthaven.solver.kernel.piles cimport EMPTY, Pile

cdef enum:
    SWEEPS = 3  # each follows the chains at least one card further

# The ease of one step. The networks must be trained again if any of these changes.
cdef enum:
    TO_BARE_A_STOCK_CARD = 700
    TO_LIFT_A_DEALT_CARD = 750
    TO_MOVE = 940  # a card that has a place to go, so that a longer chain is harder
    TO_SPARE_A_SPACE = 450


cdef void weigh_ease(
    Setup setup, Board* board, bint dealing, Cards unseen, Ease* ease
) noexcept nogil:
    cdef int column, on_top, dealt_on = deal_size(board.deals_left) if dealing else 0
    memset(ease, 0, sizeof(Ease))
    for column in range(COLUMNS):
        if pile_at(setup, board, column).top < DECK_SIZE:
            ease.bare[pile_at(setup, board, column).top] = SURE
    for _ in range(SWEEPS):
        weigh_unseen(setup, board, unseen, ease)
        weigh_homes(board, ease)
        for column in range(COLUMNS):
            on_top = TO_LIFT_A_DEALT_CARD if column < dealt_on else SURE
            ease.clear[column] = weigh_column(setup, pile_at(setup, board, column), on_top, ease)
        weigh_spaces(setup, board, ease)


cdef inline int both(int one, int other) noexcept nogil:
    return <unsigned>(one * other) // SURE


cdef inline int either(int one, int other) noexcept nogil:
    return one + other - both(one, other)


cdef inline void weigh_unseen(Setup setup, Board* board, Cards unseen, Ease* ease) noexcept nogil:
    """The mean over their places. One that lies under another counts half."""
    cdef int column, count, total = 0, in_stock = size(unseen)
    for column in range(COLUMNS):
        count = unseen_in(pile_at(setup, board, column))
        in_stock -= count
        if count:
            total += ease.clear[column] * (1 + count) // 2
    ease.unseen = (total + in_stock * TO_BARE_A_STOCK_CARD) // max(1, size(unseen))
    while unseen:
        ease.bare[pop_lowest(&unseen)] = ease.unseen


cdef inline int lower_cards_home(Ease* ease, int card) noexcept nogil:
    return SURE if card < SUITS else ease.home[card - SUITS]


cdef inline void weigh_homes(Board* board, Ease* ease) noexcept nogil:
    cdef int card
    for card in range(DECK_SIZE):
        if has(board.home, card):
            ease.home[card] = SURE
        else:
            ease.home[card] = both(ease.bare[card], lower_cards_home(ease, card))


cdef inline int weigh_column(Setup setup, Pile* pile, int on_top, Ease* ease) noexcept nogil:
    """Goes down it, with the ease of each run's being on top, and gives that of clearing it."""
    cdef int bare_in_its_run = SURE, card, parent, leave
    cdef Pile* under
    while pile.top < DECK_SIZE:
        card, under = pile.top, &setup.piles.at[pile.below]
        ease.bare[card] = both(on_top, bare_in_its_run)
        leave = both(bare_in_its_run, lower_cards_home(ease, card))
        for parent in range(first_parent(card), first_parent(card) + 2):
            if not has(under.cards, parent):
                leave = either(leave, ease.bare[parent])
        ease.leave[card] = leave
        if pile.below != EMPTY and has(setup.fills_space, card):
            leave = either(leave, both(ease.space, TO_SPARE_A_SPACE))
        if has(pile.seated, card):
            bare_in_its_run = both(leave, TO_MOVE)
        else:
            on_top, bare_in_its_run = both(on_top, both(leave, TO_MOVE)), SURE
        pile = under
    return on_top


cdef inline int first_parent(int card) noexcept nogil:
    """The first twin of the other colour, one rank up."""
    return (card & ~1 ^ 2) + SUITS


cdef inline void weigh_spaces(Setup setup, Board* board, Ease* ease) noexcept nogil:
    """Each unseen card halves a column's promise."""
    cdef int column, to_empty
    ease.space = ease.second_space = 0
    for column in range(COLUMNS):
        to_empty = ease.clear[column] >> unseen_in(pile_at(setup, board, column))
        ease.second_space = max(ease.second_space, min(ease.space, to_empty))
        ease.space = max(ease.space, to_empty)
