cimport cython
from libc.stdlib cimport free

from easthaven.solver.kernel.board cimport (
    MOST_MOVES, Board, Move, Setup, Surface, find_surface, list_card_moves, make, the_deal,
)
from easthaven.solver.kernel.cardsets cimport Cards, lowest, only, pop_lowest
from easthaven.solver.kernel.memory cimport resized
from easthaven.solver.kernel.pruning cimport (
    Shortcuts, is_split, only_renumbers, riders_that_stay, safe_cards,
)
from easthaven.solver.kernel.strides cimport Choice, no_split
from easthaven.solver.kernel.twin_seats cimport (
    MOST_SWAPPABLE, is_swap, swaps_that_matter, seating_of, swap_of,
)
from easthaven.solver.kernel.witness cimport Witness


@cython.final
cdef class Choices:
    def __init__(self, Setup setup, Shortcuts shortcuts, Witness witness):
        self.setup, self.shortcuts, self.witness = setup, shortcuts, witness

    def __dealloc__(self):
        free(self.at)

    cdef int find(self, Board* board, bint with_cards, bint with_deals) except -1 nogil:
        """Deals are listed even where they are blocked. One after a split counts with the cards."""
        cdef Cards swappable = 0, swapped = 0, before_a_deal = 0, rest
        cdef int cards[<int>MOST_SWAPPABLE]
        cdef int count = 0, number, card
        cdef Board seating = board[0]
        self.count = 0
        with_deals = with_deals and board.deals_left
        # Lazy splits already do without swaps.
        if self.shortcuts.lazy_splits < board.deals_left <= self.shortcuts.twin_seats:
            swappable = rest = seating_of(self.setup, board).swappable
            while rest:
                cards[count] = pop_lowest(&rest)
                count += 1
        if swappable and with_deals:
            before_a_deal = swaps_that_matter(self.setup, board, swappable, the_deal())
        # Every way to seat the swappable cards, each one swap from the last, as in a Gray code.
        for number in range(1 << count):
            if number:
                card = cards[lowest(number)]
                make(self.setup, &seating, swap_of(self.setup, &seating, card))
                swapped ^= only(card)
            if with_cards:
                self.add_card_moves(&seating, swappable, swapped)
            if with_deals and not swapped & ~before_a_deal:
                self.add(&seating, no_split(), the_deal())
        if with_cards and self.witness is not None:
            self.witness.chose(board, self.at, self.count, with_deals)
        return 0

    cdef int add_card_moves(self, Board* board, Cards swappable, Cards swapped) except -1 nogil:
        cdef Surface surface
        cdef Move moves[MOST_MOVES]
        cdef Move move
        find_surface(self.setup, board, &surface)
        cdef Cards staying = riders_that_stay(self.setup, &self.shortcuts, board)
        # A safe card that came back would be forced home again at once.
        staying |= safe_cards(&self.shortcuts, board) & board.home
        if self.witness is not None:
            self.witness.left_out_cards(board, staying)
        cdef int count = list_card_moves(self.setup, board, &surface, staying, moves)
        cdef bint sparing = board.deals_left <= self.shortcuts.last_space
        cdef bint fills_the_last_space
        for move in moves[:count]:
            if is_swap(board, swappable, move):
                continue
            fills_the_last_space = surface.spaces == only(move.target)
            if sparing and fills_the_last_space and is_split(self.setup, board, move):
                self.add_sequels(board, move)
            elif swapped and swapped & ~swaps_that_matter(self.setup, board, swappable, move):
                continue
            elif not only_renumbers(self.setup, &self.shortcuts, board, &surface, move):
                self.add(board, no_split(), move)
            elif self.witness is not None:
                self.witness.left_out_move(board, move)
        return 0

    cdef int add_sequels(self, Board* board, Move split) except -1 nogil:
        """The moves that could not just as well come before this split into the last space."""
        cdef Surface surface
        cdef Move moves[MOST_MOVES]
        cdef Move move
        cdef Board after = board[0]
        make(self.setup, &after, split)
        find_surface(self.setup, &after, &surface)
        cdef int count = list_card_moves(self.setup, &after, &surface, 0, moves)
        for move in moves[:count]:
            if move.card != split.card and (
                move.source == split.source or move.target in (split.source, split.target)
            ):
                self.add(board, split, move)
        if board.deals_left:
            self.add(board, split, the_deal())
        return 0

    cdef int add(self, Board* board, Move split, Move move) except -1 nogil:
        if self.count == self.capacity:
            self.at = <Choice*>resized(self.at, (2 * self.count + 16) * sizeof(Choice))
            self.capacity = 2 * self.count + 16
        cdef Choice* choice = &self.at[self.count]
        choice.board, choice.split, choice.move = board[0], split, move
        self.count += 1
        return 0
