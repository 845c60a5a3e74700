from libc.stdint cimport uint64_t

from easthaven.solver.kernel.board cimport (
    COLUMNS, DEAL, HOME, LAST_DEAL_SIZE, NOWHERE, Board, Move, Setup, column_to_send_home,
    column_with, make, may_deal, move_of, pile_at, send_home,
)
from easthaven.solver.kernel.cardsets cimport (
    Cards, all_below, children, lowest, only, parents, size,
)
from easthaven.solver.kernel.piles cimport EMPTY, Pile
from easthaven.solver.kernel.pruning cimport Shortcuts, is_lazy_split, is_split, safe_for_home
from easthaven.solver.kernel.twin_seats cimport columns_tied_to_the_deal, seating_of, straighten


cdef int take_opening(
    Setup setup, Shortcuts* shortcuts, Board* board, Stride* stride
) except -1 nogil:
    """The stride to the first node, in which no move is chosen."""
    board[0], stride.length = setup.start, 0
    return finish(setup, shortcuts, board, stride)


cdef int take_stride(
    Setup setup, Shortcuts* shortcuts, Choice* choice, Board* board, Stride* stride
) except -1 nogil:
    """Leaves the board as a node has it, but for the order of its columns."""
    board[0], stride.length = choice.board, 0
    if starts_with_a_split(choice):
        play(setup, board, stride, choice.split)
    cdef bint sends_its_seat_home = is_lazy_split(setup, shortcuts, board, choice.move)
    play(setup, board, stride, choice.move)
    if sends_its_seat_home:
        record(stride, send_home(setup, board, choice.move.source))
    return finish(setup, shortcuts, board, stride)


cdef inline int finish(
    Setup setup, Shortcuts* shortcuts, Board* board, Stride* stride
) except -1 nogil:
    stride.first_safe = stride.length
    force_home(setup, shortcuts, board, stride)
    stride.first_merge = stride.length
    if board.deals_left <= shortcuts.forced_merges:
        while merge(setup, board, stride, COLUMNS):
            pass
    elif board.deals_left <= shortcuts.last_space:
        merge(setup, board, stride, 1)
    if board.deals_left <= shortcuts.twin_seats:
        straighten(setup, board)
    return 0


cdef inline void force_home(
    Setup setup, Shortcuts* shortcuts, Board* board, Stride* stride
) noexcept nogil:
    cdef int column
    while True:
        column = column_to_send_home(setup, board, safe_for_home(shortcuts, board))
        if column == NOWHERE:
            return
        record(stride, send_home(setup, board, column))


cdef inline int merge(Setup setup, Board* board, Stride* stride, int spaces_wanted) except -1 nogil:
    """Puts a whole column on a parent, if spaces are too few. Says whether it has."""
    cdef Cards bare = 0, at_bottom = 0
    cdef Pile* pile
    cdef int column
    for column in range(COLUMNS):
        pile = pile_at(setup, board, column)
        bare |= pile.layer.bare
        at_bottom |= pile.layer.lids if pile.below_movable == EMPTY else 0
    cdef Cards fitting = at_bottom & children(bare)
    if not fitting or COLUMNS - size(bare) >= spaces_wanted:
        return False
    cdef int card = lowest(fitting), parent = lowest(parents(only(card)) & bare)
    cdef int source = column_with(setup, board, card), target = column_with(setup, board, parent)
    play(setup, board, stride, move_of(card, source, target))
    return True


cdef inline int play(Setup setup, Board* board, Stride* stride, Move move) except -1 nogil:
    record(stride, move)
    return make(setup, board, move)


cdef inline void record(Stride* stride, Move move) noexcept nogil:
    stride.moves[stride.length] = move
    stride.length += 1


cdef bint could_follow_the_deal(
    Setup setup, Shortcuts* shortcuts, Choice* choice, Stride* stride, Board* after
) noexcept nogil:
    """Whether "deal, then this stride" is legal, and makes "this stride, then deal" needless."""
    cdef uint64_t touched = 0, tied = all_below(LAST_DEAL_SIZE)
    cdef Move move
    if not 0 < after.deals_left <= shortcuts.early_last_deal or choice.move.card == DEAL:
        return False
    # Only the moves can tell: a card that is forced home may pass through a column without trace.
    for move in stride.moves[:stride.length]:
        touched |= only(move.source) | only(move.target)
    if not touched & tied and after.deals_left <= shortcuts.twin_seats:
        tied = columns_tied_to_the_deal(setup, after, seating_of(setup, after).swappable)
    return not touched & tied and may_deal(setup, &choice.board)


cdef bint can_be_undone(Setup setup, Choice* choice, Stride* stride) noexcept nogil:
    """Such a stride is no nearer to a loss, so its end is not worth the dead-end test."""
    if stride.first_merge != 1 + starts_with_a_split(choice) or choice.move.card == DEAL:
        return False
    return choice.move.source == HOME or is_split(setup, &choice.board, choice.move)


cdef list moves_of(Stride* stride):
    """As (card, target)."""
    return [(move.card, move.target) for move in stride.moves[:stride.length]]
