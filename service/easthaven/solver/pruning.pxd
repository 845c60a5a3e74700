# How the shortcuts are carried out. `shortcuts.py` says where each holds, and docs/solver.md why.

from easthaven.solver.board cimport *
from easthaven.solver.cardsets cimport *
from easthaven.solver.piles cimport *

# Each applies while no more than this many deals are left; -1 is never.
cdef struct Shortcuts:
    int any_column_order
    int undealt_column_order
    int lazy_splits
    int home_within_one
    int home_within_two
    int early_last_deal
    int dead_ends
    int free_deals


cdef inline int first_alike_column(Shortcuts* shortcuts, Board* board) noexcept nogil:
    """The columns from this one on are interchangeable."""
    if board.deals_left <= shortcuts.any_column_order:
        return 0
    return LAST_DEAL_SIZE if board.deals_left <= shortcuts.undealt_column_order else COLUMNS


cdef inline void sort_alike_columns(Shortcuts* shortcuts, Board* board) noexcept nogil:
    cdef int first = first_alike_column(shortcuts, board), column, place
    cdef PileId pile
    for column in range(first + 1, COLUMNS):
        pile, place = board.columns[column], column
        while place > first and board.columns[place - 1] < pile:
            board.columns[place] = board.columns[place - 1]
            place -= 1
        board.columns[place] = pile


cdef inline Cards safe_for_home(Shortcuts* shortcuts, Board* board) noexcept nogil:
    cdef Cards home = board.home, safe = 0
    cdef Cards other_colour = recoloured(home & twins(home))
    if board.deals_left <= shortcuts.home_within_one:
        safe |= other_colour << 4 | 0xF
    if board.deals_left <= shortcuts.home_within_two:
        safe |= (other_colour << 8 | 0xFF) & (twins(home) << 12 | 0xFFF)
    return safe & next_home(home)


cdef inline int force_home(
    Game* game, Shortcuts* shortcuts, Board* board, Move* made
) noexcept nogil:
    """Plays every safe card home. Writes those moves to `made`, and returns how many."""
    cdef int count = 0, column = 0, top
    cdef Cards safe = safe_for_home(shortcuts, board)
    while safe and column < COLUMNS:
        top = pile_at(game, board, column).top
        if safe & only(top) and board.columns[column] != EMPTY:
            made[count] = move_of(top, column, HOME)
            count += 1
            send_home(game, board, column)
            safe, column = safe_for_home(shortcuts, board), 0
        else:
            column += 1
    return count


cdef inline bint is_lazy_split(
    Game* game, Shortcuts* shortcuts, Board* board, Move move
) noexcept nogil:
    return (
        board.deals_left <= shortcuts.lazy_splits
        and move.card != DEAL and move.source != HOME and move.target != HOME
        and pile_at(game, board, move.source).seated & only(move.card) != 0
    )


cdef inline bint is_needless(
    Game* game, Shortcuts* shortcuts, Board* board, Surface* surface, Move move
) noexcept nogil:
    if move.target == HOME:
        return False
    cdef int first_alike = first_alike_column(shortcuts, board)
    cdef bint to_space = board.columns[move.target] == EMPTY
    cdef Cards crossed
    cdef Pile* source
    if to_space and move.target >= first_alike:
        if move.target != first_alike + lowest(surface.spaces >> first_alike):
            return True
        if first_alike <= move.source < HOME:
            source = pile_at(game, board, move.source)
            if source.base == move.card and source.below_movable == EMPTY:
                return True
    if is_lazy_split(game, shortcuts, board, move):
        crossed = pile_at(game, board, move.source).crossed
        return seats_of(only(move.card), crossed) & next_home(board.home) == 0
    return False


cdef inline int advance(
    Game* game, Shortcuts* shortcuts, Board* board, Move move, Move* made
) except -1 nogil:
    """Makes a move and those that it forces. Writes them all to `made`, and returns how many."""
    cdef int count = 1
    cdef bint split = is_lazy_split(game, shortcuts, board, move)
    made[0] = move
    make(game, board, move)
    if split:
        made[1] = move_of(pile_at(game, board, move.source).top, move.source, HOME)
        send_home(game, board, move.source)
        count = 2
    return count + force_home(game, shortcuts, board, made + count)
