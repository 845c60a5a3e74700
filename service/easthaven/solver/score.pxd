# How far a position looks from a win. It orders the search and has no say in a verdict.

from libc.stdint cimport uint64_t

from easthaven.solver.board cimport *
from easthaven.solver.cardsets cimport *
from easthaven.solver.piles cimport *

# After the faults of the piles, in the order of `weights.FEATURES`.
cdef enum:
    NOT_HOME = FAULTS
    FILLED_COLUMN
    WILL_COVER_LOWER_RANK
    WILL_COVER_LOWER_IN_SUIT
    WILL_COVER_PARENT
    NEXT_DEALT_DOES_NOT_FIT
    OVER_NEXT_HOME
    EARLY_MOVE
    LATE_MOVE
    FEATURES

cdef enum:
    SCORES = 4096


cdef inline int score(Game* game, Board* board, int* weights) noexcept nogil:
    cdef int total = weights[<int>NOT_HOME] * (52 - size(board.home | game.stock[board.deals_left]))
    cdef int column, deals_left, card, kind
    cdef uint64_t faults = 0
    cdef Cards cards, wanted = next_home(board.home)
    cdef Pile* pile
    for column in range(COLUMNS):
        pile = pile_at(game, board, column)
        faults += pile.faults
        cards = pile.cards
        total += weights[<int>FILLED_COLUMN] * (cards != 0)
        for deals_left in range(board.deals_left, 0 if column < LAST_DEAL_SIZE else 1, -1):
            card = game.dealt[deals_left][column]
            total += weights[<int>WILL_COVER_LOWER_RANK] * (cards & lower_ranks(card) != 0)
            total += weights[<int>WILL_COVER_LOWER_IN_SUIT] * (cards & lower_in_suit(card) != 0)
            if deals_left == board.deals_left:
                if cards and parents(only(card)) & only(pile.top):
                    continue
                total += weights[<int>NEXT_DEALT_DOES_NOT_FIT]
            total += weights[<int>WILL_COVER_PARENT] * (cards & parents(only(card)) != 0)
        while pile.cards & wanted & ~only(pile.top):
            total += weights[<int>OVER_NEXT_HOME]
            pile = &game.piles.at[pile.below_movable]
    for kind in range(FAULTS):
        total += weights[kind] * <int>(faults >> 8 * kind & 255)
    return total
