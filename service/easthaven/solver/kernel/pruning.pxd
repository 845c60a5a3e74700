# The shortcuts, and those of them that judge one card or one move. `shortcuts.py` says where each
# holds, and docs/internals/soundness.md why.

from libc.stdint cimport uint64_t

from easthaven.solver.kernel.board cimport (
    COLUMNS, HOME, LAST_DEAL_SIZE, Board, Move, Setup, Surface, goes_to_a_column, pile_at,
    sort_columns_from,
)
from easthaven.solver.kernel.cardsets cimport Cards, all_below, has, lowest
from easthaven.solver.kernel.piles cimport EMPTY, Pile

# Each applies while no more than this many deals are left; -1 is never.
cdef struct Shortcuts:
    int any_column_order  # all columns are alike
    int undealt_column_order  # those that the last deal misses are
    int lazy_splits  # a run is split only to send the card beneath home
    int forced_merges  # a column that can go whole onto a parent does
    int twin_seats  # boards that differ only in where swappable cards lie are one node
    int last_space  # a card leaves its seat for that space only if the next move needs it to
    int home_within_one  # a card is forced home once its children are there
    int home_within_two  # or once all that could come to lie on it are there or next
    int early_last_deal  # no deal after a stride that could have followed it
    int dead_ends  # a position is dropped if an easier game is lost from it
    int jams  # or if no order of taking the seats wins that game
    int free_deals  # a search that has run dry makes the blocked deals too


cdef Cards safe_for_home(Shortcuts* shortcuts, Board* board) noexcept nogil
cdef Cards safe_cards(Shortcuts* shortcuts, Board* board) noexcept nogil
cdef Cards riders_that_stay(Setup setup, Shortcuts* shortcuts, Board* board) noexcept nogil


cdef inline bint is_split(Setup setup, Board* board, Move move) noexcept nogil:
    cdef bint between_columns = goes_to_a_column(move) and move.source != HOME
    return between_columns and has(pile_at(setup, board, move.source).seated, move.card)


cdef inline bint is_lazy_split(
    Setup setup, Shortcuts* shortcuts, Board* board, Move move
) noexcept nogil:
    return board.deals_left <= shortcuts.lazy_splits and is_split(setup, board, move)


cdef inline int first_alike_column(Shortcuts* shortcuts, Board* board) noexcept nogil:
    """The columns from this one on are interchangeable."""
    if board.deals_left <= shortcuts.any_column_order:
        return 0
    return LAST_DEAL_SIZE if board.deals_left <= shortcuts.undealt_column_order else COLUMNS


cdef inline void sort_alike_columns(Shortcuts* shortcuts, Board* board) noexcept nogil:
    sort_columns_from(board, first_alike_column(shortcuts, board))


cdef inline bint only_renumbers(
    Setup setup, Shortcuts* shortcuts, Board* board, Surface* surface, Move move
) noexcept nogil:
    """Whether a move to a space differs from another, or from none, only in the columns' order."""
    cdef int first_alike = first_alike_column(shortcuts, board)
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
