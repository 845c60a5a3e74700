# Carries out the shortcuts. `shortcuts.py` says where each holds, and docs/soundness.md why.

from easthaven.solver.kernel.board cimport (
    COLUMNS, LAST_DEAL_SIZE, Board, Move, Setup, Surface, sort_columns_from,
)
from easthaven.solver.kernel.cardsets cimport Cards

cdef enum:
    LONGEST_STEP = 54  # one move, and every card home after it

# Each applies while no more than this many deals are left; -1 is never.
cdef struct Shortcuts:
    int any_column_order  # all columns are alike
    int undealt_column_order  # those that the last deal misses are
    int lazy_splits  # a run is split only to send the card beneath home
    int home_within_one  # a card is forced home once its children are there
    int home_within_two  # or once all that could come to lie on it are there or next
    int early_last_deal  # no deal after a step that could have followed it
    int dead_ends  # a position is dropped if an easier game is lost from it
    int free_deals  # a search that has run dry makes the blocked deals too

# A move and those that it forces. The search stores only the position at the end.
cdef struct Step:
    int length
    int chosen  # how many of the moves come before those that send a safe card home
    Move moves[<int>LONGEST_STEP]


cdef list moves_of(Step* step)
cdef Cards safe_for_home(Shortcuts* shortcuts, Board* board) noexcept nogil
cdef void force_home(Setup setup, Shortcuts* shortcuts, Board* board, Step* step) noexcept nogil
cdef bint is_needless(
    Setup setup, Shortcuts* shortcuts, Board* board, Surface* surface, Move move
) noexcept nogil
cdef int take_step(
    Setup setup, Shortcuts* shortcuts, Board* board, Move move, Step* step
) except -1 nogil
cdef bint could_follow_the_deal(
    Setup setup, Shortcuts* shortcuts, Board* before, Step* step
) noexcept nogil


cdef inline int first_alike_column(Shortcuts* shortcuts, Board* board) noexcept nogil:
    """The columns from this one on are interchangeable."""
    if board.deals_left <= shortcuts.any_column_order:
        return 0
    return LAST_DEAL_SIZE if board.deals_left <= shortcuts.undealt_column_order else COLUMNS


cdef inline void sort_alike_columns(Shortcuts* shortcuts, Board* board) noexcept nogil:
    sort_columns_from(board, first_alike_column(shortcuts, board))
