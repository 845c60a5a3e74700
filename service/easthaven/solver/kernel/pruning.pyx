from libc.stdint cimport uint64_t

from easthaven.solver.kernel.board cimport HOME, Board, Move, Setup, Surface, pile_at
from easthaven.solver.kernel.cardsets cimport (
    Cards, all_below, has, lowest, lowest_ranks, next_home, only, ranks_up, recoloured, seats_of,
    twins, whole_pairs,
)
from easthaven.solver.kernel.piles cimport EMPTY, Pile


cdef Cards safe_for_home(Shortcuts* shortcuts, Board* board) noexcept nogil:
    """The cards that are forced home as soon as they are bare."""
    cdef Cards safe = 0
    cdef Cards other_colour_home = recoloured(whole_pairs(board.home))
    cdef Cards twin_home = twins(board.home)
    if board.deals_left <= shortcuts.home_within_one:
        safe |= within_ranks(other_colour_home, 1)
    if board.deals_left <= shortcuts.home_within_two:
        safe |= within_ranks(other_colour_home, 2) & within_ranks(twin_home, 3)
    return safe & next_home(board.home)


cdef inline Cards within_ranks(Cards reached, int count) noexcept nogil:
    """The cards up to so many ranks above those reached, in each suit. With none, from the Ace."""
    return ranks_up(reached, count) | lowest_ranks(count)


cdef bint is_needless(
    Setup setup, Shortcuts* shortcuts, Board* board, Surface* surface, Move move
) noexcept nogil:
    """Whether the search may leave out this legal move of a card."""
    cdef Cards seat
    if move.target == HOME:
        return False
    if board.columns[move.target] == EMPTY:
        if only_renumbers(setup, board, surface, move, first_alike_column(shortcuts, board)):
            return True
    if is_lazy_split(setup, shortcuts, board, move):
        seat = seats_of(only(move.card), pile_at(setup, board, move.source).crossed)
        return seat & next_home(board.home) == 0
    return False


cdef inline bint only_renumbers(
    Setup setup, Board* board, Surface* surface, Move move, int first_alike
) noexcept nogil:
    """Whether a move to a space differs from another, or from none, only in the columns' order."""
    cdef uint64_t alike_spaces = surface.spaces & ~all_below(first_alike)
    cdef Pile* source
    if not has(alike_spaces, move.target):
        return False
    if move.target != lowest(alike_spaces):
        return True
    if not first_alike <= move.source < HOME:
        return False
    source = pile_at(setup, board, move.source)
    return source.base == move.card and source.below_movable == EMPTY  # it moves whole
