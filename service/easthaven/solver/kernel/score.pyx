from libc.stdint cimport uint64_t

from easthaven.solver.kernel.board cimport COLUMNS, LAST_DEAL_SIZE, Board, Setup, pile_at
from easthaven.solver.kernel.cardsets cimport (
    DECK_SIZE, Cards, fits, lower_in_suit, lower_ranks, next_home, only, parents, size,
)
from easthaven.solver.kernel.piles cimport FAULTS, Pile, count_faults


cdef int score(Setup setup, Board* board, int* weights) noexcept nogil:
    """All the calls with one setup must have the same weights, since its piles keep a memo."""
    cdef int in_columns = DECK_SIZE - size(board.home | setup.stock[board.deals_left])
    cdef int total = weights[<int>NOT_HOME] * in_columns, column
    cdef Cards wanted = next_home(board.home)
    cdef uint64_t place, circumstances
    cdef Pile* pile
    for column in range(COLUMNS):
        pile = pile_at(setup, board, column)
        place = 1 + (board.deals_left * COLUMNS + column if board.deals_left else 0)
        circumstances = place << DECK_SIZE | pile.cards & wanted
        if pile.cost_known_for != circumstances:
            pile.cost_known_for = circumstances
            pile.cost = cost_of(setup, pile, wanted, weights)
            pile.cost += harm_of_deals(setup, pile, column, board.deals_left, weights)
        total += pile.cost
    return total


cdef inline int cost_of(Setup setup, Pile* pile, Cards wanted, int* weights) noexcept nogil:
    cdef int total = weights[<int>FILLED_COLUMN] * (pile.cards != 0), kind
    for kind in range(FAULTS):
        total += weights[kind] * count_faults(pile.faults, kind)
    while pile.cards & wanted & ~only(pile.top):
        total += weights[<int>OVER_NEXT_HOME]
        pile = &setup.piles.at[pile.below_movable]
    return total


cdef inline int harm_of_deals(
    Setup setup, Pile* pile, int column, int deals_left, int* weights
) noexcept nogil:
    """For the cards that are still to be dealt on this column."""
    cdef int total = 0, deal, card
    cdef Cards cards = pile.cards
    for deal in range(deals_left, 0 if column < LAST_DEAL_SIZE else 1, -1):
        card = setup.dealt[deal][column]
        total += weights[<int>WILL_COVER_LOWER_RANK] * (cards & lower_ranks(card) != 0)
        total += weights[<int>WILL_COVER_LOWER_IN_SUIT] * (cards & lower_in_suit(card) != 0)
        if deal == deals_left:
            if fits(card, pile.top):
                continue
            total += weights[<int>NEXT_DEALT_DOES_NOT_FIT]
        total += weights[<int>WILL_COVER_PARENT] * (cards & parents(only(card)) != 0)
    return total
