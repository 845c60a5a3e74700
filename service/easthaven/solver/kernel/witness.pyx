cimport cython

from easthaven.solver.kernel.board cimport COLUMNS, Board, Move, Setup, pile_at
from easthaven.solver.kernel.cardsets cimport Cards
from easthaven.solver.kernel.piles cimport Pile
from easthaven.solver.kernel.strides cimport Choice, Stride, moves_of, starts_with_a_split


@cython.final
cdef class Witness:
    def __init__(self, Setup setup, claims):
        self.setup, self.claims = setup, claims

    cdef int made_stride(self, Board* before, Stride* stride, Board* after) except -1 with gil:
        moves = moves_of(stride)
        self.claims.made_stride(
            seen(self.setup, before),
            moves[:stride.first_safe],
            moves[stride.first_safe:stride.first_merge],
            moves[stride.first_merge:],
            seen(self.setup, after),
        )
        return 0

    cdef int chose(self, Board* board, Choice* kept, int count, bint with_deals) except -1 with gil:
        choices = [(seen(self.setup, &kept[at].board), moves_in(&kept[at])) for at in range(count)]
        self.claims.chose(seen(self.setup, board), choices, with_deals)
        return 0

    cdef int left_out_cards(self, Board* board, Cards staying) except -1 with gil:
        if staying:
            self.claims.left_out_cards(seen(self.setup, board), staying)
        return 0

    cdef int left_out_move(self, Board* board, Move move) except -1 with gil:
        self.claims.left_out_move(seen(self.setup, board), (move.card, move.target))
        return 0

    cdef int left_out_deal(self, Board* before, Stride* stride) except -1 with gil:
        self.claims.left_out_deal(seen(self.setup, before), moves_of(stride))
        return 0

    cdef int dropped_dead_end(self, Board* board, Cards homeward) except -1 with gil:
        self.claims.dropped_dead_end(seen(self.setup, board), homeward)
        return 0

    cdef int dropped_jam(self, Board* board, Cards homeward) except -1 with gil:
        self.claims.dropped_jam(seen(self.setup, board), homeward)
        return 0


cdef list moves_in(Choice* choice):
    split = [(choice.split.card, choice.split.target)] if starts_with_a_split(choice) else []
    return [*split, (choice.move.card, choice.move.target)]


cdef tuple seen(Setup setup, Board* board):
    """Each column's cards from the bottom, how many of them are hidden, and the deals left."""
    columns = [cards_in(setup, pile_at(setup, board, column)) for column in range(COLUMNS)]
    hidden = [pile_at(setup, board, column).hidden for column in range(COLUMNS)]
    return columns, hidden, board.deals_left


cdef list cards_in(Setup setup, Pile* pile):
    return [*cards_in(setup, &setup.piles.at[pile.below]), pile.top] if pile.height else []
